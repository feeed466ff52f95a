#!/usr/bin/env bash
# The shipped taggers keep their accuracy on the development sets, and packs stay small.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

for pack in "$MISHEARD_SOURCE"/data/lang/*/; do
    [ "$(du -sb "$pack" | cut -f 1)" -lt 8000000 ] || die "$pack has 8 MB or more"
done

need_corpora
while read -r lang name floor; do
    accuracy=$(misheard train tagger --lang "$lang" \
        --evaluate "$corpora/data/treebanks/$lang/${lang}_$name-dev.conllu.gz" | tail -n 1 | cut -f 4)
    awk "BEGIN { exit !($accuracy >= $floor) }" || die "$lang $name: $accuracy is below $floor"
done <<'END'
en gumconv 0.945
en ewt 0.935
nl alpino 0.94
de gsd 0.91
fr parisstories 0.96
es gsd 0.93
END

# French with a space after each elision.
gzip -dc "$corpora/data/treebanks/fr/fr_rhapsodie-dev.conllu.gz" |
    awk -F '\t' -v OFS='\t' '$2 ~ /\047$/ { $10 = "_" } 1' >split.conllu
accuracy=$(misheard train tagger --lang fr --evaluate split.conllu | tail -n 1 | cut -f 4)
awk "BEGIN { exit !($accuracy >= 0.96) }" || die "split elisions: $accuracy is below 0.96"
