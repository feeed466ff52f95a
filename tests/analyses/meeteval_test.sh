#!/usr/bin/env bash
# MeetEval's counts on real meetings, and the plain WER of output with overlapping speakers.
source "$MISHEARD_SOURCE/tests/support/support.sh"

need_corpora
for set in notsofar consultations; do
    meetings=$corpora/data/meetings/$set
    misheard score "$meetings/ref.stm" "$meetings/hyp.stm" --normalize none --table attribution \
        --by recording --columns recording,ref_words,cp_errors,tcp_errors --format tsv |
        tail -n +2 | sort >ours.tsv
    grep "^$set" "$corpora/expected/attribution.tsv" | cut -f 2- | sort | diff - ours.tsv ||
        die "other counts than MeetEval's on $set"
done

meetings=$corpora/data/meetings/consultations
wer=$(values wer score "$meetings/ref.stm" "$meetings/hyp.stm")
awk "BEGIN { exit !($wer < 0.36) }" || die "the WER of a stream for each speaker is $wer"

meetings=$corpora/data/meetings/notsofar
awk '{ $3 = "all" } 1' "$meetings/hyp.stm" >one-speaker.stm
errors=$(values errors score "$meetings/ref.stm" "$meetings/hyp.stm" one-speaker.stm --normalize none)
[ "${errors%|*}" -le "${errors#*|}" ] || die "interleaving the system's speakers adds errors: $errors"
