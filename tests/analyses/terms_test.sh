#!/usr/bin/env bash
# Key terms, from lists and from the tags of Rev's NLP files.
source "$MISHEARD_SOURCE/tests/support/support.sh"

cat >ref.txt <<'END'
a-1 Take Aspirin for the chest pain.
a-2 The chest pain came back with 25 mg.
a-3 No pain, and no aspirin today.
a-4 Nothing else to say.
END
cat >hyp.txt <<'END'
a-1 take aspirin for the chest uh pain
a-2 the chest pain came back with twenty five mg
a-3 no and no a spring today
a-4 nothing else to say ibuprofen
END
printf '%s\n' $'aspirin\tdrug' $'Ibuprofen\tDrug' $'chest pain\tsymptom' $'pain\tsymptom' $'25\tdose' \
    $'unicorn\tdrug' $'ASPIRIN\tdrug' >terms.tsv
misheard index talk.db ref.txt hyp.txt --lang en
counts=term_class,ref_words,sub,del,ins,ref_count,hyp_count,hits
by_class='dose 2 0 0 0 1 1 1|drug 2 1 0 1 2 2 1|symptom 5 0 1 1 3 1 1'
expect_equal "$by_class" "$(values $counts export talk.db terms --terms terms.tsv)"
expect_equal "$by_class" "$(values $counts score ref.txt hyp.txt --lang en --table terms --terms <(cat terms.tsv))"
expect_equal '0.4 1 0.3333333333333333 0.5' \
    "$(values wer,precision,recall,f export talk.db terms --terms terms.tsv --where term_class=symptom)"
expect_equal '25 1 1|aspirin 2 1|chest pain 2 1|Ibuprofen 0 0|pain 1 0' \
    "$(values term,ref_count,hits export talk.db terms --terms terms.tsv --by term)"
expect_equal 'missed chest uh pain|missed |missed spring|false ibuprofen' \
    "$(values term_outcome,hyp export talk.db mentions --terms terms.tsv --where term_outcome=missed,false)"
expect_equal '9 4' "$(values ref_words,errors export talk.db summary --terms terms.tsv)"

# The same list as people and spreadsheets save it.
{ printf '\xef\xbb\xbfOur terms\r\n\r\nTerm\tClass\r\n' && sed 's/$/\r/' terms.tsv; } >titled.txt
tr '\t' ';' <terms.tsv >semicolons.txt
sed 's/\t/,/' terms.tsv >commas.txt
{ echo 'category,keyword' && awk -F'\t' '{ print $2 ",\"" $1 "\"" }' terms.tsv; } >swapped.csv
for list in titled.txt semicolons.txt commas.txt swapped.csv; do
    expect_equal "$by_class" "$(values $counts export talk.db terms --terms $list)"
done
printf '%s\n' 'No pain, and' 'back, with' >a,b.txt
expect_equal 'back, with term|No pain, and term' "$(values term,term_class export talk.db terms --terms a,b.txt --by term)"
printf 'aspirin\tcheap\n' >more.tsv
expect_equal 'drug+cheap' "$(values term_class export talk.db terms --terms terms.tsv --terms more.tsv --where term=aspirin)"

awk -F'\t' -v OFS='\t' '{ print $2, $1 }' terms.tsv >swapped.tsv
expect_failure 1 'classes seem to come first' export talk.db terms --terms swapped.tsv
echo unicorn >absent.txt
expect_equal '' "$(values term_class export talk.db terms --terms absent.txt)"
echo >empty.txt
expect_failure 1 'empty.txt: .*no term' export talk.db terms --terms empty.txt
expect_failure 1 nowhere.txt export talk.db errors --terms nowhere.txt
{ echo pain && seq -f 'w%g' 300 | paste -sd' '; } >long.txt
expect_failure 1 'long.txt:2: .*at most' export talk.db terms --terms long.txt

# A list is normalised as the corpus was.
echo ASPIRIN >capitals.txt
expect_equal '' "$(values hits score ref.txt hyp.txt --normalize none --table terms --terms capitals.txt)"
printf '%s\n' ';; equal words' 'asa => aspirin' >equal.glm
echo ASA >short.txt
misheard index equal.db ref.txt hyp.txt --lang en --equivalents equal.glm
expect_equal '2 1' "$(values ref_count,hits export equal.db terms --terms short.txt)"
expect_equal '2 1' "$(values ref_count,hits score ref.txt hyp.txt --lang en --equivalents equal.glm --table terms --terms short.txt)"

# A term may run on into the next utterance of a turn, and is counted once.
printf '%s\n' 'r A ann 0 1 my chest' 'r A ann 1 2 pain is bad' 'r A ann 2 3 my chest' 'r A ann 3 4 pain again' >cut.stm
sed '4s/pain/pane/' cut.stm >heard.stm
expect_equal 'symptom 4 1 0 0 2 1 1' "$(values $counts score cut.stm heard.stm --lang en --table terms --terms terms.tsv)"

cat >call.nlp <<'END'
token|speaker|ts|endTs|punctuation|case|tags|wer_tags
In|0||||UC|[]|[]
2020|0|||.|CA|['0:YEAR']|['0']
We|0||||UC|[]|[]
paid|0||||LC|[]|[]
forty|0||||LC|['1:MONEY']|['1']
dollars|0|||,|LC|['1:MONEY']|['1']
nine|0||||LC|['2:MONEY']|['2']
cents|0|||.|LC|['2:MONEY']|['2']
Five|1||||UC|['3:CARDINAL']|['3']
times|1|||?|LC|[]|[]
END
echo 'in twenty twenty we paid fourteen dollars nine cents times' >call.txt
tagged='CARDINAL 1 0 1 0 1  0|MONEY 4 1 0 0 2  1|YEAR 2 0 0 0 1  1'
expect_equal "$tagged" "$(values $counts score call.nlp call.txt --lang en --table terms)"
misheard index call.db call.nlp call.txt --lang en --corpus call
misheard rescore call.db --costs nist
misheard merge both.db talk.db call.db
expect_equal "$tagged" "$(values $counts export both.db terms)"
misheard rescore both.db --corpus call --normalize basic
expect_equal 'five|forty dollars|2020' "$(values term export both.db mentions --where term_outcome=missed --sort term_class)"
printf '%s\n' ';; alternatives' 'we => { we / oh we }' >choice.glm
expect_equal "$tagged" "$(values $counts score call.nlp call.txt --lang en --equivalents choice.glm --table terms)"
