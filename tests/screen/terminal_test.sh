#!/usr/bin/env bash
# The browser suits the terminal that it finds, and leaves it sane however it ends.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
index_fixtures

expect_failure 1 'misheard export' browse test.db </dev/null
start 80 24 TERM=dumb browse test.db
expect_exit 1
grep -q 'misheard export' errors || die "no word of export: $(cat errors)"
start 80 24 browse test.db --system nobody
expect_exit 1
grep -q 'tidy' errors || die "the systems are not listed: $(cat errors)"

colours=$'\e\\[(3|4)[0-8]'
browse 80 24 LINES=24 COLUMNS=80
[[ $(screen_in_colour) =~ $colours ]] || die "no colours"
for size in '20 5 small' '200 50 misheard  1 Overview' '80 24 ^ 1 Overview'; do
    read -r columns lines pattern <<<"$size"
    terminal resize-window -t "$session" -x "$columns" -y "$lines"
    see "$pattern"
done
press C-c
expect_exit 0

browse 80 24 NO_COLOR=1
[[ ! $(screen_in_colour) =~ $colours ]] || die "colours despite NO_COLOR"
kill -TERM "$(cat pid)"
expect_exit 0

browse 80 24 LC_ALL=C --corpus kitchen
for keys in '1 Composition' '3 errors.pass' 'Enter hit.1' '? Help'; do
    press "${keys% *}" && see "${keys#* }"
    [[ $(screen) != *[![:ascii:]]* ]] || die "not ASCII: $(screen)"
done
press Escape c scripts Enter && see '今天'
ulimit -c 0
kill -ABRT "$(cat pid)"
expect_exit 134

# When the terminal goes away, so does the browser.
browse 80 24
terminal kill-session -t "$session"
await "the program to end" test -s status
expect_equal 0 "$(cat status)"

launch 80 24 env PS1='$ ' HISTFILE=/dev/null bash --norc -i
press "'$MISHEARD' browse test.db" Enter && see '^▶'
press C-z && see 'Stopped'
await "the terminal to be restored" terminal_is_restored
press fg Enter && see '^▶'
press Down && see 'row 2 of'
click scripts && see 'row 3 of'
press q && see 'Stopped'

# Control characters in any part of the data stay signs on the screen.
printf 'a\033[2Jb x\033]0;title\007y \xe2\x80\xaeevil\n' >ref.txt
printf 'a\033[2Jb z\033[31A\n' >hyp.txt
start 80 24 compare ref.txt $'s\e[5m=hyp.txt' --normalize none --ref-format kaldi --hyp-format kaldi
see '^▶.*s␛\[5m'
press 3 Enter w && see 'x␛\]0;title␇y +�evil' 'z␛\[31A' 'a␛\[2Jb'
finish

# Another process indexes while the browser is open.
browse 80 24
misheard index test.db ref.txt hyp.txt --corpus later --lang none 2>index.log
press 3 && see 'row 1 of 22'
finish
