#!/usr/bin/env bash
# A line without words is an utterance only for a system that has words there.
source "$MISHEARD_SOURCE/tests/support/support.sh"

printf '%s\n' 'a we went' 'b (pause 0.3)' 'c [laughter]' 'd home early' >ref.txt
printf '%s\n' 'a we want' 'b' 'c' 'd home early' >quiet.txt
printf '%s\n' 'a we want' 'b thank you' 'c' 'd home early' >noisy.txt
misheard index talk.db ref.txt quiet.txt noisy.txt --pair id --lang en 2>/dev/null
columns=system,utterances,wrong_utterances,ref_words,ins
expect_equal 'quiet 2 1 4 0|noisy 3 2 4 2' "$(values $columns export talk.db summary)"
expect_equal '0.5' "$(values ser export talk.db summary --system quiet)"
expect_equal 'a|d|a|b|d' "$(values utterance export talk.db utterances --where wordless=no)"
expect_equal 'b thank you' "$(values utterance,hyp export talk.db utterances --where invented=yes)"
expect_equal '2|3' "$(sqlite3 talk.db 'SELECT utterances FROM system' | paste -sd '|')"

echo '[laughter]' >mute.txt
expect_equal 'same 0 0 0 0' "$(values $columns score mute.txt same=mute.txt 2>/dev/null)"

# A listener's laugh does not end the speaker's turn.
printf 'call 1 %s\n' 'A 0 1 we went' 'B 1 2 [laughter]' 'A 2 3 home early' >ref.stm
echo 'we went home early' >hyp.txt
expect_equal 'we' "$(values ref score ref.stm hyp.txt --lang en --table alignment \
    --where position=first 2>/dev/null)"
