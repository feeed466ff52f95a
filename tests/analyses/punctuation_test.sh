#!/usr/bin/env bash
# The table punctuation, and the keys behind it.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

# marks REF HYP OPTION...: each mark with its counts in the reference, the hypothesis and both.
marks() {
    echo "u1 $1" >ref.txt
    echo "u1 $2" >hyp.txt
    values mark,ref_count,hyp_count,correct score ref.txt hyp.txt --ref-format kaldi --hyp-format kaldi \
        --lang en --table punctuation "${@:3}" 2>/dev/null
}

for profile in none basic standard whisper; do
    expect_equal 'comma 2 1 1|period 1 3 1|question 1 0 0|capitals 3 3 2' \
        "$(marks 'Well, is it Anna? Yes, it is.' 'Well, is it anna. Yes. It is.' --normalize $profile)"
done
# Points in numbers, short forms and events are no marks.
expect_equal 'period 1 1 1|capitals 4 4 4' \
    "$(marks 'Mr. J. Lee paid 1,250.50 at 10:30 [laughs, coughs] in the U.S. today.' \
        'Mr J Lee paid 1,250.50 at 10:30 in the US today.')"
# A mark goes with the last word of a number or compound, however either side writes it.
expect_equal 'comma 1 1 1|period 1 1 1' \
    "$(marks 'it cost twenty five dollars, for health care.' "it cost \$25, for healthcare.")"
expect_equal 'comma 1 1 1|period 1 1 1' \
    "$(marks "it cost \$25, for healthcare." 'it cost twenty five dollars, for health care.')"
expect_equal 'comma 1 1 1|capitals 1 1 1' "$(marks 'well, Health care' 'well, Healthcare')"
expect_equal 'ellipsis 1 1 1|question 1 1 1' "$(marks 'so... "really?!"' 'so… really ?')"
# A word that is lost takes its mark along.
expect_equal 'period 1 1 1' "$(marks 'we uh, left.' 'we left.')"
expect_equal 'comma 1 1 1|period 1 0 0' "$(marks '你好，我们走吧。' '你好,我们走吧' --lang zh)"

marks 'Well, is it Anna? Yes, it is.' 'Well, is it anna. Yes. It is.' >/dev/null
misheard index marks.db ref.txt hyp.txt --lang en 2>/dev/null
expect_equal '0.333 1.000 0.500' \
    "$(values mark,precision,recall,f export marks.db punctuation 2>/dev/null | tr '|' '\n' |
        awk '$1 == "period" { printf "%.3f %.3f %.3f", $2, $3, $4 }')"
expect_equal anna "$(values ref export marks.db alignment --where ref_mark=question --where hyp_mark=period)"
