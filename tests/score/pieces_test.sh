#!/usr/bin/env bash
# Which deletions were merged and which were lost, by spelling and by word times.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"

# expect_pieces REF HYP PIECES: the pieces of several pairs, as "shape ref hyp".
expect_pieces() {
    echo "$1" >ref.txt
    echo "$2" >hyp.txt
    expect_equal "$3" "$(values shape,ref,hyp score ref.txt hyp.txt --lang en --normalize basic \
        --table pieces 2>notes)"
}

expect_pieces 'it is kind of blue' 'it is kinda blue' 'merged kind of kinda'
expect_pieces 'we are gonna leave' 'we are going to leave' 'split gonna going to'
expect_pieces 'take para set a mole now' 'take paracetamol now' 'merged para set a mole paracetamol'
expect_pieces 'it is a nice day' 'it is an ice day' 'regrouped a nice an ice'
# A filler beside a misheard word is lost, two misheard words are two pieces, and so on.
expect_pieces 'the um kittens slept' 'the mittens slept' ''
expect_pieces 'the red kittens slept' 'the bed mittens slept' ''
expect_pieces 'the tiny kittens slept' 'the mittens slept' ''
expect_pieces 'the kittens slept' 'the mittens probably slept' ''
expect_pieces 'it is kind of blue' 'it is blue' ''

echo 'u1 um it is kind of blue and we are gonna leave' >ref.txt
echo 'u1 it is kinda blue and we are going to leave' >hyp.txt
misheard index test.db ref.txt hyp.txt --lang en --ref-format kaldi --hyp-format kaldi 2>notes
expect_equal '2 2 1' "$(values sub,del,ins export test.db summary)"
expect_equal '1|2|3|4|4|5|6|7|8|9|9|10' "$(values piece export test.db alignment)"
expect_equal 'gonna going to 1 split|kind of kinda 1 merged' \
    "$(values ref,hyp,count,shape export test.db confusions)"
expect_equal 'kind of kinda' "$(values ref,hyp export test.db confusions --word of)"
expect_equal um "$(values ref export test.db errors --op D --where joined=no)"
expect_equal '1 1 1 1|0 0 0 0|1 0 0 0' "$(values del,merged,ins,split export test.db categories)"

# timed WORD:START:END...: a CTM file.
timed() {
    local word text start end
    for word; do
        IFS=: read -r text start end <<<"$word"
        echo "call 1 $start $((end - start)) $text"
    done
}

# With times on both sides they decide, against the spelling too.
by_times() {
    values ref,hyp score ref.ctm hyp.ctm --lang en --pair whole --table pieces 2>notes
}
timed it:0:1 is:1:2 kind:2:3 of:3:4 blue:4:5 >ref.ctm
timed it:0:1 is:1:2 kinda:2:3 blue:4:5 >hyp.ctm
expect_equal '' "$(by_times)"
timed the:0:1 tiny:1:2 kittens:2:3 slept:3:4 >ref.ctm
timed the:0:1 mittens:1:3 slept:3:4 >hyp.ctm
expect_equal 'tiny kittens mittens' "$(by_times)"
