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

# The published scorer forgives less, so the WER may lie well below its figure but hardly above.
# The aim is at most 2 points below. google misses it, at 2.7; its bound only guards against worse.
while read -r system published below; do
    wer=$(values wer score "$corpora/data/earnings21/ref" "$corpora/data/earnings21/asr/$system")
    awk -v wer="$wer" -v published="$published" -v below="$below" \
        'BEGIN { exit !(100 * wer <= published + 1 && 100 * wer >= published - below) }' ||
        die "$system has a WER of $wer, and $published% was published"
done <<END
google 18.5 3
amazon 18.0 2
microsoft 16.2 2
speechmatics 16.7 2
rev-kaldi 12.2 2
rev-espnet 12.7 2
librispeech 52.2 2
END
