#!/bin/bash
# On real conversations, interleaving adds no error and removes 7% of the most verbatim system's.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

need_corpora
for overlap in off on; do
    misheard score "$corpora/data/primock57/ref-textgrid" "$corpora"/data/primock57/asr/* \
        --recording '(.*[0-9])' \
        --missing skip --overlap "$overlap" --format tsv --columns system,ref_words,sub,del,ins |
        awk 'NR > 1 { print $1, $2, $3 + $4 + $5 }' | sort >"$overlap.txt"
done
join off.txt on.txt >both.txt
grep -q '^elevenlabs ' both.txt || die "elevenlabs was not scored"
while read -r system words_off errors_off words_on errors_on; do
    echo "$system: $errors_off errors in order, $errors_on interleaved"
    expect_equal "$words_off" "$words_on"
    percent=100
    [ "$system" != elevenlabs ] || percent=93
    [ $((100 * errors_on)) -le $((percent * errors_off)) ] || die "too many errors for $system"
done <both.txt
