#!/usr/bin/env bash
# Adding to, replacing in, removing from and merging databases.
source "$MISHEARD_SOURCE/tests/support/support.sh"

demo=$MISHEARD_SOURCE/data/demo
cp -r "$demo"/en/* .

index() {
    misheard index "$@" 2>/dev/null
}

same_tables() {
    for table in summary categories phenomena alignment errors utterances ngrams words forgiven \
        confusions sequences frequency surprisal tests; do
        misheard export "$1" "$table" -o first.tsv 2>/dev/null
        misheard export "$2" "$table" -o second.tsv 2>/dev/null
        cmp first.tsv second.tsv || die "$table differs between $1 and $2"
    done
}

index whole.db reference.stm typist.stm asr-tidy.stm --corpus talk --human typist
expect_equal "typist human|asr-tidy asr" "$(values system,kind export whole.db summary)"

index later.db reference.stm typist.stm --corpus talk --human typist
index later.db reference.stm asr-tidy.stm --corpus talk
same_tables whole.db later.db

# Nothing is overwritten or mixed unasked, and a refusal changes nothing.
cp later.db before.db
sed '$ s/$/ indeed/' reference.stm >other.stm
expect_failure 1 'already has a system .typist.*--replace' index later.db reference.stm typist.stm --corpus talk
expect_failure 1 'normalize .standard., not .basic' index later.db reference.stm asr-rough.ctm \
    --corpus talk --normalize basic
expect_failure 1 'another reference' index later.db other.stm asr-rough.ctm --corpus talk
expect_failure 1 'another reference' index later.db other.stm typist.stm --corpus talk --replace
expect_failure 1 'no corpus .chat.*talk' remove later.db --corpus chat
expect_failure 1 'no system .nobody.*asr-tidy' remove later.db --corpus talk --system typist --system nobody
expect_failure 2 'corpus needs a name' remove later.db
cmp later.db before.db

index later.db reference.stm asr-tidy=reference.stm --corpus talk --replace
expect_equal "0" "$(values wer export later.db summary --system asr-tidy)"
index later.db other.stm typist.stm asr-tidy.stm --corpus talk --normalize basic --replace
expect_equal basic "$(sqlite3 later.db "SELECT settings ->> 'normalize' FROM corpus")"

# Shards by recording and by system give the tables of one run.
first=$(awk '!/^;/ { print $1; exit }' reference.stm)
mkdir a b
for file in reference.stm typist.stm asr-tidy.stm; do
    awk -v first="$first" '/^;/ || $1 == first' "$file" >"a/$file"
    awk -v first="$first" '/^;/ || $1 != first' "$file" >"b/$file"
done
for shard in a b; do
    index "$shard-typist.db" "$shard/reference.stm" "$shard/typist.stm" --corpus talk --human typist
    index "$shard-tidy.db" "$shard/reference.stm" "$shard/asr-tidy.stm" --corpus talk
done
misheard merge merged.db a-typist.db b-typist.db b-tidy.db a-tidy.db
same_tables whole.db merged.db

cp merged.db before.db
index dutch.db "$demo/nl/reference.stm" "$demo/nl/typist.stm" --corpus praat
index machine.db reference.stm typist.stm --corpus talk
expect_failure 1 'a-tidy.db: both databases hold' merge merged.db dutch.db a-tidy.db
expect_failure 1 'human in one database' merge merged.db machine.db
cmp merged.db before.db
misheard merge merged.db dutch.db
expect_equal "talk en|talk en|praat nl" "$(values corpus,lang export merged.db summary)"
misheard remove merged.db --corpus praat
same_tables whole.db merged.db

# What is removed leaves no trace in the file.
printf 'u1 call me xylophonist\n' >ref.txt
printf '{"id": "u1", "text": "call me quetzalcoatl", "engine": "zeppelin"}\n' >secret.jsonl
index private.db ref.txt secret.jsonl kept=ref.txt --corpus private --lang en
grep -qa quetzalcoatl private.db || die "the word was never stored"
misheard remove private.db --corpus private --system secret
! grep -qaE 'quetzalcoatl|zeppelin' private.db || die "a removed system's text is left"
index private.db ref.txt secret.jsonl --corpus private --lang en
expect_equal "xylophonist quetzalcoatl" "$(values ref,hyp export private.db errors)"
misheard remove private.db --corpus private
! grep -qa xylophonist private.db || die "a removed corpus's text is left"

# Attributes can be added with a later system.
printf 'id,room\nu1,attic\n' >rooms.csv
printf 'id,floor\nu1,third\n' >floors.csv
index meta.db ref.txt one=ref.txt --corpus house --lang en --meta rooms.csv
index meta.db ref.txt two=ref.txt --corpus house --lang en --meta floors.csv
expect_equal "attic third one|attic third two" \
    "$(values room,floor,system export meta.db summary --by room,floor)"

# The file does not depend on the number of threads.
for n in $(seq 40); do
    sed "/^;/d; s/^/r$n/" reference.stm >&3
    sed "/^;/d; s/^/r$n/" asr-tidy.stm >&4
done 3>long-ref.stm 4>long-hyp.stm
index one-thread.db long-ref.stm long-hyp.stm --jobs 1
index four-threads.db long-ref.stm long-hyp.stm --jobs 4
cmp one-thread.db four-threads.db

# A database that is long enough to be loaded in parallel gives what scoring gave.
expect_equal "$(misheard score long-ref.stm long-hyp.stm 2>/dev/null)" \
    "$(misheard export one-thread.db summary 2>/dev/null)"
