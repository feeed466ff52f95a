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
misheard rescore ignoring.db 2>/dev/null
expect_equal "6 0" "$(values ref_words,ins export ignoring.db summary)"
misheard rescore ignoring.db --ignore none 2>/dev/null
expect_equal "7 1" "$(values ref_words,ins export ignoring.db summary)"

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

# Doubtful marks follow the habits of their file.
expect_equal 4 "$(words "take the (4) options\n")"
expect_equal 6 "$(words "it rose (1.5) points\n")"
expect_equal 4 "$(words "it rose (1.5) points\nwell (.)\n")"
expect_equal 4 "$(words "so (1.5) we (2.0) went (4) home\n")"
expect_equal 3 "$(words "the (music) industry\n")"
expect_equal 3 "$(words "the (music) industry\nyes (laughs)\n")"
expect_equal 2 "$(words "so *cough* anyway\n")"
expect_equal 6 "$(words "it *really* is just *noise* today\n")"

for _ in {1..3000}; do printf 'ฉันชอบกินข้าว'; done >thai.txt
expect_equal "th 12000 0" "$(values lang,ref_words,wer score thai.txt same=thai.txt 2>/dev/null)"

# Each row of a table is scored and labelled in the language that it states.
cat >mixed.csv <<'END'
id,Lang,ref,hyp
1,en-GB,I have 2 cats,I have two cats
2,de,ich habe 2 Katzen,ich habe zwei Katzen
3,Russian,у меня 2 кошки,у меня две кошки
4,en,I have 2 dogs,I have zwei dogs
5,,je ne sais pas si il y a 2 chats,je ne sais pas si il y a deux chats
END
expect_equal "mul 26 1" "$(values lang,ref_words,sub score mixed.csv 2>/dev/null)"
expect_equal "en 4" "$(values lang,sub score mixed.csv --lang en 2>/dev/null)"
misheard index mixed.db mixed.csv 2>/dev/null
misheard rescore mixed.db 2>/dev/null
expect_equal "1 0" "$(values utterances,sub export mixed.db summary --where meta.Lang=de)"
expect_equal "de 0|en 1|fr 0|ru 0" "$(values lang,sub score mixed.csv --by lang 2>/dev/null)"
expect_equal "en 2 1" "$(values lang,utterances,sub export mixed.db summary --lang en 2>/dev/null)"
expect_equal "de|en|fr|ru" "$(values lang export mixed.db summary --lang mul 2>/dev/null)"
expect_equal "2" "$(values ref_words export mixed.db summary --where meta.Lang=de --pos NOUN,NUM)"
head -n 1 mixed.csv | cat - <(grep ',de,' mixed.csv) >german.csv
expect_equal "de 0" "$(values lang,wer score german.csv 2>/dev/null)"

# A column of mother tongues does not outweigh the text.
{
    echo id,language,ref,hyp
    for row in {1..12}; do
        echo "a$row,de,I think that we have 2 of them at home,I think that we have two of them at home"
        echo "b$row,fr,she said that it was not 3 or more,she said that it was not three or more"
    done
} >learners.csv
expect_equal "en 0" "$(values lang,wer score learners.csv 2>/dev/null)"
