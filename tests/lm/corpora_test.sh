#!/bin/bash
# The shipped language models against the public corpora.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
# shellcheck source=tests/lm/made_up_text.sh
source "$MISHEARD_SOURCE/tests/lm/made_up_text.sh"

shopt -s extglob
need_corpora
treebanks=$corpora/data/treebanks
consultations=(--lang en --test "$corpora/data/primock57/ref-textgrid")

if ! gru=$(misheard train gru --from gru "${consultations[@]}" 2>gru.err | tail -n 1); then
    grep -q 'built without' gru.err || die "$(cat gru.err)"
    skip "there is no CBLAS"
fi
trigram=$(misheard train ngram "$treebanks"/en/!(en_atis)-train.conllu.gz --words-from gru \
    "${consultations[@]}" | tail -n 1)
echo "GRU: $gru; trigram: $trigram"

# The same vocabulary leaves the same words unknown.
expect_equal "$(cut -f 1,2 <<<"$trigram")" "$(cut -f 1,2 <<<"$gru")"
expect_true "$(cut -f 3 <<<"$gru") < $(cut -f 3 <<<"$trigram")"
