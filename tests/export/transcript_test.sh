#!/usr/bin/env bash
# The table transcript: which turns it takes, and its excerpts.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"

cat >ref.csv <<'END'
recording,id,speaker,start,end,text
hall,1,Ann,0,2,Paint the blue door.
hall,2,Bo,2,3,Mm-hmm.
hall,3,Ann,3,5,And the gate.
hall,4,Bo,5,6,Which one?
hall,5,Ann,66,68,The blue one & <b>nothing</b> else.
yard,1,Bo,0,1,Good morning.
END
sed 's/blue door/new door now/; s/Mm-hmm.//; s/The blue one/The glue one/' ref.csv >rough.csv
misheard index talk.db ref.csv rough.csv ref=ref.csv --lang en --lm none 2>/dev/null

lines() { values excerpt,line,recording,start,selected export talk.db transcript "$@"; }
expect_equal '1 1 hall 0 yes|1 2 hall 2 no|2 1 hall 5 no|2 2 hall 66 yes' "$(lines --word blue)"
expect_equal '1 1 hall 2 yes' "$(lines --op D --context 0)"
expect_equal '1 1 hall 0 yes|1 2 hall 2 no|1 3 hall 3 no|1 4 hall 5 no|1 5 hall 66 yes' \
    "$(lines --word blue --context 9)"
expect_equal '1 1 yard 0 yes' "$(lines --recording yard --context 9)"
expect_equal 'Ann 0 2 Paint the blue door. Paint the new door now. Paint the blue door.' \
    "$(values speaker,start,end,ref,rough,ref_hyp export talk.db transcript --limit 1)"

expect_equal '(1) hall, 0:00
 1 → Ann:   paint the blue door
      rough paint the *new door +now
 2   Bo:    mm-hmm
      rough ···' "$(misheard export talk.db transcript --op I --system rough --format text)"
expect_equal '(1) hall, 0:00
 1   Ann:   Paint the blue door.
      rough Paint the new door now.' \
    "$(misheard export talk.db transcript --op I --system rough --format text --as-written --context 0)"
misheard export talk.db transcript --word blue -o talk.md
expect_equal 4 "$(grep -c '^```' talk.md)"
misheard export talk.db transcript --as-written -o talk.html
grep -q '&amp; &lt;b&gt;nothing' talk.html || die "$(cat talk.html)"
if command -v xmllint >/dev/null; then xmllint --noout talk.html; fi
