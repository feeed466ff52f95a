#!/bin/bash
# Real transcripts give the counts of a full matrix, by `score` and through a database.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

need_corpora
columns=ref_words,hyp_words,correct,sub,del,ins
rows=0
while IFS=$'\t' read -r ref hyp ref_words hyp_words correct sub del ins; do
    echo "$hyp"
    expected="$ref_words $hyp_words $correct $sub $del $ins"
    input=("$corpora/data/$ref" "$corpora/data/$hyp" --normalize none)
    expect_equal "$expected" "$(values "$columns" score "${input[@]}")"

    rm -f test.db
    misheard index test.db "${input[@]}"
    expect_equal "$expected" "$(values "$columns" export test.db summary)"
    expect_equal "$ref_words $sub $del $ins $sub" "$(
        misheard export test.db categories --format tsv --columns ref_words,sub,del,ins,sub_hyp |
            awk 'NR > 1 { for (i = 1; i <= 5; i++) sum[i] += $i }
                 END { print sum[1], sum[2], sum[3], sum[4], sum[5] }'
    )"
    rows=$((rows + 1))
done < <(tail -n +2 "$corpora/expected/edit-counts.tsv")
[ "$rows" -gt 0 ] || die "no expected counts"
