#!/usr/bin/env bash
# ELAN and Praat files: their tiers, that the programs accept them, and that they read back.
# ELAN's schema is not ours to ship; EAF_SCHEMA may name a copy of EAFv3.0.xsd to validate against.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
command -v praat_nogui >/dev/null || skip "Praat is not installed"
command -v xmllint >/dev/null || skip "xmllint is not installed"

cat >list.praat <<'END'
form List
    sentence path
endform
Read from file: path$
tiers = Get number of tiers
for tier to tiers
    name$ = Get tier name: tier
    intervals = Get number of intervals: tier
    for interval to intervals
        text$ = Get label of interval: tier, interval
        start = Get start time of interval: tier, interval
        end = Get end time of interval: tier, interval
        if text$ <> ""
            appendInfoLine: name$, "|", start, "|", end, "|", text$
        endif
    endfor
endfor
END

# Each of these selects what ELAN would refuse.
faults=(
    '//TIER[@TIER_ID = preceding-sibling::TIER/@TIER_ID]'
    '//TIER[@PARENT_REF and not(@PARENT_REF = ../TIER/@TIER_ID)]'
    '//TIER[not(@LINGUISTIC_TYPE_REF = ../LINGUISTIC_TYPE/@LINGUISTIC_TYPE_ID)]'
    '//TIME_SLOT[@TIME_VALUE < preceding-sibling::TIME_SLOT[1]/@TIME_VALUE]'
)

# round_trip DB REFERENCE: both files give the reference's words, by the same speakers.
round_trip() {
    local file fault wanted
    wanted=$(values speaker,ref_words export "$1" summary --by speaker --sort speaker)
    for file in out.eaf out.TextGrid; do
        misheard export "$1" transcript -o $file
        expect_equal "$wanted" "$(values speaker,ref_words score $file "$2" --by speaker --sort speaker --lang en 2>log)"
        expect_equal 0 "$(values errors score "$2" $file --lang en 2>log)"
    done
    HOME=$scratch praat_nogui --run list.praat "$scratch/out.TextGrid" >intervals
    for fault in "${faults[@]}"; do expect_equal 0 "$(xmllint --xpath "count($fault)" out.eaf)"; done
    [ -z "${EAF_SCHEMA:-}" ] || xmllint --noout --schema "$EAF_SCHEMA" out.eaf
}

cat >talk.stm <<'END'
talk 1 Ann 1 4 Paint the "blue" door & gate.
talk 1 Bo 3.5 4.5 uh yes
talk 1 Ann 5 9 First the long left side.
talk 1 Ann 6 7 careful
END
printf 'talk 1 %s\n' '1 0.5 paint' '1.5 0.5 the' '2 0.5 new' '2.5 0.3 door' '2.8 0.2 and' '3 0.4 gate' \
    '4 0.5 yes' '5 0.2 first' '5.2 0.2 the' '5.4 0.2 long' '5.6 0.2 left' '5.8 0.2 side' >rough.ctm
mkdir 'my audio' && touch 'my audio/talk.wav'
misheard index talk.db talk.stm rough.ctm --audio 'my audio' --lang en --lm none 2>/dev/null
round_trip talk.db talk.stm
for interval in 'Ann|1|4|Paint the "blue" door & gate.' 'rough output@Bo|3.5|4.5|yes' \
    'rough errors@Ann|2|2.5|blue → new' 'rough errors@Bo|3.5|4|~ uh → ∅' 'overlap 2@Ann|6|7|careful'; do
    grep -qxF "$interval" intervals || die "no '$interval' in: $(cat intervals)"
done
expect_equal "file://$(pwd -P)/my%20audio/talk.wav" "$(xmllint --xpath 'string(//@MEDIA_URL)' out.eaf)"

printf 'recording,text\na,hello\nb,there\n' >untimed.csv
misheard index untimed.db untimed.csv untimed.csv --lm none 2>/dev/null
expect_failure 2 'one recording' export untimed.db transcript -o no.eaf
expect_failure 1 'need times' export untimed.db transcript --recording a -o no.TextGrid
expect_failure 2 'from the table transcript' export talk.db errors -o no.eaf

[ -d "${MISHEARD_CORPORA:-}/data" ] || exit 0
call=$MISHEARD_CORPORA/data/audio/phone-call
misheard index call.db "$call/sample.stm" "sphinx=$call/sample.ctm" --lang en --lm none 2>/dev/null
round_trip call.db "$call/sample.stm"
