#!/bin/bash
# The normalising profiles on public data: single cases, and the published WER of earnings21.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora

# An empty count is left open.
while IFS=$'\037' read -r lang profile ref hyp words sub del ins about; do
    printf 'u1 %s\n' "$ref" >ref.txt
    printf 'u1 %s\n' "$hyp" >hyp.txt
    counts=$(values ref_words,sub,del,ins score ref.txt hyp.txt --ref-format kaldi \
        --hyp-format kaldi --lang "$lang" --normalize "$profile" 2>messages) || die "$(cat messages)"
    expect_equal "$about: ${words:-${counts%% *}} $sub $del $ins" "$about: $counts"
done < <(tail -n +2 "$corpora/expected/cases.tsv" | tr '\t' '\037')

while IFS=$'\t' read -r lang ref hyp verdict about; do
    printf 'u1 %s\n' "$ref" >ref.txt
    printf 'u1 %s\n' "$hyp" >hyp.txt
    counts=$(values sub,del,ins score ref.txt hyp.txt --ref-format kaldi --hyp-format kaldi \
        --lang "$lang" 2>messages) || die "$(cat messages)"
    [ "$counts" = '0 0 0' ] && found=same || found=different
    expect_equal "$about: $ref: $verdict" "$about: $ref: $found"
done < <(tail -n +2 "$corpora/expected/same-or-different.tsv")

# expect_wer LEAST MOST REF HYP: in per cent.
expect_wer() {
    local wer
    wer=$(values wer score "$corpora/data/$3" "$corpora/data/$4" 2>/dev/null)
    awk "BEGIN { exit !(100 * $wer >= $1 && 100 * $wer <= $2) }" ||
        die "$4 has a WER of $wer, outside $1 to $2 per cent"
}

# The published scorer forgives less, so the WER may lie well below its figure but hardly above.
while read -r system published; do
    expect_wer "$published - 3" "$published + 1" earnings21/ref "earnings21/asr/$system"
done <<END
google 18.5
amazon 18.0
microsoft 16.2
speechmatics 16.7
rev-kaldi 12.2
rev-espnet 12.7
librispeech 52.2
END

# Languages without a pack are recognised, and get rates such as read speech has.
for lang in th ko ru pt; do
    expect_equal $lang "$(values lang score "$corpora/data/fleurs/$lang"/{ref,whisper}.txt 2>/dev/null)"
    for system in whisper deepgram; do
        expect_wer 2 30 "fleurs/$lang/ref.txt" "fleurs/$lang/$system.txt"
    done
done
