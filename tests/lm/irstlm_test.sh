#!/bin/bash
# Perplexity agrees with IRSTLM's, on its models and on ours.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
# shellcheck source=tests/lm/made_up_text.sh
source "$MISHEARD_SOURCE/tests/lm/made_up_text.sh"

command -v irstlm >/dev/null || skip "IRSTLM is not installed"
made_up_text 1 2000 >train.txt
made_up_text 2 200 | sed '1~9s/ / unheard /' >test.txt
sed 's|.*|<s> & </s>|' train.txt >train.marked
sed 's|.*|<s> & </s>|' test.txt >test.marked

# IRSTLM shares <unk> among as many words as --dub exceeds the vocabulary by; one makes it a word.
agree() {
    local words theirs
    words=$(sed -n 's/^ngram *1= *//p' "$1")
    theirs=$(irstlm compile-lm "$1" --eval=test.marked --dub=$((words + 1)) 2>/dev/null |
        sed -n 's/.* PP=\([0-9.]*\) .*/\1/p')
    expect_true "($(perplexity ngram --from "$1" --test test.txt) - $theirs) ^ 2 < 0.006 ^ 2"
}

for order in 2 3 5; do
    misheard train ngram train.txt --order $order --prune 1 -o ours.arpa
    agree ours.arpa
    irstlm tlm -tr=train.marked -n=$order -lm=wb -o=theirs.arpa >/dev/null 2>&1
    agree theirs.arpa
done
