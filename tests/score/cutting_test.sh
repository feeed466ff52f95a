#!/usr/bin/env bash
# How a whole recording's alignment is shared out among the reference's utterances.
source "$MISHEARD_SOURCE/tests/support/support.sh"

# cut REF HYP [OPTION...]
cut_up() {
    rm -f talk.db
    misheard index talk.db "$@" --lang en --normalize basic 2>/dev/null
}

# Inserted words follow the hypothesis's own sentence ends, and the text keeps its punctuation.
printf 'we went home\nit was late\nso we slept\n' >ref.txt
echo '"We went home early." Well, it was late, very so we slept' >hyp.txt
cut_up ref.txt hyp.txt
expect_equal '1|2|0' "$(values ins export talk.db utterances)"
expect_equal '"We went home early."|Well, it was late, very|so we slept' \
    "$(sqlite3 talk.db 'SELECT hyp FROM utterances' | paste -sd '|')"

# With times they go to the nearest utterance, even one without words.
printf 'call 1 A 0 2 we went home\ncall 1 B 5 6 [cough]\ncall 1 A 9 11 it was late\n' >ref.stm
for word in 0.1:we 0.5:went 1:home 2.2:early 5.2:thanks 8.5:well 9.2:it 9.6:was 10:late; do
    echo "call 1 ${word%:*} 0.2 ${word#*:}"
done >hyp.ctm
cut_up ref.stm hyp.ctm --pair whole
expect_equal "we went home early |thanks invented|well it was late " \
    "$(values hyp,flags export talk.db utterances)"
expect_equal "early 2.2|thanks 5.2|well 8.5" "$(values hyp,time export talk.db errors)"

# A backchannel inside another's turn keeps its speaker, and only the words beside it overlap.
printf 'call 1 A 0 10 aaaa bbbb cccc dddd eeee\ncall 1 B 4.5 5.5 yeah\n' >ref.stm
echo 'aaaa bbbb yeah cccc dddd eeee' >hyp.txt
cut_up ref.stm hyp.txt
expect_equal "A aaaa bbbb cccc dddd eeee 0|B yeah 0" "$(values speaker,hyp,wer export talk.db utterances)"
expect_equal "cccc|yeah" "$(values ref export talk.db alignment --where overlap=yes)"

# Interleaving adds no error by splitting a number.
printf 'call 1 A 0 4 it was 2005 then\ncall 1 B 1 2 oh\n' >ref.stm
echo 'it was twenty oh five then' >hyp.txt
expect_equal "0 1 0" "$(values sub,del,ins score ref.stm hyp.txt --lang en 2>/dev/null)"

# Flags.
printf 'a good night\nb mm-hmm\nc\nd see you\ne no no no no no no no\n' >ref.txt
printf 'a good night good night good night good night good night\nb\nc thank you\ne no no no no no no no\n' >hyp.txt
cut_up ref.txt hyp.txt --pair id
expect_equal "a loop|b lost|c invented|d missing|e " "$(values utterance,flags export talk.db utterances)"

# A blank line is an utterance only for a system that has words there.
printf 'one two\n\nthree four\n' >ref.txt
printf 'one two\nthanks\nthree four\n' >noisy.txt
expect_equal "2 0|3 1" "$(values utterances,ins score ref.txt quiet=ref.txt noisy.txt 2>/dev/null)"

# Unlisted words in square brackets are speech where a turn nearby shows overlap brackets.
printf 'call 1 A 0 2 we saw a [helicopter]\ncall 1 B 2 3 [yeah]\n' >overlap.stm
printf 'call 1 A 0 2 we saw a [helicopter]\ncall 1 B 2 3 yeah [noise]\n' >event.stm
expect_equal 5 "$(values ref_words score overlap.stm same=overlap.stm --lang en 2>/dev/null)"
expect_equal 4 "$(values ref_words score event.stm same=event.stm --lang en 2>/dev/null)"

# A forgiven stretch that spans two utterances is listed whole.
printf 'thanks and bye\nbye then\n' >ref.txt
echo 'thanks and byebye then' >hyp.txt
misheard index spanning.db ref.txt hyp.txt --lang en 2>/dev/null
expect_equal 'bye bye byebye' "$(values ref_spelling,hyp_spelling export spanning.db forgiven)"

# Words stay themselves where there are so many that scoring starts a new vocabulary.
seq 15000 | awk '{ printf "u%d the", $1; for (i = 0; i < 9; i++) printf " w%dx%d", $1, i; print "" }' >ref.txt
sed '$ s/the/a/; $ s/x8$/y8/' ref.txt >hyp.txt
cut_up ref.txt hyp.txt --jobs 1
expect_equal "the a|w15000x8 w15000y8" "$(values ref,hyp export talk.db errors)"
expect_equal "15000" "$(values ref_count export talk.db words --word the)"
