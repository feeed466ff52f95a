#!/usr/bin/env bash
# Tab in the prompt of e: excerpts and clips of the selected rows, and of a transcript.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"

for recording in hall yard; do
    for turn in 1 2 3 4 5 6 7 8; do
        echo "$recording 1 $((turn % 2)) $turn $turn.9 paint the $recording door" >>ref.stm
    done
done
sed '1s/door/floor/; 8s/the/a/; 12s/door/door now/' ref.stm >rough.stm
misheard index test.db ref.stm rough.stm --lang en --lm none 2>index.log
turns() { tail -n +2 "$1" | cut -f 3,7,9 | tr '\t' ' ' | paste -sd '|'; }

mkdir audio
browse 80 24 --audio audio
press 3 Space Down Space e
see 'Export 2 selected rows to:' 'Tab excerpt or clips'
press Tab hits.tsv
see 'Export 2 rows as excerpts to: hits.tsv'
press Enter && see 'Wrote 5 rows to hits.tsv'
expect_equal '1 yes hall|2 no hall|3 no yard|4 yes yard|5 no yard' "$(turns hits.tsv)"
press e Tab hits.txt Enter && see 'to hits.txt'
grep -q 'rough paint the hall \*floor' hits.txt || die "$(cat hits.txt)"

press Enter e near.tsv Enter && see 'to near.tsv'
expect_equal '2 no yard|3 no yard|4 yes yard|5 no yard|6 no yard' "$(turns near.tsv)"
press e Tab all.tsv Enter && see 'Wrote 8 rows to all.tsv'

press Escape e Tab Tab && see 'Export 2 clips to the folder:'
press clips Enter && see 'has no file named after the recording “hall”'
if command -v sox >/dev/null; then
    for recording in hall yard; do sox -n -r 8000 "audio/$recording.wav" synth 9 sine 200; done
    press e Tab Tab clips Enter && see 'Wrote 2 clips'
    expect_equal 'clips/1_hall_1.wav clips/2_yard_0.wav clips/clips.tsv' "$(echo clips/*)"
fi
finish
