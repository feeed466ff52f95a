# shellcheck shell=bash
# Drives the browser in a tmux server of the test's own. With UPDATE_SCREENS=1, expect_screen
# rewrites the expected screens instead of comparing.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
command -v tmux >/dev/null || skip "tmux is not installed"

screens=$MISHEARD_SOURCE/tests/screen
unset NO_COLOR MISHEARD_ASCII ESCDELAY TMUX
patience=${PATIENCE:-60} # seconds
sessions=0
# The sanitisers cannot see into GLib's own allocator.
export G_SLICE=always-malloc

terminal() {
    tmux -u -f /dev/null -S "$scratch/tmux" "$@"
}

trap 'terminal kill-server 2>/dev/null; sleep 0.2; rm -rf "$scratch"' EXIT
terminal start-server \; set -s exit-empty off \; set -g status off \; \
    set -g default-terminal tmux-256color

screen() {
    terminal capture-pane -p -t "$session"
}

screen_in_colour() {
    terminal capture-pane -p -e -N -t "$session"
}

# await DESCRIPTION COMMAND...: waits until the command succeeds.
await() {
    local deadline=$((SECONDS + patience))
    until "${@:2}"; do
        ((SECONDS < deadline)) || die "waited in vain for $1"$'\n'"$(screen; cat errors 2>&1)"
        sleep 0.02
    done
}

shows() {
    local text
    text=$(screen)
    grep -Eq -- "$1" <<<"$text"
}

lacks() {
    ! shows "$1"
}

# see PATTERN...: waits until the screen has a line that matches each.
see() {
    local pattern
    for pattern; do await "'$pattern'" shows "$pattern"; done
}

see_no() {
    await "the end of '$1'" lacks "$1"
}

# launch COLUMNS LINES COMMAND...: runs the command in a new terminal.
launch() {
    session=s$((++sessions))
    rm -f status
    terminal new-session -d -s "$session" -x "$1" -y "$2" -c "$scratch" "${@:3}"
}

# start COLUMNS LINES [VARIABLE=VALUE...] ARGUMENT...: runs misheard; `finish` checks how it ends.
# It forgets where the browser was, unless $resume is set.
start() {
    local size=("$1" "$2") variables=()
    shift 2
    [ -n "${resume:-}" ] || rm -rf "$XDG_STATE_HOME"
    while [[ $1 == *=* ]]; do variables+=("$1") && shift; done
    # shellcheck disable=SC2016
    launch "${size[@]}" bash -c \
        'trap : HUP INT; stty -g >before; "$@" 2>errors; s=$?; stty -g >after; echo $s >status; exec cat' \
        - bash -c 'echo $$ >pid; exec env "$@"' - "${variables[@]}" "$MISHEARD" "$@"
}

# browse COLUMNS LINES [VARIABLE=VALUE...] [FILTER...]: opens test.db and waits for the screen.
browse() {
    local first=("$1" "$2")
    shift 2
    while [[ ${1:-} == *=* ]]; do first+=("$1") && shift; done
    start "${first[@]}" browse test.db "$@"
    see '^▶|^>'
}

# Keys by tmux's names, or text.
press() {
    terminal send-keys -t "$session" -- "$@"
}

# click PATTERN: clicks where the pattern first matches, which only narrow characters may precede.
click() {
    local line row=0
    see "$1"
    while IFS= read -r line; do
        row=$((row + 1))
        [[ $line =~ $1 ]] || continue
        line=${line%%"${BASH_REMATCH[0]}"*}
        press $'\e'"[<0;$((${#line} + 1));${row}M" $'\e'"[<0;$((${#line} + 1));${row}m"
        return
    done < <(screen)
}

# expect_exit STATUS: the program ends so, and leaves the terminal as it found it.
expect_exit() {
    await "the program to end" test -s status
    [ "$(cat status)" = "$1" ] || die "exit status $(cat status): $(cat errors)"
    cmp before after || die "the terminal's modes have changed"
    await "the terminal to be restored" terminal_is_restored
}

terminal_is_restored() {
    [ "$(terminal display -p -t "$session" \
        '#{alternate_on}#{cursor_flag}#{mouse_any_flag}#{keypad_cursor_flag}')" = 0100 ]
}

finish() {
    press q
    expect_exit 0
}

equals_file() {
    [ "$(screen)" = "$(cat "$1")" ]
}

expect_screen() {
    local file=$screens/expected/$1.txt deadline=$((SECONDS + patience))
    [ -z "${UPDATE_SCREENS:-}" ] || { sleep 1 && screen >"$file"; }
    until equals_file "$file"; do
        ((SECONDS < deadline)) || die "the screen is not $1:"$'\n'"$(screen | diff "$file" -)"
        sleep 0.02
    done
}

# Makes test.db from the fixtures, in a way that no model or spelling rule affects.
index_fixtures() {
    local data=$screens/data
    for system in tidy rough; do
        cut -d' ' -f1-5 "$data/kitchen.stm" | paste -d' ' - "$data/kitchen-$system.txt" >"$system.stm"
    done
    misheard index test.db "$data/kitchen.stm" tidy.stm rough.stm --corpus kitchen --lang none \
        --normalize basic 2>index.log
    misheard index test.db "$data/scripts-ref.txt" "any=$data/scripts-hyp.txt" --corpus scripts \
        --lang none --normalize none --ref-format kaldi --hyp-format kaldi 2>index.log
}

index_demo() {
    misheard demo -o test.db 2>index.log
}

table_names() {
    { misheard export test.db '?' 2>&1 || true; } | sed -n 's/.*choose from: //p' | tr -d ,
}
