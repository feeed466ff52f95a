#!/usr/bin/env bash
# Overlapping speakers on either side, and what the reference says to ignore.
source "$MISHEARD_SOURCE/tests/support/support.sh"

counts() {
    values sub,del,ins score "$@" --lang en 2>/dev/null
}

# A lost backchannel is no partner for a word that was inserted in the other speaker's turn.
printf '%s\n' 'call 1 doc 0 6 you should take tablets every morning' 'call 1 pat 2 2.4 okay' >ref.stm
echo 'you should take the tablets every morning' >hyp.txt
expect_equal 'doc 0 0 1|pat 0 1 0' \
    "$(values speaker,sub,del,ins score ref.stm hyp.txt --lang en --by speaker 2>/dev/null)"
# Beside one that was recognised, the insertion is still the doctor's.
echo 'you should take okay the tablets every morning' >hyp.txt
expect_equal 'doc 0 0 1|pat 0 0 0' \
    "$(values speaker,sub,del,ins score ref.stm hyp.txt --lang en --by speaker 2>/dev/null)"
# Another spelling counts as recognised.
printf '%s\n' 'call 1 doc 0 6 you should take tablets every morning' 'call 1 pat 2 3 twenty' >ref.stm
echo 'you should take 20 tablets every morning' >hyp.txt
expect_equal '0 0 0' "$(counts ref.stm hyp.txt)"

# The system's speakers interleave too, with times or as one untimed stream each.
printf 'call 1 %s\n' 'doc 0 1 how are you' 'pat 1 2 my head hurts' 'doc 2 3 since when' >ref.stm
printf 'call 1 %s\n' 's0 0 3 how are you since when' 's1 1 2 my head hurts' >hyp.stm
expect_equal '0 0 0' "$(counts ref.stm hyp.stm)"
expect_equal '0 2 2' "$(counts ref.stm hyp.stm --overlap off)"
printf '%s\n' 'Speaker 1: how are you since when' 'Speaker 2: my head hurts' >streams.txt
expect_equal '0 0 0' "$(counts ref.stm streams.txt)"
# Segments that do not overlap keep their order.
printf 'call 1 %s\n' 's0 0 1.5 how are you since when' 's1 1.5 3 my head hurts' >late.stm
expect_equal '0 2 2' "$(counts ref.stm late.stm)"
# Each utterance gets its own text, and an inserted word stays with its speaker.
printf 'call 1 %s\n' 's0 0 3 How are you? Since when?' 's1 1 2 Well, my head hurts.' >hyp.stm
expect_equal 'How are you?|Well, my head hurts.|Since when?' \
    "$(values hyp score ref.stm hyp.stm --lang en --table utterances 2>/dev/null)"

# An ignored segment drops the words of its own channel alone.
printf '%s\n' 'call A a 0 10 IGNORE_TIME_SEGMENT_IN_SCORING' 'call B b 2 4 good morning' \
    'call A a 10 12 hello' >ref.stm
printf 'call %s\n' 'A 1 0.5 noise' 'A 3 0.2 more' 'B 2 0.5 good' 'B 3 0.5 morning' 'B 7 0.5 extra' \
    'A 10.5 0.5 hello' >two.ctm
expect_equal '0 0 1' "$(counts ref.stm two.ctm)"
expect_equal '0 0 1' "$(counts ref.stm two.ctm --pair whole)"
# In mixed output, it drops words only while nobody else is to be scored.
printf 'call 1 %s\n' '1 0.5 noise' '2 0.5 good' '3 0.5 morning' '7 0.5 more' '10.5 0.5 hello' >one.ctm
for pairing in auto time whole; do
    expect_equal '0 0 0' "$(counts ref.stm one.ctm --pair "$pairing")"
done
# A long segment without word times is not dropped for having its middle there.
printf 'call 1 a %s\n' '0 9 good morning' '9 11 IGNORE_TIME_SEGMENT_IN_SCORING' '11 20 hello' >ref.stm
echo 'call 1 s 0 20 good morning hello' >long.stm
expect_equal '0 0 0' "$(counts ref.stm long.stm)"

# A laugh is no overlapping talk, but a single word is.
printf 'call 1 %s\n' 'a 0 2 good morning' 'b 0 2 [laughter]' 'a 3 5 come in' 'b 3 5 thanks' >ref.stm
expect_equal 'come|in|thanks' \
    "$(values ref score ref.stm ref.stm --lang en --table alignment --where overlap=yes 2>notes)"
