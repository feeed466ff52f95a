#!/usr/bin/env bash
# Which file, channel and stretch a row's clip is taken from.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
command -v ffmpeg sox >/dev/null || skip "ffmpeg or sox is not installed"

mkdir -p audio/deep
noise() { sox -R -D -n -r 8000 -b 16 "$1" synth "$2" "$3" gain -6; }
noise audio/deep/Talk.wav 10 whitenoise
noise audio/talk_b.wav 10 pinknoise
noise audio/short.wav 1 brownnoise

cat >ref.stm <<'END'
talk 1 a 1 4 paint the blue door
talk 1 b 5 6 uh yes
talk 1 a 9 12 and the gate
talk 1 a 20 21 too late
END
printf 'talk 1 %s\n' '1 0.5 paint' '1.5 0.5 the' '2.5 0.5 new' '3 1 door' '5.5 0.5 yes' '9 0.5 and' \
    '9.5 0.25 the' '9.75 1 date' '20 1 late' >hyp.ctm
misheard index talk.db ref.stm hyp.ctm --lang en --lm none 2>/dev/null

# same CLIP SOURCE START [SECONDS]
same() { cmp <(sox "$1" -t raw -) <(sox "$2" -t raw - trim "${@:3}") || die "$1 is not $2 from $3"; }

# A word has context, and a lost one lies between its neighbours. A speaker's own track wins.
misheard export talk.db errors --audio audio --clips words --columns ref 2>log
grep -q 'Wrote 3 clips.*1 row has none.*outside the audio' log || die "$(cat log)"
expect_equal '1_talk_a.wav 1.8 3.7 blue|2_talk_b.wav 4.3 6.325 uh|3_talk_a.wav 9.05 10 gate|   too' \
    "$(tail -n +2 words/clips.tsv | cut -f 1-3,5 | tr '\t' ' ' | paste -sd '|')"
same words/1_talk_a.wav audio/deep/Talk.wav 1.8 1.9
same words/2_talk_b.wav audio/talk_b.wav 4.3 2.025
same words/3_talk_a.wav audio/deep/Talk.wav 9.05
misheard export talk.db utterances --audio audio --clips turns --where utterance="$(values utterance \
    export talk.db errors --limit 1)" 2>log
same turns/1_talk_a.wav audio/deep/Talk.wav 0.9 3.2

# ffmpeg gives the same samples, whether it reads on or starts again, and whatever the file is called.
mkdir -- '-odd: name'
ffmpeg -nostdin -v error -i audio/deep/Talk.wav -c:a alac './-odd: name/talk.m4a'
for order in time -time; do
    misheard export talk.db errors --speaker a --sort=$order --audio='-odd: name' --clips "by$order" 2>log
done
same bytime/1_talk_a.wav audio/deep/Talk.wav 1.8 1.9
same bytime/2_talk_a.wav audio/deep/Talk.wav 9.05
same by-time/2_talk_a.wav audio/deep/Talk.wav 9.05
same by-time/3_talk_a.wav audio/deep/Talk.wav 1.8 1.9

# Without times, an utterance's own file is its clip. Namesakes are never guessed between.
printf 'id,text\nshort,hello there\n' >clip.csv
misheard index clip.db clip.csv clip.csv --lm none 2>/dev/null
misheard export clip.db utterances --audio audio --clips whole 2>log
same whole/1_*.wav audio/short.wav 0
cp audio/short.wav audio/deep
expect_failure 1 'both .*short.wav and .*short.wav' export clip.db utterances --audio audio --clips two
[ ! -e two ] || die "a failure left a folder"

expect_failure 1 'new or empty' export talk.db errors --audio audio --clips words
expect_failure 1 'no recordings are known' export talk.db errors --clips none
expect_failure 2 'no places' export talk.db summary --audio audio --clips none
expect_failure 1 'no such folder' browse talk.db --audio nowhere
expect_failure 1 'no such folder' index new.db ref.stm hyp.ctm --audio nowhere

# The folder is remembered relative to the database, and is no scoring setting.
mkdir study && mv audio talk.db study
misheard index study/talk.db ref.stm again=hyp.ctm --audio study/audio --lang en --lm none \
    --corpus "$(values corpus export study/talk.db summary)" 2>log
mv study moved
misheard export moved/talk.db errors --system again --limit 1 --clips remembered 2>log
same remembered/1_talk_a.wav moved/audio/deep/Talk.wav 1.8 1.9

# An STM file's channels choose the track, unless it has only one.
mkdir sides && noise left.wav 5 whitenoise && noise right.wav 5 pinknoise
sox -M left.wav right.wav sides/call.wav
printf 'call %s\n' 'A ann 1 2 hello' 'B bob 3 4 morning' >sides.stm
misheard index sides.db sides.stm again=sides.stm --lang en --lm none 2>log
misheard export sides.db utterances --audio sides --clips by-side 2>log
read -r clip start end _ < <(tail -n 1 by-side/clips.tsv)
same "by-side/$clip" right.wav "$start" "=$end"
expect_equal 'A|B' "$(values channel export sides.db summary --by channel 2>log)"
! misheard export talk.db summary --by channel >out 2>log || die "one channel became an attribute"
