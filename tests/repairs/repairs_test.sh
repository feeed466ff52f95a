#!/usr/bin/env bash
# The table repairs from word times, listed pairs and measures, and train repairs.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"

# Speaker a draws out "blue" after it was misheard. Later sayings are another's, or too late.
cat >ref.stm <<'END'
talk 1 a 0 2 paint the blue door
talk 1 b 2 4 paint the blue door
talk 1 a 4 6 no paint the blue door
talk 1 a 50 52 paint the blue door
END
cat >hyp.ctm <<'END'
talk 1 0.0 0.3 paint
talk 1 0.3 0.2 the
talk 1 0.5 0.3 new
talk 1 0.8 0.3 door
talk 1 4.0 0.2 no
talk 1 4.3 0.3 paint
talk 1 4.6 0.2 the
talk 1 4.9 0.6 blue
talk 1 5.5 0.3 door
END
index() { misheard index "$@" --replace --lang en --lm none 2>/dev/null; }
index talk.db ref.stm hyp.ctm
expect_equal 'blue 4 yes new blue 0.5596 0.1 0 ' "$(values \
    word,word_number,misheard,heard_first,heard_again,duration,pause_before,pause_after,peak_level \
    export talk.db repairs)"
expect_equal blue "$(values word export talk.db repairs --op S)"
expect_equal '' "$(values word export talk.db repairs --op D)"
index untimed.db ref.stm ref.stm
misheard export untimed.db repairs 2>&1 >/dev/null | grep -q 'without word times' || die "no note"

# Thirty pairs by five speakers, who mark a word by saying it more softly.
awk 'BEGIN {
    split("send four red boxes", words)
    print "id,speaker,text" >"text.csv"
    print "first,repetition,corrected_word" >"pairs.csv"
    print "utt,word,begin,duration,maxIntensity,firstpitch,fourthpitch" >"words.csv"
    for (pair = 0; pair < 30; pair++) {
        print "a" pair ",b" pair "," words[pair % 4 + 1] >"pairs.csv"
        for (again = 0; again < 2; again++) {
            id = (again ? "b" : "a") pair
            print id ",s" pair % 5 ",send four red boxes" >"text.csv"
            print id ",sp,0,0.3,20,--undefined--,NA" >"words.csv"
            for (i = 1; i <= 4; i++)
                print id "," toupper(words[i]) "," i * 0.3 ",0.3," \
                    70 - 6 * (again && i == pair % 4 + 1) ",200," (again ? 100 : 200) >"words.csv"
        }
    }
}'
index made.db text.csv text.csv
sources=(--pairs pairs.csv --word-measures words.csv)
misheard export made.db repairs "${sources[@]}" 2>&1 >/dev/null | grep -q ' 0 of 30' ||
    die "the shipped weights should prefer louder words"
misheard train repairs made.db "${sources[@]}" -o mine.tsv 2>log
grep -q 'in 5 folds.* 30 of 30' log || die "$(cat log)"
expect_equal 'a1 b1 four four yes no -6 12' "$(values \
    first,utterance,word,listed_word,found,misheard,peak_level,rise_fall \
    export made.db repairs "${sources[@]}" --weights mine.tsv --where utterance=b1)"
expect_failure 1 'needs 20 .* there are 1' train repairs talk.db -o few.tsv
expect_failure 1 pairs.csv train repairs made.db "${sources[@]}" -o pairs.csv
expect_failure 2 'give -o' train repairs made.db

printf 'first,repetition,word_number\na0,b0,2\na0,nowhere,1\n' >some.csv
expect_equal four "$(values listed_word export made.db repairs --pairs some.csv \
    --word-measures words.csv 2>log)"
grep -q 'some.csv:3: 1 pair is left out' log || die "$(cat log)"
grep -v '^b[1-9],' words.csv >fewer.csv
expect_equal 22 "$(misheard export made.db repairs --pairs pairs.csv --word-measures fewer.csv 2>log | wc -l)"
grep -q 'no row for “b1”' log || die "$(cat log)"
grep -q 'Further problems' log || die "$(cat log)"

refuse() {
    printf '%b\n' "$3" >bad.csv
    expect_failure 1 "$2" export made.db repairs "$1" bad.csv
}
refuse --pairs 'needs the columns' 'a0,b0\na1,b1'
refuse --pairs 'bad.csv:2:.*no word with the number 9' 'first,repetition,word_number\na0,b0,9'
refuse --pairs 'bad.csv:2:.*exactly once' 'first,repetition,corrected_word\na0,b0,green'
refuse --pairs 'no row is about' 'first,repetition\nx,y'
printf 'first,repetition\ntalk,talk\n' >vague.csv
expect_failure 1 'vague.csv:2:.*several utterances' export talk.db repairs --pairs vague.csv
refuse --word-measures 'bad.csv:2:.*in seconds' 'utt,word,duration\na0,send,300'
refuse --word-measures 'no measure' 'utt,word,colour\na0,send,red'
refuse --word-measures 'no row is about' 'utt,word,duration\nx,send,0.3'
refuse --weights 'has no row' "$(head -4 mine.tsv)"
refuse --weights 'bad.csv:2:.*unknown' "$(sed s/duration/length/ mine.tsv)"
refuse --weights 'bad.csv:2:.*needs a number' "$(head -1 mine.tsv)\nduration\t1"
