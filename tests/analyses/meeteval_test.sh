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

# Errors that are only counted are as many as those that are found one by one.
meetings=$corpora/data/meetings/notsofar
grep -h '^MTG_3200' "$meetings/ref.stm" >few-ref.stm
grep -h '^MTG_3200' "$meetings/hyp.stm" >few-hyp.stm
for measure in cp_errors tcp_errors; do
    expect_equal "$(values $measure score few-ref.stm few-hyp.stm --table attribution)" \
        "$(values op score few-ref.stm few-hyp.stm --table $measure | tr '|' '\n' | grep -c .)"
done

meetings=$corpora/data/meetings/consultations
wer=$(values wer score "$meetings/ref.stm" "$meetings/hyp.stm")
awk "BEGIN { exit !($wer < 0.36) }" || die "the WER of a stream for each speaker is $wer"

meetings=$corpora/data/meetings/notsofar
awk '{ $3 = "all" } 1' "$meetings/hyp.stm" >one-speaker.stm
errors=$(values errors score "$meetings/ref.stm" "$meetings/hyp.stm" one-speaker.stm --normalize none)
[ "${errors%|*}" -le "${errors#*|}" ] || die "interleaving the system's speakers adds errors: $errors"

# Where no more than two people talk at once, that holds for every meeting.
for side in ref hyp; do
    awk 'NR == FNR { if (!(($1, $3) in seen)) seen[$1, $3] = ++count[$1]; next }
         side == "hyp" || seen[$1, $3] <= 2' side=$side "$meetings/ref.stm" "$meetings/$side.stm" |
        grep -E '^MTG_320[01]' >two-$side.stm
done
grep -E '^MTG_320[01]' one-speaker.stm >two-merged.stm
paste <(values errors score two-ref.stm two-hyp.stm --by recording | tr '|' '\n') \
    <(values errors score two-ref.stm two-merged.stm --by recording | tr '|' '\n') >both.tsv
awk '$1 > $2 { worse = 1 } END { exit worse || NR < 2 }' both.tsv || die "speakers add errors: $(cat both.tsv)"
