#!/usr/bin/env bash
# What is not the same is not added up: people with one label, corpora, and kinds of system.
source "$MISHEARD_SOURCE/tests/support/support.sh"

# make_corpus NAME SPEAKERS...: a recording for each comma list of speakers. Only system b errs.
make_corpus() {
    local name=$1 recording=0 speakers speaker time
    shift
    for speakers in "$@"; do
        recording=$((recording + 1)) time=0
        for speaker in ${speakers//,/ }; do
            echo "r$recording 1 $speaker $time $((time + 1)) uh we went home"
            time=$((time + 2))
        done
    done >"$name.stm"
    sed '1~3s/home/hum/' "$name.stm" >b.stm
    misheard index "$name.db" "$name.stm" a="$name.stm" b.stm --lang en
}
people() { values speaker export "$1.db" summary --by speaker --pool; }
unit() { values unit export "$1.db" tests --test sign --measure errors; }

make_corpus calls 1,2,3,4,5 1,2,3 1,2 2,1 1,2,4 0,1,2
expect_equal recording "$(unit calls)"
expect_equal "r1/2|r2/2|r3/2|r4/2|r5/2|r6/2" "$(values speaker export calls.db summary --by speaker --pool --speaker 2)"
misheard export calls.db summary --speaker 2 >/dev/null 2>notes.txt
grep -q '“2” is 6 people' notes.txt || die "$(cat notes.txt)"
expect_equal 4 "$(values ref_words export calls.db summary --system a --speaker r3/2)"
expect_equal "r1/1|r1/4|r2/2|r3/2|r5/1|r6/0" "$(values unit export calls.db differences --paired-by speaker)"
make_corpus letters A,B B,A
expect_equal "r1/A|r1/B|r2/A|r2/B" "$(people letters)"
make_corpus mixed host,SPEAKER_00,SPEAKER_01 host,SPEAKER_00
expect_equal "host|r1/SPEAKER_00|r1/SPEAKER_01|r2/SPEAKER_00" "$(people mixed)"

# Real ids stay what they are, even when they are small numbers.
make_corpus books 1 1 2 2 3 61 61 1089
expect_equal "1|2|3|61|1089" "$(people books)"
expect_equal speaker "$(unit books)"
make_corpus pairs 1,2 3,4 1,6 2,5 4,6 3,5
expect_equal "1|2|3|4|5|6" "$(people pairs)"
make_corpus interviews int_01,f_01 int_01,f_01 int_01,f_02
expect_equal "f_01|f_02|int_01" "$(people interviews)"
# Roles can be grouped by, but are no units.
make_corpus family MOT,CHI,FAT MOT,CHI,SIS MOT,CHI,INV MOT,CHI MOT,CHI MOT,CHI
expect_equal "CHI|FAT|INV|MOT|SIS" "$(people family)"
expect_equal recording "$(unit family)"

words_by_age() { values age,ref_words score letters.stm letters.stm --meta ages.csv --by age; }
printf 'speaker,age\nA,20\nB,70\n' >ages.csv
expect_failure 1 'ages.csv:2: speakers are numbered afresh' score letters.stm letters.stm --meta ages.csv
printf 'speaker,age\nr1/A,20\nr1/B,70\nr2/A,70\nr2/B,70\n' >ages.csv
expect_equal "20 4|70 12" "$(words_by_age)"
printf 'recording,speaker,age\nr1,A,20\nr1,B,70\nr2,A,70\nr2,B,70\n' >ages.csv
expect_equal "20 4|70 12" "$(words_by_age)"
printf 'recording,speaker,age\n*,A,20\n*,B,70\n' >ages.csv
expect_equal "20 8|70 8" "$(words_by_age)"

# Another corpus, or a typist, leaves the recognisers' n-grams as they were.
printf 'u%s uh we went home\n' 1 2 3 4 5 6 >ref.txt
sed 's/uh //' ref.txt >tidy.txt
sed 's/home/home uh uh/' ref.txt >wordy.txt
misheard index one.db ref.txt same=ref.txt tidy.txt --corpus one --lang en
uh() { values corpus,kind,b,mean_a,mean_b,score export one.db ngrams --n 1 --all --word uh; }
alone=$(uh)
expect_equal "one asr asr 6 3 1" "$alone"
misheard index one.db ref.txt wordy.txt --human wordy --corpus one --lang en
misheard index one.db ref.txt wordy.txt --human wordy --corpus two --lang en
expect_equal "$alone|one human wordy 6 18 -1|two human wordy 6 18 -1" "$(uh)"
expect_equal "ngram ref asr, mean" "$(misheard export one.db ngrams --kind asr --all --columns ngram,mean_a,mean_b --format text | head -1 | tr -s ' ')"

warns() { misheard export one.db "$@" 2>&1 >/dev/null | grep -c 'rest on different corpora' || true; }
expect_equal 1 "$(warns summary --by kind --pool)"
expect_equal 1 "$(warns categories --by lang)"
expect_equal 0 "$(warns summary --by kind --pool --corpus one)"
expect_equal 0 "$(warns summary --by corpus,kind --pool)"
expect_equal 0 "$(warns summary --by length --system wordy)"

# The evidence for an n-gram shows the error, although the first system has none.
expect_equal "tidy 1 3 [lost]" "$(values system,wrong_systems,systems,heard_as export one.db occurrences --ngram uh --corpus one --limit 1)"

# Two systems that each lose one utterance are equal, whichever is named first.
printf 'u1\nu2 yes\nu3 yes\n' >a.txt
printf 'u1 yes\nu2\nu3 yes\n' >b.txt
printf 'u%s yes\n' 1 2 3 >ref.txt
misheard index lost.db ref.txt a.txt b.txt --lang en
for choice in '--where=lost=no' '--by=lost'; do
    expect_equal "0 0" "$(values rate_a,rate_b export lost.db tests --test sign --measure errors "$choice")"
done
