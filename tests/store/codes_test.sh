#!/usr/bin/env bash
# Codes, notes, corrections, labels and saved views: what they change, and what they survive.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"

printf '%s\n' 'u1 Well, they be walking 25 miles.' 'u2 She be um tired' 'u3 yes it is' >ref.txt
printf '%s\n' 'u1 they are walking 26 miles' 'u2 she be very tired today' 'u3 it is' >a.txt
printf '%s\n' 'u1 well they be walking 26 miles' 'u2 she is tired today' 'u3 yes it is' >b.txt
index() {
    misheard index "$@" --corpus talk --lang en --ref-format kaldi --hyp-format kaldi 2>notes
}
index test.db ref.txt a.txt b.txt
code() {
    misheard code "${1:-test.db}" codes.csv 2>notes
}
place() {
    values place export test.db alignment --system a "$@" --limit 1
}
errors() {
    values system,errors export "${1:-test.db}" summary 2>notes
}
first=$(place --word be --where utterance=u1) second=$(place --word be --where utterance=u2)
expect_equal 'a 6|b 4' "$(errors)"

# An exported list comes back from a spreadsheet: a title, semicolons, and only one row of a place.
printf '%s\r\n' 'My coding;;' 'Place;Code;Note' "$first;habitual;'=sure, \"really\"" "$first;;" \
    "$second;other;" ';;' >codes.csv
code
by_code() {
    values code,system,ref_words,errors export test.db summary --by code --word be 2>notes
}
rates='habitual a 1 1|habitual b 1 0|other a 1 0|other b 1 1'
expect_equal "$rates" "$(by_code)"
expect_equal 'a are habitual' "$(values system,hyp,code export test.db errors --where code=habitual)"
expect_equal '=sure, "really"' "$(sqlite3 test.db 'SELECT max(note) FROM packed_annotation')"
misheard export test.db alignment -o codes.csv 2>notes
code
grep -q 'codes 0, notes 0' notes || die "an export is not taken back as it was: $(cat notes)"

# Bad tables change nothing.
bad() {
    printf '%s\n' "${@:2}" >codes.csv
    expect_failure 1 "$1" code test.db codes.csv
}
bad 'codes.csv:3: line 2 gives this place another' place,code "$first,x" "$first,y"
bad 'codes.csv:3: .* is no place' place,code "$first,x" 'u1,y'
bad 'needs a column' place,remark "$first,x"
bad 'none of its places' place,code 'other/ref/u1#1:Well,x'
bad 'no label “tired”' place,label "$first,tired"
expect_equal "$rates" "$(by_code)"

# Corrections: one word of a number, a word too many, a missing word, and two words for one.
printf '%s\n' place,correction,label "$(place --word five),six," "$(place --word um),-," \
    "$(place --word today),today," "$(place --system b --word today --rows 2),today," \
    "$(place --word well),Oh well," "$(place --word yes),,answer" >codes.csv
code
expect_equal 'oh|well|they|be|walking|twenty|six|miles|she|be|tired|today|yes|it|is' \
    "$(values ref export test.db alignment --system b --op C,S,D)"
expect_equal 'a 5|b 2' "$(errors)"
grep -q 'has 6 corrections' notes || die "the corrections are not counted: $(cat notes)"
expect_equal yes "$(values ref export test.db errors --phenomenon answer)"
expect_equal 'Well, they be walking 25 miles.' "$(values ref export test.db utterances --limit 1 | tr -d '"')"
expect_equal "$first $second" "$(place --word be --where utterance=u1) $(place --word be --where utterance=u2)"
expect_equal "$rates" "$(by_code)"
bad 'comes from a correction' place,correction "$(place --word oh),now"
misheard export test.db summary --by code --word be --save-view 'my rates' 2>notes

# All of it outlives rescoring, replacing and merging, also with a shard that lacks the corrections.
survives() {
    expect_equal "$rates" "$(values code,system,ref_words,errors export "$1" 'view:my rates' --system a,b 2>notes)"
    expect_equal 'a 5|b 2' "$(errors "$1" | cut -d'|' -f1,2)"
}
misheard rescore test.db --normalize basic 2>notes
expect_equal "$rates" "$(by_code)"
misheard rescore test.db --normalize standard 2>notes
survives test.db
index test.db ref.txt a.txt b.txt --replace
survives test.db
index shard.db ref.txt c=b.txt
misheard merge all.db test.db shard.db --corpus renamed 2>notes
survives all.db
expect_equal 'a 5|b 2|c 2' "$(errors all.db)"
printf '%s\n' place,code "$first,third" >codes.csv
code shard.db
expect_failure 1 'differ in the “code”' merge other.db test.db shard.db

# A place that is gone is kept and reported, and counts again when it comes back.
sed 's/She be/She is/' ref.txt >edited.txt
mkdir edited && mv edited.txt edited/ref.txt
index test.db edited/ref.txt a.txt b.txt --replace
grep -q '1 code, note or correction is kept' notes || die "no word of the lost place: $(cat notes)"
expect_equal 'habitual yes|other no' "$(values code,found export test.db codes --limit 2 2>notes)"
index test.db ref.txt a.txt b.txt --replace
survives test.db

# Removing the corrections brings the first scores back.
misheard export test.db corrections --format csv --columns place 2>notes |
    sed '1s/$/,correction,label/; 2,$s/$/,(remove),(remove)/' >codes.csv
code
expect_equal 'a 6|b 4' "$(errors)"
expect_failure 2 'choose from: my rates' export test.db view:other

# Each of the following starts from one utterance: fresh REFERENCE OUTPUT_OF_A OUTPUT_OF_B.
again() {
    echo "u1 $1" >ref.txt
    echo "u1 $2" >a.txt
    echo "u1 $3" >b.txt
    index test.db ref.txt a.txt b.txt --replace
}
fresh() {
    rm test.db
    again "$@"
}
# give FIELD TEXT WORD [SYSTEM]
give() {
    printf '%s\n' "place,$1" \
        "$(values place export test.db alignment --system "${4:-a}" --word "$3" --limit 1),$2" >codes.csv
    code
}
said() {
    values ref export test.db alignment --system a --op C,S,D 2>notes | tr '|' ' '
}

# Correcting one inserted word leaves its neighbour its own place, in either order.
for order in 'very much' 'much very'; do
    fresh 'thanks ann' 'thanks very much indeed ann' 'thanks ann'
    give code mine indeed
    for word in $order; do
        give correction "$word" "$word"
    done
    expect_equal 'thanks very much ann' "$(said)"
    expect_equal indeed "$(values hyp export test.db errors --where code=mine 2>notes)"
done

# A word that two systems insert was left out once, however it is counted and written.
fresh 'we left' 'we left today' 'we left uh today'
printf '%s\n' place,correction "$(place --word today),today" \
    "$(values place export test.db errors --system b --word today),Today." >codes.csv
code
expect_equal 'we left today' "$(said)"

# A reference that was then mended at its source is not corrected again.
again 'we left today' 'we left today' 'we left uh today'
expect_equal 'we left today' "$(said)"
fresh 'we walk there' 'we walk there' 'we walk there'
give correction 'walk home' walk
again 'we walk home there' 'we walk there' 'we walk there'
grep -q '1 code, note or correction is kept' notes || die "no word of the lost place: $(cat notes)"
expect_equal 'we walk home there' "$(said)"

# Nor is a word's correction put in the place of its first letter.
again 'we walk there' 'we walk there' 'we walk there'
expect_equal 'we walk home there' "$(said)"
misheard rescore test.db --unit char 2>notes
expect_equal 'w e w a l k t h e r e' "$(said)"

# A code stays with its word when a correction adds one before it, or takes one out of its number.
fresh 'well 25' 'well 25' 'well 25'
give code first well
give code second five
give correction 'oh well' well
give correction - twenty
give correction six five
expect_equal 'oh well six' "$(said)"
expect_equal 'well first|six second' "$(values ref,code export test.db alignment --system a --where code=first,second 2>notes)"

# The code of an inserted word does not pass to another.
fresh 'we left' 'we just left' 'we left'
give code mine just
again 'we left' 'we all left' 'we left'
expect_equal 'mine no' "$(values code,found export test.db codes 2>notes)"
