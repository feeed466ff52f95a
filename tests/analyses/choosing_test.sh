#!/usr/bin/env bash
# The tables ranking and changes, the gate, and the length of runs.
source "$MISHEARD_SOURCE/tests/support/support.sh"

# speak FILE TEXT...: twelve recordings, which take the texts in turn.
speak() {
    local file=$1 texts=("${@:2}") i
    for i in {1..12}; do
        echo "call$i-1 ${texts[(i - 1) % ${#texts[@]}]}"
    done >"$file"
}
plain=(--lang en --normalize basic --pair id)

speak ref.txt 'uh the cat sat on the mat'
speak good.txt 'uh the cat sat on the mat' 'uh the cat sat on the hat'
speak twin.txt 'uh the cat sat on the hat' 'uh the cat sat on the mat'
speak bad.txt 'the bat sat on a mat' 'the bat sat on a hat now'
misheard index all.db ref.txt bad.txt good.txt twin.txt "${plain[@]}"
expect_equal '1 good twin|1 twin good|3 bad ' "$(values rank,system,tied_with export all.db ranking)"
expect_equal "$(values system,wer,wer_low,wer_high export all.db summary --sort wer)" \
    "$(values system,wer,wer_low,wer_high export all.db ranking)"
expect_equal '1 good twin,bad' "$(values rank,system,tied_with export all.db ranking --recording call1 --limit 1)"
expect_failure 2 'compares systems' export all.db ranking --by system

# One very bad recording costs a system its rank, though it wins everywhere else.
speak steady.txt 'uh the cat sat on the hat'
sed '1s/$/ la la la la la la la la la la la la la la la/' ref.txt >erratic.txt
for call in {13..24}; do
    echo "call$call-1 so" | tee -a erratic.txt >>more-ref.txt
    echo "call$call-1 no" >>steady.txt
done
cat ref.txt >>more-ref.txt
sed -i '1s/la.*/& &/' erratic.txt
expect_equal '1 steady  erratic|2 erratic  ' \
    "$(values rank,system,tied_with,beaten_by score more-ref.txt steady.txt erratic.txt "${plain[@]}" --table ranking)"

# Ties are those of the default test, also where systems lack different utterances.
awk 'BEGIN { srand(5)
    for (u = 0; u < 90; u++) {
        id = "call" int(u / 3) "-" u; print id, "a b c d e f g h" >"many-ref.txt"
        for (s = 1; s <= 6; s++) {
            line = id
            for (w = 1; w <= 8; w++) line = line " " (rand() < 0.1 + s / 30 ? "x" : substr("abcdefgh", w, 1))
            if (rand() > 0.1) print line >("many" s ".txt")
        }
    } }'
misheard index many.db many-ref.txt many[1-6].txt "${plain[@]}"
misheard export many.db tests --test wilcoxon --measure errors --columns a,b,p_adjusted |
    awk 'NR > 1 && $3 >= 0.05 { print $1, $2; print $2, $1 }' | sort >tested
misheard export many.db ranking --columns system,tied_with |
    awk 'NR > 1 { n = split($2, tied, ","); for (i = 1; i <= n; i++) print $1, tied[i] }' | sort >tied
cmp tested tied
(($(wc -l <tied) > 0 && $(wc -l <tied) < 30)) || die "all or no systems are tied"

# An insertion that both make is no change, and nor is one wrong word for another.
speak old.txt 'well uh the bat sat on the hat'
speak new.txt 'well uh the cat sat on on the rat'
expect_equal 'all 12 12|function 0 12' \
    "$(values category,fixed,broken score ref.txt old.txt new.txt "${plain[@]}" --table changes --limit 2)"
expect_equal 'all 0 0 0 0 0 1 no' "$(values category,fixed,broken,difference,difference_low,difference_high,p,worse \
    score ref.txt a=old.txt b=old.txt "${plain[@]}" --table changes --fail-if-worse --limit 1)"
expect_equal 'bad good|bad twin' "$(values old,new export all.db changes | tr '|' '\n' | uniq | paste -sd '|')"

gate=(export all.db changes --fail-if-worse)
expect_failure 3 'bad is worse than good by 50.00 points' "${gate[@]}" --versus good,bad
grep -qw all failure.out || die "the table was not written"
expect_failure 3 worse "${gate[@]}" --versus good,bad --columns fixed --limit 0 --margin 40
misheard "${gate[@]}" --versus good,bad --margin 50 >/dev/null
misheard "${gate[@]}" --versus bad,good >/dev/null
misheard "${gate[@]}" --versus good,twin >/dev/null
misheard export all.db changes --versus good,bad >/dev/null
expect_failure 2 'OLD,NEW' "${gate[@]}"
expect_failure 2 'from 0 to 100' "${gate[@]}" --versus good,bad --margin 1%
expect_failure 2 'does not take' export all.db summary --fail-if-worse
expect_failure 1 'nothing to compare' "${gate[@]}" --system good
# Too few recordings are no reason to pass, unless the new system has no more errors.
expect_failure 1 'too few' "${gate[@]}" --versus good,bad --recording call1,call2
misheard "${gate[@]}" --versus bad,good --recording call1,call2 >/dev/null
# Nor is missing output, or a rise that is the same everywhere.
head -3 ref.txt >crashed.txt
expect_failure 3 worse score ref.txt good.txt crashed.txt "${plain[@]}" --table changes --fail-if-worse
expect_failure 3 worse score ref.txt same=ref.txt old.txt "${plain[@]}" --table changes --fail-if-worse

speak loop.txt 'the cat sat on the mat thank you thank you'
expect_equal '4 thank you thank you' \
    "$(values length,hyp score ref.txt loop.txt "${plain[@]}" --table runs --sort=-length --limit 1)"
