#!/usr/bin/env bash
# cpWER, tcpWER and WDER, their evidence, and the key wrong_speaker.
source "$MISHEARD_SOURCE/tests/support/support.sh"

counts=ref_words,cp_errors,tcp_errors,wrong_words
# scored COLUMNS TABLE REF HYP [OPTION...]
scored() {
    values "$1" score --table "$2" "${@:3}" --lang en 2>/dev/null
}

printf 'call 1 %s\n' 'doc 0 1 how are you' 'pat 1 2 my head hurts' 'doc 2 3 since when' \
    'pat 3 4 mm-hmm' >ref.stm
printf 'call 1 %s\n' 's0 0 3 how are you since when' 's1 1 4 my head hurts mm-hmm' >right.stm
expect_equal '9 0 0 0' "$(scored $counts attribution ref.stm right.stm)"

# Output that gives everything to one speaker has a WER of 0.
echo 'call 1 s0 0 4 how are you my head hurts since when mm-hmm' >one.stm
expect_equal '9 8 8 4' "$(scored $counts attribution ref.stm one.stm)"

# A backchannel that went to the wrong person is found by every route.
printf 'call 1 %s\n' 's0 0 1 how are you' 's1 1 2.1 my head hurt' 's0 2.1 4 since when mm-hmm' >hyp.stm
misheard index talk.db ref.stm hyp.stm right.stm --lang en 2>/dev/null
expect_equal 'hyp 9 3 3 1|right 9 0 0 0' "$(values system,$counts export talk.db attribution)"
expect_equal 'pat backchannel' \
    "$(values speaker,ref_phenomenon export talk.db alignment --where wrong_speaker=yes --where hyp_speaker=s0)"
expect_equal 'yes 1' "$(values wrong_speaker,ref_words export talk.db phenomena --by wrong_speaker \
    --system hyp --phenomenon backchannel)"
expect_equal 'S pat s1|I pat s0|D pat ' "$(values op,speaker,hyp_speaker export talk.db cp_errors)"
expect_equal 'conversational 1 2 2 1' \
    "$(values category,$counts export talk.db attribution --by category --system hyp \
        --category conversational)"
expect_equal '1' "$(values cp_errors export talk.db attribution --system hyp --op S)"
misheard merge merged.db talk.db 2>/dev/null
expect_equal "$(misheard export talk.db attribution)" "$(misheard export merged.db attribution)"
misheard rescore merged.db 2>/dev/null
expect_equal "$(misheard export talk.db attribution)" "$(misheard export merged.db attribution)"

# A reference word keeps its share of the segment, by characters: "b" lasts from 9 to 10. The
# system's word is a point, and the collar must reach past the word's edge.
echo 'call 1 A 0 10 aaaaaaaaa b' >timed.stm
echo 'call 1 x 3 5 b' >early.stm
expect_equal '1 2' "$(scored cp_errors,tcp_errors attribution timed.stm early.stm)"
expect_equal '1 1' "$(scored cp_errors,tcp_errors attribution timed.stm early.stm --collar 5.01)"
expect_equal 'S aaaaaaaaa b|D b ' "$(scored op,ref,hyp tcp_errors timed.stm early.stm)"
expect_failure 2 collar score timed.stm early.stm --table attribution --collar -1

# Without times, or with a segment that spans the call, there is no tcpWER.
printf '%s\n' 'Speaker 1: how are you' 'Speaker 2: my head hurts' 'Speaker 1: since when mm-hmm' >hyp.txt
expect_equal '9 2  1' "$(scored $counts attribution ref.stm hyp.txt)"
printf 'call 1 %s\n' 'doc 0 1 hello' 'pat 50 51 hi' 'doc 99 100 bye' >long.stm
printf 'call 1 %s\n' 's0 0 100 hello bye' 's1 50 51 hi' >streams.stm
expect_equal '3 0  0' "$(scored $counts attribution long.stm streams.stm)"

# Forgiven words are no errors here either.
printf 'call 1 %s\n' 'A 0 2 um it costs twenty five dollars' 'B 2 3 fine' >spelled.stm
# shellcheck disable=SC2016 # a price
printf 'call 1 %s\n' 'x 0 2.2 it costs $25' 'y 2.2 3 fine' >digits.stm
expect_equal '7 0 0 0' "$(scored $counts attribution spelled.stm digits.stm --forgive fillers)"

# Thirty speakers a side, one of them split in two, and a recording that the system lacks.
for speaker in $(seq 30); do
    echo "meeting 1 p$speaker $speaker.0 $speaker.9 word$speaker and more$speaker"
done >many.stm
awk '{ $3 = "s" (NR * 7) % 30; $5 += 0.05 } NR == 30 { print "meeting 1 extra 31 32", $8; $8 = "" } 1' \
    many.stm >many-hyp.stm
echo 'other 1 p1 0.0 1.0 lost words' >>many.stm
expect_equal 'meeting 90 2 2 1|other 2 2 2 0' \
    "$(scored recording,$counts attribution many.stm many-hyp.stm --by recording --normalize none)"

# Speakers that both sides take from one column are not the system's.
printf '%s\n' speaker,ref,hyp a,hello,hello b,hi,hi >both.csv
expect_equal '' "$(values $counts score both.csv --table attribution --lang en 2>/dev/null)"

# The report has these rates where the output names speakers, and only there.
echo 'how are you my head hurts since when' >plain.txt
misheard index named.db ref.stm one.stm --lang en 2>notes
misheard index unnamed.db ref.stm plain.txt --lang en 2>notes
for name in named unnamed; do misheard report $name.db -o $name.html 2>notes; done
expect_equal '1 0' "$(grep -c '<h3>Who said it' named.html) $(grep -c 'Who said it' unnamed.html || true)"
