#!/usr/bin/env bash
# Adds a language from a treebank, as docs/languages.md describes.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

# treebank NOUN_TAG STEM...: an invented language in which only the word before tells noun from verb.
treebank() {
    local tag=$1 stem
    shift
    for stem in "$@"; do
        printf '%s\t%s\t_\t%s\t_\t_\t_\t_\t_\t_\n' 1 Ko DET 2 "$stem" "$tag" 3 "${stem}ik" ADJ 4 . PUNCT
        echo
        printf '%s\t%s\t_\t%s\t_\t_\t_\t_\t_\t_\n' 1 Zu PRON 2 "$stem" VERB 3 "${stem}om" ADV
        echo
    done
}
treebank NOUN {b,d,f,g,l,m,n,p}{a,e,i,o,u}{lat,run} | gzip >main.conllu.gz
treebank PROPN {r,s,t,v,w}{a,e,i,o,u}{lat,run} >extra.conllu
treebank NOUN hapil jomer kivas >dev.conllu

pack=$XDG_DATA_HOME/misheard/lang/xx
mkdir -p "$pack"
echo ööm >"$pack/hesitation.txt"
train=(train tagger main.conllu.gz --extra extra.conllu --lang xx)
misheard "${train[@]}" -o "$pack/tagger.model" --common-words "$pack/common.txt" \
    --evaluate dev.conllu >accuracy.tsv
expect_equal $'dev.conllu\t18\t18\t1.000000' "$(tail -n 1 accuracy.tsv)"
misheard train tagger --lang xx --evaluate dev.conllu | cmp - accuracy.tsv
misheard "${train[@]}" -o again.model
cmp again.model "$pack/tagger.model"
misheard train tagger --model again.model --evaluate dev.conllu | cmp - accuracy.tsv

echo 'ko ööm zabel zu zabel' >ref.txt
echo 'ko zabel zu zabel' >hyp.txt
misheard index a.db ref.txt hyp.txt
expect_equal xx "$(values lang export a.db summary)"
expect_equal 'DET function|INTJ conversational|NOUN content|PRON function|VERB content' \
    "$(values ref_pos,ref_category export a.db alignment)"

expect_failure 2 'with -o' train tagger dev.conllu
expect_failure 2 'treebanks to train on' train tagger -o x.model
expect_failure 2 'lang or --model' train tagger --evaluate dev.conllu
expect_failure 2 'give no treebanks' train tagger dev.conllu -o x.model --model again.model
expect_failure 2 'different files' train tagger dev.conllu -o x.model --common-words x.model
expect_failure 1 'ref.txt:1: .*ten fields' train tagger ref.txt -o x.model
treebank NOUN hapil | sed -E 's/\t[A-Z]{3,}\t/\t_\t/' >untagged.conllu
expect_failure 1 'no tagged words' train tagger untagged.conllu -o x.model
expect_failure 1 'no tagged words' train tagger --lang xx --evaluate untagged.conllu
[ ! -e x.model ] || die "a failed run left a model"
cp dev.conllu kept.conllu
if misheard train tagger dev.conllu -o ./dev.conllu 2>/dev/null; then die "wrote over its input"; fi
cmp dev.conllu kept.conllu

truncate -s -1 "$pack/tagger.model"
expect_failure 1 'tagger.model: .*truncated or altered' index b.db ref.txt hyp.txt
