#!/bin/bash
# Normalising as a user meets it: --ignore, the conventions of a whole file, and long Thai lines.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

counts() {
    values ref_words,sub,del,ins score "$@" 2>/dev/null
}

printf 'so #ah we left SPK2> early\n' >ref.txt
printf 'so we #um left early\n' >hyp.txt
expect_equal "4 0 0 0" "$(counts ref.txt hyp.txt --lang en --ignore '#\w+' --ignore '(?i)spk\d>')"
expect_equal "5 0 1 0" "$(counts ref.txt hyp.txt --normalize none --ignore '#\w+')"
expect_equal "$(counts ref.txt hyp.txt)" "$(counts ref.txt hyp.txt --ignore '#\w+' --ignore none)"
expect_equal "$(counts ref.txt hyp.txt)" "$(counts ref.txt hyp.txt --ignore 'q*')"
expect_failure 2 'takes a regular expression' score ref.txt hyp.txt --ignore '(a'
misheard index ignoring.db ref.txt first=hyp.txt --lang en --ignore '#\w+' 2>/dev/null
expect_failure 1 'ignore' index ignoring.db ref.txt second=hyp.txt --lang en

printf 'um we uh left\n' >ref.txt
printf 'we left er\n' >hyp.txt
expect_equal "4 0 0 0" "$(counts ref.txt hyp.txt --lang en --normalize hub5 --forgive fillers)"

# What a bracket means does not depend on where the lines break.
words() {
    printf '%b' "$1" >marked.txt
    values ref_words score marked.txt same=marked.txt --lang en 2>/dev/null
}
for gap in ' ' '\n'; do
    many=$(for _ in {1..30}; do printf 'well%s' "$gap"; done)
    expect_equal 35 "$(words "[yeah]$gap${many}we saw a [helicopter]\n")"
    expect_equal 33 "$(words "[noise]$gap${many}we saw a [helicopter]\n")"
    expect_equal 3 "$(words "we (door${gap}slams) left [engine${gap}revs] early\n")"
    expect_equal 5 "$(words "the (music${gap}industry) is big\n")"
done

for _ in {1..3000}; do printf 'ฉันชอบกินข้าว'; done >thai.txt
expect_equal "th 12000 0" "$(values lang,ref_words,wer score thai.txt same=thai.txt 2>/dev/null)"
