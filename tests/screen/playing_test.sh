#!/usr/bin/env bash
# What the browser sends to the sound device, and what it says where it cannot.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
need_corpora
command -v ffmpeg sox >/dev/null || skip "ffmpeg or sox is not installed"
call=$corpora/data/audio/phone-call

# The device is a file of 16,000 samples a second.
echo default_driver=alsa >.libao
echo "pcm.!default { type file; slave.pcm { type null }; file \"$scratch/out.raw\"; format raw }" >alsa.conf
device=("HOME=$scratch" "ALSA_CONFIG_PATH=$scratch/alsa.conf")
raw=(-t raw -r 16000 -e signed -b 16 -c 1)
misheard index test.db "$call/sample.stm" "$call/sample.ctm" --lang en --lm none 2>index.log

has_samples() {
    [ -f out.raw ] && (($(stat -c %s out.raw) >= 2 * $1))
}

# open_word FOLDER: lists "jersey" of Diane's third long turn, which the system has at 13.54 to 14.27 s.
open_word() {
    rm -f out.raw
    browse 80 24 "${device[@]}" --audio "$1" --word jersey
    press t alignment Enter
    see 'a play'
}

# expect_sound START SECONDS PERCENT: the device got that span, but for so much of its amplitude.
expect_sound() {
    local samples
    samples=$(awk "BEGIN { printf \"%.0f\", $2 * 16000 }")
    await "the sound" has_samples "$samples"
    see_no Playing
    expect_equal $((2 * samples)) "$(stat -c %s out.raw)"
    sox "$call/sample.wav" "${raw[@]}" wanted.raw trim "$1" "$2"
    paste <(od -An -v -td2 -w2 wanted.raw) <(od -An -v -td2 -w2 out.raw) |
        awk -v most="$3" '{ power += $1 ^ 2; noise += ($1 - $2) ^ 2 }
            END { print 100 * sqrt(noise / power); exit 100 * sqrt(noise / power) > most }' >off ||
        die "the sound differs by $(cat off)%"
}

for format in m4a opus mp3 flac wav; do
    mkdir "$format"
    ffmpeg -nostdin -v error -i "$call/sample.wav" -b:a 64k "$format/sample.$format"
    open_word "$format"
    press a
    see 'Playing 0:1|built without'
    lacks 'built without' || skip "built without libao"
    expect_sound 12.84 2.13 "$([[ $format = wav || $format = flac ]] && echo 0 || echo 15)"
    [ $format = wav ] || finish
done

# The whole turn, in which the position shows; then slowly, and stopped long before its end.
rm out.raw
press Enter A
see 'Playing 0:1[234].*  [a-z]+ +a stop'
expect_sound 12.442 1.842 0
rm out.raw
press z
await "the slow sound" has_samples 48000
see_no Playing
press ']' ']' ']' ']' ']' A a
see 'Sheila · 0:24'
see_no Playing
finish
! has_samples 80000 || die "the sound was not stopped"

mkdir empty broken
echo 'no sound' >broken/sample.m4a
open_word empty
press a && see 'Nothing can be played: the folder empty has no file named after'
finish
open_word broken
press a && see 'broken/sample.m4a: it cannot be read as audio'
finish

# ALSA complains loudly of a missing device. Here standard error is the terminal, as for users.
echo >alsa.conf
launch 80 24 env "${device[@]}" "$MISHEARD" browse test.db --audio wav
see '^▶'
terminal pipe-pane -t "$session" "cat >$scratch/sent"
press 3 a && see 'no sound device can be opened'
await "the terminal's output" grep -q device sent
! grep -qi alsa sent || die "ALSA wrote on the screen: $(grep -ai alsa sent)"
press q

printf 'recording,id,text\nsample,1,hello\nsample,2,hello there\n' >untimed.csv
rm test.db && misheard index test.db untimed.csv untimed.csv --lm none 2>index.log
browse 80 24 "${device[@]}" --audio wav
press 5 a && see 'no transcript gives a time'
finish
browse 80 24
press 5 a && see 'no recordings are known'
finish
