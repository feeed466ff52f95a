#!/usr/bin/env bash
# However the work is divided, and in whatever order it is put together, it gives one run's tables.
source "$MISHEARD_SOURCE/tests/support/support.sh"

index() {
    misheard index "$@" --lang en --lm none 2>/dev/null
}

same_tables() {
    cmp <(misheard export "$1" summary,utterances,alignment,tests,ngrams --format md 2>/dev/null) \
        <(misheard export "$2" summary,utterances,alignment,tests,ngrams --format md 2>/dev/null) ||
        die "the tables of $1 and $2 differ"
    expect_equal "$(values wer,wer_low,mean_wer export "$1" summary)" \
        "$(values wer,wer_low,mean_wer export "$2" summary)"
}

# write_corpus FOLDER ID_FORMAT: twelve recordings of twelve utterances. It has no answers, which are
# known only beside their question.
write_corpus() {
    mkdir "$1"
    for side in reference.stm:ref typist.stm:one asr-tidy.stm:two; do
        grep -v '^;' "$MISHEARD_SOURCE/data/demo/en/${side%:*}" | cut -d ' ' -f 7- | tr -d '{}/' | sed -E 's/\b(yeah|yes|no)\b//Ig' |
            awk -v format="$2" '{ text[NR] = $0 } END { for (n = 0; n < 144; n++)
                printf format " well %s\n", n / 12 + 1, n % 12 + 1, text[n % NR + 1] }' >"$1/${side#*:}.txt"
    done
    index "$1.db" "$1"/{ref,one,two}.txt --corpus talk
}

# shard FOLDER NAME CONDITION: indexes the lines that awk picks, under the default corpus name.
shard() {
    mkdir -p "$2"
    for side in ref one two; do
        awk "$3" "$1/$side.txt" >"$2/$side.txt"
    done
    rm -f "$2.db"
    index "$2.db" "$2"/{ref,one,two}.txt
}

# Lines dealt out in turn, as by `split -n r/3`, with ids that sort by bytes or by number.
write_corpus padded 'call%02d-%02d'
write_corpus bare 'call%d-%d'
for corpus in padded bare; do
    for n in 0 1 2; do
        shard "$corpus" "part$n" "NR % 3 == $n"
    done
    misheard merge "dealt-$corpus.db" part{0,1,2}.db --corpus talk
    same_tables "$corpus.db" "dealt-$corpus.db"
done
misheard merge apart.db part{0,1,2}.db 2>apart.err
grep -q '3 corpora.*--corpus NAME' apart.err || die "no hint in: $(cat apart.err)"

# Runs of lines that cut through a recording, the last first and in two steps.
shard padded head 'NR <= 66'
shard padded tail 'NR > 66'
misheard merge turned.db tail.db --corpus talk
misheard merge turned.db head.db --corpus talk
same_tables padded.db turned.db

# Shards of an unsorted corpus keep their order.
mkdir unsorted
for side in ref one two; do
    tac "padded/$side.txt" >"unsorted/$side.txt"
done
index unsorted.db unsorted/{ref,one,two}.txt --corpus talk
shard unsorted head 'NR <= 66'
shard unsorted tail 'NR > 66'
misheard merge kept.db head.db tail.db --corpus talk
same_tables unsorted.db kept.db

# A forgotten shard does not pass in silence.
index lone.db tail/{ref,one}.txt
misheard merge partial.db head.db lone.db --corpus talk 2>partial.err
grep -q '78 utterances have no result' partial.err || die "no warning in: $(cat partial.err)"

# --missing skip scores what every system of a run has, and never drops a stored result.
sed '5,20d' padded/one.txt >one.txt
sed '15,30d' padded/two.txt >two.txt
index skip.db padded/ref.txt one.txt two.txt --corpus talk --missing skip
expect_equal "118|118" "$(values utterances export skip.db summary)"
for system in one two; do
    index skip-later.db padded/ref.txt "$system.txt" --corpus talk --missing skip
    index "skip-$system.db" padded/ref.txt "$system.txt" --corpus talk --missing skip
done
expect_equal "128|128" "$(values utterances export skip-later.db summary)"
misheard merge skip-merged.db skip-one.db skip-two.db 2>skip.err
grep -q '20 utterances have no result' skip.err || die "no warning in: $(cat skip.err)"
same_tables skip-later.db skip-merged.db

# A later system needs the whole reference, with its text and speakers, and the same equivalents.
expect_failure 1 'has 66 of its 144' index unsorted.db head/ref.txt three=head/one.txt --corpus talk --lang en --lm none
echo 'call 1 A 0 1 go Ab' >ref.stm
index small.db ref.stm one=ref.stm --corpus talk --equivalents <(echo a,b)
for changed in 'call 1 A 0 1 go BA' 'call 1 B 0 1 go Ab'; do
    echo "$changed" >ref.stm
    expect_failure 1 'another reference' index small.db ref.stm two=ref.stm --corpus talk --lang en \
        --lm none --equivalents <(echo a,b)
done
expect_failure 1 'scored with equivalents' index small.db ref.stm two=ref.stm --corpus talk --lang en \
    --lm none --equivalents <(echo a,c)

# A file from mktemp shrinks like any other.
: >blank.db
index blank.db padded/{ref,one,two}.txt --corpus talk
cmp blank.db padded.db
