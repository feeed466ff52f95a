#!/usr/bin/env bash
# Confidence as a column and a key, and the table calibration, whose NCE is sclite's.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

echo 'call A anna 0 9 we took the early train home' >ref.stm
cat >asr.ctm <<'END'
call A 0 1 we 0.9
call A 1 1 look 0.35
call A 2 1 the 1.0
call A 3 1 train 0.3
call A 4 1 home 0.95
call A 5 1 now 1.0
END
misheard index sure.db ref.stm asr.ctm --lang en 2>/dev/null

expect_equal 'S 0.35|D |I 1' "$(values op,confidence export sure.db errors)"
expect_equal 'look|train' "$(values hyp export sure.db alignment --where confidence=..0.5)"
for command in 'export sure.db calibration' 'score ref.stm asr.ctm --table calibration'; do
    read -r -a arguments <<<"$command"
    expect_equal '0.3 0.4 2 0.5|0.9 1 4 0.75' "$(values low,high,words,accuracy "${arguments[@]}" 2>/dev/null)"
done
# This is what sclite 2.4.10 prints for the two files.
expect_equal -3.689 "$(misheard export sure.db calibration --columns nce --format text | tail -1 | tr -d ' ')"

echo 'we took the train' >plain.txt
misheard score plain.txt same=plain.txt --table calibration >out 2>notes
grep -q 'No word here has a confidence' notes || die "an empty calibration does not say why"
