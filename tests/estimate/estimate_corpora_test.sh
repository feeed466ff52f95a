#!/bin/bash
# The estimator, fitted on every other earnings call and tested on the rest, and the reverse.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
# shellcheck source=tests/lm/made_up_text.sh
source "$MISHEARD_SOURCE/tests/lm/made_up_text.sh"

shopt -s extglob
need_corpora

for half in 0 1; do
    mkdir $half
    for file in "$corpora"/data/earnings21-utterances/*.txt; do
        awk -F - -v half=$half '!($1 in calls) { calls[$1] = count++ } calls[$1] % 2 == half' \
            "$file" >"$half/${file##*/}"
    done
    misheard index $half.db $half/ref.txt $half/!(ref).txt --lang en
    misheard train estimator $half.db -o $half.model
done
for half in 0 1; do
    misheard export $half.db estimators --estimator $((1 - half)).model \
        --columns system,estimator,mse,lcc,srcc
done | grep -v ^librispeech >scores.tsv

# mean ESTIMATOR COLUMN
mean() {
    awk -v name="$1" -v column="$2" '$2 == name { sum += $column; count++ }
        END { printf "%.3f", sum / count }' scores.tsv
}
for name in estimate alone constant; do
    echo "$name: MSE $(mean $name 3), LCC $(mean $name 4), SRCC $(mean $name 5)"
done
expect_true "$(mean estimate 4) >= 0.80"
expect_true "$(mean alone 4) >= 0.55"
