#!/bin/bash
# Real transcripts and NIST's own test files give the counts that sclite gave.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

need_corpora
rows=0
while IFS='|' read -r ref hyp option_text counts; do
    read -ra options <<<"$option_text"
    actual=$(values ref_words,correct,sub,del,ins score "$corpora/data/$ref" "$corpora/data/$hyp" \
        --normalize case --costs nist "${options[@]}")
    expect_equal "$ref $hyp: ${counts//|/ }" "$ref $hyp: $actual"
    rows=$((rows + 1))
done < <(tail -n +2 "$corpora/expected/sclite-counts.tsv" | tr '\t' '|')
[ "$rows" -gt 0 ] || die "no expected counts"
