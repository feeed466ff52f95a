#!/bin/bash
# train-language-models.sh MISHEARD TREEBANKS PACKS: trains the shipped trigrams and the GRU.
set -euo pipefail
shopt -s extglob
export LC_ALL=C.UTF-8

misheard=$1
treebanks=$2
packs=$3

# train KIND CODE OPTION...
# ATIS is left out: its flight queries would make "Denver" a commoner word than "think".
train() {
    "$misheard" train "$1" --lang "$2" "${@:3}" -o "$packs/$2/$1.model" \
        "$treebanks/$2"/!(en_atis)-train.conllu.gz
}

for lang in en nl de fr es zh; do
    train ngram $lang --min-count 2 --prune 1
done
train gru en
