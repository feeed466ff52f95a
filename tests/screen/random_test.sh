#!/usr/bin/env bash
# A seeded run of 20,000 random keys, clicks and resizes ends cleanly.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
index_demo
data=$screens/data
misheard index test.db "$data/scripts-ref.txt" "$data/scripts-hyp.txt" --lang none \
    --ref-format kaldi --hyp-format kaldi 2>index.log
echo 'pcm.!default { type null }' >alsa.conf
browse 80 24 "HOME=$scratch" "ALSA_CONFIG_PATH=$scratch/alsa.conf"
patience=600

# Neither q nor a signal's key is among them. A slash comes only after Esc, so it is never part
# of a file's name and all exports stay in this folder.
escape=$'\e' enter=$'\r'
keys=({1..6} {a..p} {r..z} A C D F G K L N R S U V Z ';' '=' '{' '}' '<' '>' '[' ']' '?' '(' '*' ' ' ' ' é 好 $'\t' $'\x7f' $'\x15'
    "${escape}/" "x.csv$enter" "x.svg$enter" "Sthe$enter")
for _ in 1 2 3; do
    keys+=("$escape" "$escape" "$enter" "$enter" "$enter" "$escape"O{A,B,B,C,D} "${escape}["{1,3,4,5,6}~)
done

RANDOM=${SEED:-7}
for round in {1..100}; do
    # A click on the last two lines might quit, so the rounds with clicks keep the window taller.
    clicks=$((round <= 60)) batch=''
    lines=$((clicks ? RANDOM % 20 + 23 : RANDOM % 28 + 2))
    for _ in {1..200}; do
        if ((!clicks || RANDOM % 8)); then
            batch+=${keys[RANDOM % ${#keys[@]}]}
        else
            batch+="${escape}[<0;$((RANDOM % 90 + 1));$((RANDOM % 21 + 1))M"
        fi
    done
    # An export at the end shows that all keys before it have been dealt with.
    printf '%s' "$batch$escape${escape}tsummary${enter}ue$round.tsv$enter" >keys.txt
    terminal resize-window -t "$session" -x $((RANDOM % 130 + 5)) -y "$lines" \; \
        load-buffer keys.txt \; paste-buffer -r -t "$session"
    await "round $round" test -e "$round.tsv" -o -s status
    [ ! -s status ] || die "ended in round $round: $(cat status errors)"
done
finish
[ ! -s errors ] || die "complaints: $(cat errors)"
