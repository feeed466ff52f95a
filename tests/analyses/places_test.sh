#!/usr/bin/env bash
# The concordance, the context of lists, samples, and the names of places.
source "$MISHEARD_SOURCE/tests/support/support.sh"

cat >ref.stm <<'END'
call 1 ann 0 3 So, does the café hurt?
call 1 bob 3.5 4 Mm-hmm.
call 1 ann 4.5 6 "You know," [laughs] it's 25 days.
call 1 ann 6 8 And you know why.
END
sed 's/Mm-hmm.//; s/You know,/You,/; s/why/why oh why/' ref.stm >a.stm
sed 's/Mm-hmm.//; s/You know,/Juno,/; s/café/big café/' ref.stm >b+c.stm
sed 's/Mm-hmm./hum/' ref.stm >d.stm
index() { misheard index "$@" --corpus '-my, talk' --lang en; }
index t.db ref.stm a.stm b+c.stm d.stm
listed() { values "$1" export t.db "${@:2}"; }

expect_equal "3 2 3 [lost] (2), hum" "$(listed wrong_systems,lost_systems,systems,heard_as concordance --speaker bob)"
expect_equal "so does the café hurt | | you know it's twenty five" "$(listed left,right concordance --speaker bob)"
expect_equal "ann: So, does the café hurt?" "$(listed previous_turn errors --speaker bob --system a)"
expect_equal "bob: Mm-hmm." "$(listed previous_turn concordance --word why)"
expect_equal "bob: Mm-hmm." "$(listed next_turn concordance --word so)"
# What a pattern finds is one row, and the left sorts from the hit outwards.
expect_equal "you know 2 you, juno|you know 0 " "$(listed ref,wrong_systems,heard_as concordance --match 'you know')"
expect_equal "you know" "$(listed ref concordance --match 'you know' --op S)"
expect_equal "0|2" "$(listed wrong_systems concordance --match 'you know' --sort left)"
expect_equal "days 0" "$(listed ref,wrong_systems concordance --match 'days and')"
# Sentences that only share a file are no context for each other.
printf 'u1 one two\nu2 three four\n' >lone.txt
expect_equal " four" "$(values left,right score lone.txt lone.txt --table concordance --word three)"

expect_equal "0.5..1 1|1..2 6|2..5 9" "$(listed duration,ref_words summary --system a --by duration)"
expect_equal "bob 1|ann 6" "$(listed speaker,ref_words utterances --system a --where gap=0.5..0.6)"
expect_equal "ann 6" "$(listed speaker,ref_words utterances --system a --where rate=3..)"

all=$(listed place concordance)
five=$(listed place concordance --sample 5 --seed 7)
expect_equal "$five" "$(tr '|' '\n' <<<"$all" | grep -xFf <(tr '|' '\n' <<<"$five") | paste -sd'|')"
expect_equal 5 "$(listed place concordance --sample 9 --seed 7 --sort right | tr '|' '\n' | grep -cxFf <(tr '|' '\n' <<<"$five"))"
[ "$five" != "$(listed place concordance --sample 5 --seed 8)" ] || die "the seed does nothing"
expect_equal "$all" "$(listed place concordance --sample 500)"

tails() { tr '|' '\n' | sed 's/.*#//' | paste -sd' '; }
expect_equal '%2Dmy%2C%20talk/call/call-0001#19:hurt' "$(listed place concordance --word hurt)"
expect_equal '27:25 27.2:25' "$(listed place alignment --system a --match 25 | tails)"
expect_equal '14:why+a+1:why 14:why+a+2:oh 14:café+b%2Bc+1:big' "$(listed place errors --op I | tails)"
# Names find their own pairs and not their neighbours.
for system in a b+c; do
    for half in 1~2p 2~2p; do
        names=$(listed place alignment --system "$system" | tr '|' '\n' | sed -n "$half" | paste -sd'|')
        expect_equal "$names" "$(listed place alignment --system "$system" --where "place=${names//|/,}")"
    done
done
# It holds under other options, and is gone once the text has changed.
know=$(listed place concordance --match '[know] it'"'s")
second=$(listed place concordance --match 'twenty [five]')
index raw.db ref.stm a.stm --normalize none
expect_equal "$know" "$(values place export raw.db concordance --where "place=$know")"
expect_equal "25" "$(values ref export raw.db concordance --where "place=$second")"
sed -i 's/"You know/"Well you know/' ref.stm
index edited.db ref.stm a.stm
expect_failure 1 'is not in these transcripts' export edited.db errors --where "place=$know"
for bad in 'call#3' 'a/b/c#0:x' 'a/b/c#end' 'a/b%zz/c#1:x' 'a/b/c#1:x+s'; do
    expect_failure 1 'is no place' export t.db errors --where "place=$bad"
done
