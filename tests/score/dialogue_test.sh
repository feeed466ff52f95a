#!/usr/bin/env bash
# Backchannels and answers follow from the conversation, not from how it was cut into lines.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

# responses SIDE REF HYP [OPTION...]: the backchannels and answers of one side, as word/b or word/a.
responses() {
    rm -f talk.db
    misheard index talk.db "${@:2}" --lang "${lang:-en}" --lm none 2>index.err
    misheard export talk.db alignment --format tsv --columns "$1,$1_phenomenon" |
        awk -F '\t' '$2 ~ /^(backchannel|answer)$/ { print $1 "/" substr($2, 1, 1) }' | paste -sd ' '
}

# said LINE...: the same for lines of the form "speaker|text".
said() {
    printf '%s\n' 'speaker|text' "$@" | tr '|' '\t' >said.tsv
    responses ref said.tsv said.tsv
}

# One conversation as sentences, as turns, as one text, and without punctuation.
wanted='yes/a okay/b no/a mm-hmm/b oh/b huh/b'
expect_equal "$wanted" "$(said 'A|Do you have a cat?' 'B|Yes.' 'B|She is grey.' 'A|Okay.' \
    'A|Is she old?' 'B|No, cats like her live long.' 'A|Mm-hmm.' 'B|She bit the vet.' 'A|Oh.' \
    'B|He bit back.' 'A|Huh.')"
turns=('A|Do you have a cat?' 'B|Yes. She is grey.' 'A|Okay. Is she old?'
    'B|No, cats like her live long.' 'A|Mm-hmm.' 'B|She bit the vet.' 'A|Oh.' 'B|He bit back.' 'A|Huh.')
expect_equal "$wanted" "$(said "${turns[@]}")"
echo "${turns[@]#*|}" >text.txt
expect_equal "$wanted" "$(responses ref text.txt text.txt)"
expect_equal "$wanted" "$(responses ref text.txt text.txt --normalize case | tr -d '.,')"
turns[3]='B|no she is young'
expect_equal "$wanted" "$(said "${turns[@]//[.,?]/}")"

# What is no answer, and what is no backchannel.
expect_equal '' "$(said 'A|Did I lock it?' 'A|No.')"
expect_equal '' "$(said 'A|Did it hurt?' 'B|No pain at all.')"
expect_equal 'yeah/b' "$(said 'A|Did it hurt?' 'B|It stung.' 'A|Yeah.')"
expect_equal 'yeah/b' "$(said 'A|How would that work?' 'B|Yeah.')"
expect_equal 'yeah/b' "$(said 'A|It was cold.' 'A|You know?' 'B|Yeah.')"
expect_equal 'yeah/b' "$(said 'A|The thing is you never know.' 'B|Yeah.')"
expect_equal '' "$(said 'A|It was cold.' 'B|Huh?' 'A|It was, um, yeah, yeah, cold.')"
expect_equal 'yes/a yeah/b' "$(said 'A|Is it on?' 'B|Yes.' 'C|Yeah.')"

# Tags ask, fillers do not get in the way, and an abbreviation ends no sentence.
expect_equal 'right/a' "$(said 'A|It was in May.' 'A|Right?' 'B|Right.')"
expect_equal 'yeah/a' "$(said 'A|it was in may last year' 'A|right' 'B|yeah')"
expect_equal 'yes/a' "$(said 'A|Does it hurt? Or, uh' 'B|Um.' 'B|Oh yes.')"
expect_equal 'no/a' "$(said 'A|Have you seen Dr. Moss about it.' 'B|No.')"

# Without punctuation, a firm word answers a statement about the listener, and a continuer does not.
expect_equal 'no/a' "$(said 'A|you never had a cat' 'B|no')"
expect_equal 'yeah/b' "$(said 'A|you never had a cat' 'B|yeah')"
expect_equal '' "$(said 'A|You never had a cat.' 'B|No.')"
expect_equal '' "$(said 'A|we never had a cat' 'B|no')"
expect_equal 'non/a' "$(lang=fr said 'A|tu viens demain' 'B|non')"
expect_equal 'mm-hmm/b yeah/a' "$(said 'A|it was in may last year' 'B|mm-hmm' 'A|right' 'B|yeah')"
# One speaker's lines do not show whose talk came just before.
expect_equal 'right/b' "$(said 'A|it was in may last year' 'A|right')"

expect_equal 'nee/a ja/b' "$(lang='nl' said 'A|heb je een kat' 'B|nee' 'B|ik heb een hond' 'A|ja')"
expect_equal 'doch/a genau/b' "$(lang=de said 'A|Kommst du nicht?' 'B|Doch.' 'A|Um acht.' 'B|Genau.')"
expect_equal 'non/a' "$(lang=fr said "A|est-ce que tu viens" 'B|non')"
expect_equal 'sí/a vale/b' "$(lang=es said 'A|¿Vienes?' 'B|Sí.' 'A|Vale.')"
expect_equal '没/a 有/a 嗯/b' "$(lang=zh said 'A|你有猫吗' 'B|没有' 'A|嗯')"

# With times, the question is what was said just before, even inside a longer line.
cat >timed.stm <<'END'
call 1 A 0 12 Do you sleep well? That is good to hear, since most people here do not. Any pain?
call 1 B 3 3.5 Yeah.
call 1 B 9 9.5 Yeah.
call 1 B 12.5 13 No.
call 1 A 20 21 Is that all?
call 1 B 60 61 Yeah.
END
expect_equal 'yeah/a yeah/b no/a yeah/b' "$(responses ref timed.stm timed.stm)"

printf 'speaker,start,text\nA,0,Is it on?\nB,0,Yes.\nA,6,Good. Is it loud?\nB,30,No.\n' >starts.csv
expect_equal 'yes/a no/a' "$(responses ref starts.csv starts.csv)"

# A question does not reach into the next recording, nor into the next line of a list sorted by id.
printf 'one 1 A 0 1 Is it on?\ntwo 1 B 1 2 Yeah.\n' >two.stm
expect_equal 'yeah/b' "$(responses ref two.stm two.stm)"
printf 'clip1 Is it on?\nclip2 Yeah.\n' >clips.txt
expect_equal 'yeah/b' "$(responses ref clips.txt clips.txt)"

# Ids put the lines in order if they name the sides of a call, and count on or give times.
by_id() {
    printf '%s\n' "$@" >ids.txt
    responses ref ids.txt ids.txt
}
expect_equal 'yeah/b' "$(by_id 'call7-0001 is it on' 'call7-0002 yeah')"
expect_equal 'right/b yeah/a yeah/b' "$(by_id 'doctor-1 is it on' 'patient-2 yeah' \
    'doctor-3 it is loud in here' 'patient-4 yeah' 'doctor-5 right')"
expect_equal 'yeah/b yeah/a' "$(by_id 'call7-A_000100-000900 it is loud so is it on' \
    'call7-B_000200-000250 yeah' 'call7-B_000950-001000 yeah')"
expect_equal 'yeah/b' "$(by_id 'call7-A-1 is it on' 'call7-A-2 yeah')"
expect_equal 'yeah/b' "$(by_id 'call7-A-1 is it on' 'call8-B-2 yeah')"
printf '%s\n' 'call7_doctor 1 d 0 2 Is it on?' 'call7_doctor 1 d 4 6 It is loud.' \
    'call7_patient 1 p 2 3 Yeah.' 'call7_patient 1 p 6 7 Yeah.' >sides.stm
expect_equal 'yeah/a yeah/b' "$(responses ref sides.stm sides.stm)"
# Sides that count for themselves show no order.
expect_equal 'yeah/b' "$(by_id 'call7-A-1 is it on' 'call7-A-2 it is' 'call7-B-1 well' 'call7-B-2 yeah')"

# A system's wrong word is an answer or a backchannel if it could be one in that place.
printf 'Is it on?\nYes. It is.\nOkay. We start.\nRight.\nIt is late.\n' >ref.txt
printf 'is it on\nyeah it is\nyeah we start\nwrite\nit is mm-hmm late\n' >hyp.txt
expect_equal 'yeah/a yeah/b mm-hmm/b' "$(responses hyp ref.txt hyp.txt)"
grep -q 'cannot be given' index.err && die "a needless warning: $(cat index.err)"

# It is a repair only where it replaces one, or is a slip that the reference leaves out.
printf 'she has uh the flu\nwe went we drove there\nit is a problem\n' >ref.txt
printf 'she has a the flu\nwe want we drove there\nit was it is a problem\n' >hyp.txt
responses hyp ref.txt hyp.txt >/dev/null
expect_equal 'we want it was' "$(misheard export talk.db alignment --format tsv \
    --columns hyp,hyp_phenomenon | awk '$2 == "repair" { print $1 }' | xargs)"

# Running text shows no turns.
for _ in {1..40}; do echo -n 'do you have a cat yes mm-hmm she is grey '; done >running.txt
expect_equal '' "$(responses ref running.txt running.txt)"
grep -q 'backchannel and answer cannot be given' index.err || die "no warning: $(cat index.err)"

# Jobs end anywhere between a question and its answer.
awk 'BEGIN { print "speaker\ttext"
    for (i = 0; i < 4000; i++) print "A\tIs it number " i "?\nB\tUm.\nB\tYeah." }' >long.tsv
for jobs in 1 3; do
    expect_equal '4000 yeah/a' \
        "$(responses ref long.tsv long.tsv --jobs "$jobs" | tr ' ' '\n' | uniq -c | xargs)"
done
