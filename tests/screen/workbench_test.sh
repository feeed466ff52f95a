#!/usr/bin/env bash
# The analyst's loop on real data, at 80x24 and with keys that the screen shows: search, draw a
# sample, listen, code, come back, count by code, and quote.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
need_corpora
command -v pdflatex >/dev/null || skip "pdflatex is not installed"
echo 'pcm.!default { type file; slave.pcm { type null }; file "heard.raw"; format raw }' >alsa.conf
export ALSA_CONFIG_PATH=$scratch/alsa.conf

# use KEY WORD [KEY...]: presses a key once the screen offers it.
use() {
    see "(^| )$1 $2( |$)"
    press "$1" "${@:3}"
}

# work_through PATTERN PLAYS
work_through() {
    browse 80 24 "ALSA_CONFIG_PATH=$ALSA_CONFIG_PATH"
    use S search "$1" Enter && see '^ Concordance'
    use D sample 20 Enter && see 'row 1 of 20'
    use K code
    for hit in $(seq 20); do
        [ "$2" = no ] || use a play
        case $hit in
        1) use 1 'new code' clear Enter ;;
        2) use 2 'new code' unclear Enter ;;
        *) if ((hit % 4)); then use 1 clear; else use 2 unclear; fi ;;
        esac
        see "Coded $hit of 20|Every row has a code"
    done
    finish

    resume=yes start 80 24 browse test.db
    see 'row 20 of 20'
    press Home
    use Space select Space Space
    use e export Tab hits.tex Enter && see 'Wrote .*hits.tex'
    use 1 Overview
    use b group code Enter && see '^. +clear ' '^. +unclear '
    finish
    expect_equal 'clear 14|unclear 6' "$(values code export test.db codes | tr '|' '\n' | sort | uniq -c |
        awk '{ print $2, $1 }' | paste -sd'|')"
    compile_latex hits.tex
    rm test.db hits.tex
}

call=$corpora/data/audio/phone-call
misheard index test.db "$call"/*.stm "$call"/*.ctm --audio "$call" 2>index.log
work_through @function yes
[ -s heard.raw ] || die "nothing was played"

primock=$corpora/data/primock57
misheard index test.db "$primock/ref-textgrid" "$primock"/asr/{deepgram,gemini} 2>index.log
work_through '^ [yeah|okay]' no
