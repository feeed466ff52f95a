#!/usr/bin/env bash
# repairs --audio, and what it does with recordings that it cannot use.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"

# Eight seconds at 8 kHz in 8 bits: a tone that is twice as strong and high from 5.5 to 6 s.
mkdir -p audio/day
{
    printf 'RIFF\x24\xfa\0\0WAVEfmt \x10\0\0\0\x01\0\x01\0\x40\x1f\0\0\x40\x1f\0\0\x01\0\x08\0data\0\xfa\0\0'
    LC_ALL=C awk 'BEGIN { for (i = 0; i < 64000; i++) {
        times = 1 + (i >= 44000 && i < 48000)
        printf "%c", int(128.5 + 50 * times * sin(6.2831853 * 125 * times * i / 8000))
    } }'
} >audio/day/Good.wav
cp audio/day/Good.wav audio/late_a.wav
echo 'no sound' >audio/broken.wav

for recording in absent broken good late; do
    shift=$([ $recording = late ] && echo 3 || echo 0)
    for start in $((shift + 1)) $((shift + 5)); do
        echo "$recording 1 a $start $((start + 2)) send four red boxes" >>ref.stm
        printf "$recording 1 %s 0.5 %s\n" "$start" send "$start.5" four $((start + 1)) red \
            $((start + 1)).5 boxes >>hyp.ctm
    done
done
misheard index talk.db ref.stm hyp.ctm --lang en --lm none 2>/dev/null
misheard export talk.db repairs --audio audio --columns recording,word,peak_level,peak_pitch \
    >rows 2>notes
! grep -q 'Good.wav.*without ffmpeg' notes || skip "there is neither libsndfile nor ffmpeg"
expect_equal 'absent|broken|good four 6 12|late' "$(awk -F '\t' 'NR > 1 {
    if ($3 == "") print $1; else printf "%s %s %.0f %.0f\n", $1, $2, $3, $4 }' rows | paste -sd '|')"
for note in 'no file named after the recording “absent”' 'broken.wav: it cannot be read' \
    'late_a.wav: words from 8.00 to 10.00 s lie outside'; do
    grep -q "$note" notes || die "no '$note' in: $(cat notes)"
done
expect_failure 1 nowhere export talk.db repairs --audio nowhere
