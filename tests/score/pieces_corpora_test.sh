#!/usr/bin/env bash
# The figures for pieces in docs/alignment.md.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora
measure=$MISHEARD_SOURCE/tests/score/measure_pieces.py
columns=(--table alignment --format tsv --columns 'system,recording,utterance,op,ref,hyp,piece')

# at_least NAME FLOOR "BEFORE AFTER"
at_least() {
    echo "$1: ${3% *} with a piece for each pair, ${3#* } with our pieces"
    awk -v floor="$2" -v figure="${3#* }" 'BEGIN { exit !(figure >= floor) }' || die "$1 is below $2"
}

primock=$corpora/data/primock57
at_least GLE 86 "$(misheard score "$primock/ref-textgrid" "$primock"/asr/* --where missing=no \
    "${columns[@]}" 2>notes | python3 "$measure" gle)"

# One timed system stands in for a timed reference. The times are hidden from the scorer.
for side in rev-kaldi librispeech; do
    cat "$corpora/data/earnings21/asr/$side"/43[2-5]*.ctm >"$side.ctm"
    awk '{ printf "%s %s", $1 == last ? "" : (NR > 1 ? "\n" : "") $1, $5; last = $1 } END { print "" }' \
        "$side.ctm" >"$side.txt"
done
at_least 'lost or misheard' 85 "$(misheard score rev-kaldi.txt librispeech.txt --ref-format kaldi \
    --hyp-format kaldi --normalize case --lang en "${columns[@]}" 2>notes |
    python3 "$measure" lost rev-kaldi.ctm librispeech.ctm)"
