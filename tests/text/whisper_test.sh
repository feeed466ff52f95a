#!/usr/bin/env bash
# The profile whisper gives the WER of Whisper's English normaliser and jiwer, within 0.1 points.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora

while IFS=$'\t' read -r ref hyp words errors; do
    wer=$(values wer score "$corpora/data/$ref" "$corpora/data/$hyp" --normalize whisper 2>/dev/null)
    awk -v got="$wer" -v want="$((errors * 1000000 / words))e-6" \
        'BEGIN { exit !(got != "" && (got - want) ^ 2 < 0.001 ^ 2) }' ||
        die "$hyp: WER $wer, not $errors / $words"
done < <(tail -n +2 "$corpora/expected/whisper-counts.tsv")
