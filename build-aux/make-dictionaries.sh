#!/bin/bash
# make-dictionaries.sh TREEBANKS WORDNET PACKS: counts the words of the treebanks, and writes for
# each pack which words it has and of what classes, and for English which splits are accidents.
# src/text/word_classes.h describes the file.
set -euo pipefail
export LC_ALL=C.UTF-8

treebanks=$1
wordnet=$2
packs=$3

# Prints each word of up to 14 letters in lower case, with its tag. A noun in capitals gets the tag
# INITIALS.
tagged_words() {
    zcat "$treebanks/$1"/*-train.conllu.gz | cut -s -f 2,4 |
        sed -nE 's/^([[:upper:]]{2,6})\t(NOUN|PROPN)$/\1\tINITIALS/
                 s/^([[:alpha:]]{1,14})\t/\L\1\E\t/p'
}

# A word is of a class if a fifth of its uses are. It is a function word if half are, and frequent
# adverbs and contractions (du, zum), which have no tag, count as such.
# Rare short strings are mostly slips.
classify() {
    awk -F '\t' '
        $2 ~ /^(X|SYM|PUNCT)$/ { next }
        { total[$1]++ }
        $2 ~ /^(ADP|AUX|CCONJ|SCONJ|DET|PRON|PART|INTJ|_)$/ { uses[$1, "f"]++ }
        $2 == "NOUN" { uses[$1, "n"]++ }
        $2 == "VERB" { uses[$1, "v"]++ }
        $2 == "ADJ" || $2 == "ADV" { uses[$1, "a"]++ }
        $2 == "ADV" { adverb[$1]++ }
        $2 == "PROPN" { uses[$1, "p"]++ }
        $2 == "NUM" { uses[$1, "m"]++ }
        $2 == "INITIALS" { uses[$1, "i"]++ }
        END {
            count = split("n v a p m", letters, " ")
            for (word in total) {
                closed = uses[word, "f"] + (adverb[word] >= 40 ? adverb[word] : 0)
                classes = 2 * closed >= total[word] && total[word] > 2 ? "f" : ""
                for (i = 1; i <= count; i++)
                    if (5 * uses[word, letters[i]] >= total[word])
                        classes = classes letters[i]
                if (uses[word, "i"] > 2 || 5 * uses[word, "i"] >= total[word])
                    classes = classes "i"
                if (classes != "" && (word !~ /^[a-z][a-z]?[a-z]?$/ || total[word] > 1))
                    print word "\t" classes
            }
        }'
}

for lang in en nl de fr es; do
    {
        tagged_words $lang | classify
        [ $lang != en ] || "$(dirname "$0")/accidental-splits.py" "$wordnet"
    } | LC_ALL=C sort >"$packs/$lang/text/dictionary.txt"
done
