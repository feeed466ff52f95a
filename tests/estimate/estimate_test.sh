#!/bin/bash
# WER estimates: the tables, the command and the trainer.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
# shellcheck source=tests/lm/made_up_text.sh
source "$MISHEARD_SOURCE/tests/lm/made_up_text.sh"

cat >ref.txt <<'END'
u1 please send the report to the office by friday
u2 we will meet again next week
u3 the prices went up in march
u4 thank you
END
cat >a.txt <<'END'
u1 please send the report to the office by friday
u2 wheel meat a game necks weak
u3 the prices went up in much
u4
END
sed 's/report/support/' ref.txt >b.txt
sed '/^u3/d' ref.txt >c.txt
misheard index t.db ref.txt a.txt b.txt c.txt --lang en

# The worst come first, and output that is missing is no row.
expect_equal 'u3|u1' "$(values utterance export t.db estimates --system a | cut -d '|' -f 3-)"
expect_equal 'u1 0 2|u2 1 2|u3 0.16666666666666666 1|u4 1 2' \
    "$(values utterance,wer,peers export t.db estimates --system a --sort utterance)"
expect_equal 'u1|u2|u4' "$(values utterance export t.db estimates --system c --sort utterance)"
expect_equal '0|0|0' "$(values peers export t.db estimates --system c --alone)"

# estimates ARGUMENT...: the rows that must not depend on any reference.
estimates() {
    misheard "$@" --columns system,utterance,estimate,peers,hyp | sort
}
sed 's/ .*/ some other words 20 thank-you/' ref.txt >other.txt
misheard index other.db other.txt a.txt b.txt c.txt --lang en --normalize hub5
expect_equal "$(estimates export t.db estimates)" "$(estimates export other.db estimates)"
expect_equal "$(estimates export t.db estimates --alone --system a,b)" \
    "$(estimates estimate a.txt b.txt --lang en --alone)"
expect_equal "$(estimates export t.db estimates --system a)" \
    "$(estimates estimate a.txt b.txt c.txt --lang en | grep -Ev '^[bc]')"
expect_equal 11 "$(misheard estimate c.txt a.txt b.txt --lang none | tail -n +2 | wc -l)"
expect_equal 8 "$(misheard estimate a.txt second=b.txt | tail -n +2 | wc -l)"
expect_equal "$(estimates export t.db estimates | grep '^a.u2')" \
    "$(estimates export t.db estimates --word week --op S | grep '^a')"

# A stuck decoder is certainly wrong, and a stutter is not.
{
    echo "u1 we will meet again$(printf ' thank you%.0s' 1 2 3 4 5 6 7)"
    echo 'u2 no no no no we will meet again next week'
} >stuck.txt
expect_equal 'u1 1' "$(values utterance,estimate estimate stuck.txt --lang en --limit 1)"
expect_true "$(values estimate estimate stuck.txt --lang en --rows 2) < 0.6"

# Namesakes stay apart, and so do more systems than are compared.
for i in 0 1 2 3 4 5 6 7 8 9; do
    mkdir "run$i"
    sed "$((i % 4 + 1))d" ref.txt >"run$i/out.txt"
done
for option in --alone --lang=en; do
    misheard estimate run?/out.txt $option --columns system >systems.tsv
    expect_equal '10 3' "$(tail -n +2 systems.tsv | sort | uniq -c | awk '{ print $1 }' | uniq -c | xargs)"
done

# A manifest's reference is not read, and unsegmented output is cut at the others' sentences.
echo '{"audio_filepath": "x", "text": "secret", "pred_text": "heard"}' >m.jsonl
expect_equal heard "$(values hyp estimate m.jsonl)"
printf 'The sky is blue today.\nWe sat in the garden.\n' >one.txt
printf 'the sky is blue today\nwe sat\ninn a guard an\n' >two.txt
expect_equal 'We sat in the garden.' \
    "$(misheard estimate one.txt two.txt --lang en --columns system,hyp | grep -m 1 ^one | cut -f 2)"

# Someone else's predictions.
printf 'utterance,guess,age,room\nu1,0,30,x\nu2,0.5,41,y\nu4,1,52,z\n' >guess.csv
misheard index guess.db ref.txt a.txt --lang en --meta guess.csv
expect_equal 'estimate 4|constant 4|guess 3' "$(values estimator,n export guess.db estimators)"
read -r mse lcc srcc <<<"$(values mse,lcc,srcc export guess.db estimators --rows 3)"
expect_true "($mse - 1 / 12) ^ 2 + ($lcc - sqrt(0.75)) ^ 2 + ($srcc - sqrt(0.75)) ^ 2 < 1e-20"
expect_equal 'estimate|constant|age' "$(values estimator export guess.db estimators --predictions age)"
expect_failure 1 '“room” of utterance u1 is “x”' export guess.db estimators --predictions room
expect_failure 1 'no attribute “wer”.*guess' export guess.db estimators --predictions wer
expect_equal 'estimate 11|alone 11|constant 11' "$(values estimator,n export t.db estimators --pool)"

# A fitted model learns what no default knows: here, that short output is right.
made_up_text 1 300 | awk '{ print "u" NR, $0 }' >said.txt
awk 'NF > 7 { for (i = 2; i <= NF; i++) $i = $i "s" } 1' said.txt >long.txt
cp long.txt same.txt
misheard index fit.db said.txt long.txt same.txt --lang none
misheard train estimator fit.db -o fit.model
expect_true "$(values lcc export fit.db estimators --estimator fit.model --rows 1) > 0.95"
expect_true "$(values estimate estimate long.txt --lang none --estimator fit.model --limit 1) > 0.9"

head -c 900 fit.model >cut.model
expect_failure 1 'cut.model.*truncated' export t.db estimates --estimator cut.model
expect_failure 1 'not a model' estimate a.txt --estimator b.txt
expect_failure 1 'fit.model' estimate a.txt --estimator fit.model -o fit.model --format tsv
expect_failure 1 'too few scored utterances' train estimator t.db -o small.model
expect_failure 1 'fit.db' train estimator fit.db -o fit.db
expect_failure 2 'give -o' train estimator fit.db
expect_failure 2 'does not take --by' estimate a.txt --by speaker
