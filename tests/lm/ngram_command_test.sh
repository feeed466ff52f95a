#!/bin/bash
# misheard train ngram, and its models in use.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
# shellcheck source=tests/lm/made_up_text.sh
source "$MISHEARD_SOURCE/tests/lm/made_up_text.sh"

made_up_text 1 600 >train.txt
made_up_text 2 50 >test.txt

trigram=$(perplexity ngram train.txt --test test.txt -o first.model)
expect_true "$trigram * 2 < $(perplexity ngram train.txt --order 1 --test test.txt)"
misheard train ngram train.txt -o second.model
cmp first.model second.model

# The model survives conversion both ways, and gzip.
misheard train ngram --from first.model -o first.arpa
gzip first.arpa
misheard train ngram --from first.arpa.gz -o back.model
expect_true "($(perplexity ngram --from back.model --test test.txt) - $trigram) ^ 2 < 1e-6"

misheard train ngram --from ngram --lang zh -o shipped.arpa
grep -q '^ngram 3=' shipped.arpa || die "the pack's trigram was not written"

# vocabulary FILE OPTION...: the words that a model of the file has.
vocabulary() {
    misheard train ngram "$@" --order 1 -o words.arpa
    awk -F '\t' 'NF > 1 && $2 !~ /^</ { print $2 }' words.arpa | sort | paste -sd ' '
}
echo 'Take 20, [cough] TWICE!' >spoken.txt
expect_equal "take twenty twice" "$(vocabulary spoken.txt --lang en)"
expect_equal "take twenty twice" "$(cp words.arpa few.arpa && vocabulary train.txt --words-from few.arpa)"
echo 'so { red { fox / box } / blue { a / b } } sky (a_1)' >choices.trn
expect_equal "fox red sky so" "$(vocabulary choices.trn --lang en)"

# Treebanks get fillers to train on, but not to test on.
for _ in $(seq 400); do
    printf '1\tGuten\t_\tADJ\t_\t_\t_\t_\t_\t_\n2\tTag\t_\tNOUN\t_\t_\t_\t_\t_\t_\n\n'
done >written.conllu
[[ " $(vocabulary written.conllu --lang de) " = *" äh "* ]] || die "no filler was added"
expect_equal 1200 "$(misheard train ngram --from first.model --lang de --test written.conllu |
    awk 'NR == 2 { print $1 }')"

# A model of one's own decides the surprisal.
echo 'babov' >ref.txt
echo 'unheard' >hyp.txt
misheard index own.db ref.txt hyp.txt --lang en --lm first.arpa.gz
expect_true "$(values mean export own.db surprisal | cut -d '|' -f 1) < 0"

head -c 500 first.model >cut.model
expect_failure 1 'cut.model.*truncated' index bad.db ref.txt hyp.txt --lm cut.model
expect_failure 1 'neither an ARPA file' index bad.db ref.txt hyp.txt --lm ref.txt
expect_failure 1 'absent.arpa.*cannot open' train ngram --from absent.arpa --test test.txt
expect_failure 1 'has no gru model' index bad.db ref.txt hyp.txt --lang nl --lm gru
expect_failure 1 'no word occurs 9999 times' train ngram train.txt --min-count 9999 -o m
echo '... !' >silent.txt
expect_failure 1 'no words' train ngram silent.txt -o m
expect_failure 1 'train.txt' train ngram train.txt -o train.txt
expect_failure 2 'give -o' train ngram train.txt
expect_failure 2 'either text' train ngram train.txt --from first.model -o m
expect_failure 2 'order takes a number from 1 to 16' train ngram train.txt --order 0 -o m
expect_failure 2 'with --lang' train ngram written.conllu -o m
[ ! -e m ] || die "a failed run left a model"
