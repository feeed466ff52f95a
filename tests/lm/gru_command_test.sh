#!/bin/bash
# misheard train gru, and the shipped GRU in use.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
# shellcheck source=tests/lm/made_up_text.sh
source "$MISHEARD_SOURCE/tests/lm/made_up_text.sh"

made_up_text 1 600 >train.txt
made_up_text 2 50 >test.txt
expect_failure 2 'cannot hold a GRU' train gru train.txt -o model.arpa
expect_failure 2 'dropout takes a number' train gru train.txt --dropout 1 -o model

small=(--embedding 16 --hidden 16 --epochs 20)
if ! gru=$(perplexity gru train.txt "${small[@]}" --test test.txt -o gru.model); then
    grep -q 'built without' perplexity.err || die "$(cat perplexity.err)"
    skip "there is no CBLAS"
fi
expect_true "$gru < $(perplexity ngram train.txt --order 1 --min-count 10 --test test.txt)"
expect_equal "$gru" "$(perplexity gru --from gru.model --test test.txt)"

echo 'I would like a cup of tea' >ref.txt
echo 'I would like a cup of the would' >hyp.txt
misheard index gru.db ref.txt hyp.txt --lang en --lm gru
expect_true "$(values mean export gru.db surprisal | cut -d '|' -f 1) < 0"
