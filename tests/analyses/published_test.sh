#!/bin/bash
# Scores and tests against those of Scattertext, SciPy and NIST's sc_stats, on public data.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora

calls=$corpora/data/earnings21-utterances
for costs in edit nist; do
    misheard index "$costs.db" "$calls"/{ref,amazon,google,microsoft,speechmatics}.txt \
        --normalize none --costs "$costs" 2>/dev/null
done

# Each n-gram's counts and score, and no other n-grams.
for beta in 2 1; do
    misheard export edit.db ngrams --versus ref,google --all --beta "$beta" \
        --columns ngram,count_a,count_b,score 2>/dev/null >ngrams.tsv
    wrong=$(awk -F '\t' -v column=$((6 - beta)) '
        FNR == 1 { next }
        NR == FNR { counts[$1] = $2 " " $3; score[$1] = $column; left++; next }
        { if (!($1 in counts)) sub(/^\047/, "", $1); left-- }
        counts[$1] != $2 " " $3 || (score[$1] - $4) ^ 2 > 1e-12 { wrong++ }
        END { print wrong + 0, left }' "$corpora/expected/scaled-f.tsv" ngrams.tsv)
    expect_equal '0 0' "$wrong"
done

columns=a,b,test,measure,n,statistic,p
{
    misheard export edit.db tests --paired-by utterance --test wilcoxon,sign,mcnemar --columns "$columns"
    misheard export nist.db tests --test mapsswe --columns "$columns"
} 2>/dev/null >tests.tsv
matched=$(awk -F '\t' '
    { key = $1 " " $2 " " $3 " " $4; nist = $3 == "mapsswe" }
    NR == FNR { n[key] = $5; statistic[key] = $6; p[key] = $7; next }
    FNR > 1 && n[key] == $5 && (statistic[key] - $6) ^ 2 < (nist ? 0.05 : 1e-6) ^ 2 &&
        (p[key] - $7) ^ 2 <= (nist ? 1e-3 : 1e-6 * $7) ^ 2 { matched++ }
    END { print matched }' tests.tsv "$corpora/expected/significance.tsv")
expect_equal "$(tail -n +2 "$corpora/expected/significance.tsv" | wc -l)" "$matched"

for table in categories phenomena; do
    expect_equal "$(values ref_words,sub,del,ins export edit.db summary --system google)" \
        "$(misheard export edit.db "$table" --system google --columns ref_words,sub,del,ins 2>/dev/null |
            awk 'NR > 1 { for (i = 1; i <= 4; i++) sum[i] += $i } END { print sum[1], sum[2], sum[3], sum[4] }')"
done

clinic=$corpora/data/primock57
misheard index clinic.db "$clinic/ref-text" "$clinic/asr/deepgram" 2>/dev/null
expect_equal 'um|uh' "$(values word export clinic.db words --category conversational --sort=-del --limit 2)"
expect_equal 2 "$(misheard export clinic.db ngrams --columns ngram --limit 5 2>/dev/null | grep -cx 'u[mh]')"
