#!/usr/bin/env bash
# index --scores, and the tables blame and verdicts.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"

cat >scores.csv <<'END'
utterance,speaker,ref_acoustic,ref_total,hyp_acoustic,hyp_total,ref_aligned,ref,hyp
u1,a,-10,-20,-12,-21,1,turn the lamp on,turn the lamb on
u2,a,-12,-22,-10,-21,1,open the door,open a door
u3,a,-10,-22,-12,-21,1,close the blinds,close the lines
u4,a,-10,-20,-10,-20,1,play some music,play some music
u5,b,NA,NA,-12,-21,1,call the office,all the office
u6,b,0,0,-12,-21,0,stop the timer,stop the time
u7,b,-10,-20,-12,-21,1,dim the light,in the light
END
index() { misheard index "$@" --replace --lang en --lm none --corpus c 2>index.err; }
index two.db scores.csv --scores scores.csv
grep -q 'scores.csv:6: a score is missing.*2 rows' index.err || die "$(cat index.err)"
expect_equal 'a 4 3 1 1 1 0 |b 3 3 1 0 0 2 ' \
    "$(values speaker,utterances,wrong,search,acoustic,language,unscored,b_ame export two.db blame)"
expect_equal '6 0.3333333333333333' "$(values wrong,search_share export two.db blame --by corpus)"
expect_equal 'u1 2 1|u7 2 1' \
    "$(values utterance,acoustic_margin,total_margin export two.db verdicts --cause search)"
expect_equal 'u3 language|u4 ' "$(values utterance,cause export two.db verdicts --all --rows 3,4)"
expect_equal 'a 1 1' "$(values speaker,wrong,search export two.db blame --word lamp)"
misheard export two.db blame --format svg | grep -q unscored || die "no chart"

# Two systems, of which one has the six conditions.
printf 'u1 turn the lamp on\nu2 open the door\nu3 close the blinds\n' >ref.txt
printf 'u1 turn the lamb on\nu2 open a door\nu3 close the lines\n' | tee x.txt >y.txt
{
    echo "system,utt$(printf ',ref_%s' cep wav fss sdc ran sec)$(printf ',hyp_%s' cep wav fss sdc ran sec)"
    echo x,u1,-1,1,1,1,1,1,0,0,0,0,0,0
    echo x,U2.wav,1,1,-1,1,1,1,0,0,0,0,0,0
    echo x,u9,1,1,1,1,1,1,0,0,0,0,0,0
} >six.csv
index six.db ref.txt x.txt y.txt --scores six.csv
grep -q 'six.csv:4: this utterance is not' index.err || die "$(cat index.err)"
expect_equal 'a_ame,a_sse,b_ame|a_ase,b_ase|unscored' "$(values cause export six.db verdicts)"
expect_equal 'x 3  1 1 0' "$(values system,wrong,search,unscored,a_sse,b_sse export six.db blame 2>note)"
grep -q 'no decoder scores.*: y' note || die "$(cat note)"

refuse() {
    local pattern=$1 rows=$2
    shift 2
    printf '%b\n' "$rows" >bad.csv
    expect_failure 1 "$pattern" index bad.db ref.txt x.txt "$@" --scores bad.csv
}
header=utt,ref_acoustic,ref_total,hyp_acoustic,hyp_total
refuse 'bad.csv:3:.*low' "$header\nu1,-1,-2,-1,-2\nu2,low,-2,-1,-2"
refuse 'bad.csv:3: line 2 has other scores' "$header\nu1,-1,-2,-1,-2\nu1,-1,-3,-1,-2"
refuse 'hyp_total' 'utt,ref_acoustic,ref_total,hyp_acoustic\nu1,-1,-2,-1'
refuse 'needs the columns' 'utt,score\nu1,-1'
refuse 'bad.csv:2:.*thousands' "$header\nu1,-987,-1.200,-1.020,-1.300"
refuse 'negate' "$header\nu1,10,20,12,21"
refuse 'check the ids' "$header\nv1,-1,-2,-1,-2"
refuse 'several systems' "$header\nu1,-1,-2,-1,-2" y.txt
refuse 'NAME among: wide, narrow' "setting,$header\nwide,u1,-1,-2,-1,-2\nnarrow,u1,-1,-2,-1,-2"
