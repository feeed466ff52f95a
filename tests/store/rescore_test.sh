#!/usr/bin/env bash
# Rescoring gives the tables of a fresh index, under the same options and under others.
source "$MISHEARD_SOURCE/tests/support/support.sh"
source "$MISHEARD_SOURCE/tests/store/rescoring.sh"

cp -r "$MISHEARD_SOURCE"/data/demo/en/* .
grep -v '^;' asr-tidy.stm | cut -d ' ' -f 1,7- |
    awk '{ file = "whole/" $1 ".txt"; system("mkdir -p whole"); $1 = ""; print >file }'
printf 'okay, ok\n' >equal.csv
rescores_like_index reference.stm typist.stm asr-rough.ctm whole --human typist -- \
    '--overlap off' '--normalize none --costs nist' '--unit char' '--lang nl --lm none' \
    '--forgive fillers,fragments --equivalents equal.csv --ignore um'

# Speakers who overlap on one channel, ignored stretches, markup, and a channel without output.
cat >ref.stm <<'STM'
call A ann 0 3 so we { went / have gone } home (uh) early
call A bob 2 4 oh really
call A gap 3.2 3.4 ignore_time_segment_in_scoring
call A ann 3.5 6 at twenty one hours
call A bob 5 7 mm-hmm right
call B cat 0 2 hello there
other A ann 0 2 nothing heard
STM
printf 'call A %s 0.21 %s 0.75\n' 0.1 So 0.6 we 1 have 1.3 gone 2.1 oh 2.4 home 2.7 early 3.1 really \
    3.6 at 4.5 21 5.2 right 5.5 hours. 6.4 '[noise]' >hyp.ctm
echo 'call B 0.3333333 0.5 hello' >>hyp.ctm
cut -d ' ' -f 1-5 hyp.ctm | sed '$d' >part.ctm
rescores_like_index ref.stm hyp.ctm part.ctm --lang en -- \
    '--overlap off' '--missing skip' '--normalize hub5 --overlap off' '--normalize none'

# Blank lines have a result only where there are words, which depends on the options.
printf 'good morning\n\n  see you  \n' >ref.txt
printf 'Good morning!\n[noise]\nsee ya\n' >hyp.txt
rescores_like_index ref.txt hyp.txt --lang en -- '--normalize none'

# Each row keeps the language that it states.
printf 'id,lang,ref,hyp\na,en,twenty one,21\nb,nl,twintig,20\n' >mixed.csv
index mixed.db mixed.csv
cp mixed.db again.db
misheard rescore again.db 2>/dev/null
same_tables mixed.db again.db
grep -q 'lang/nl/reduction.txt' <(sqlite3 mixed.db 'SELECT settings FROM corpus') ||
    die "the lists of a row's language are not in the settings"

# What indexing says of the language, rescoring says too.
misheard rescore again.db --lang sw 2>rescore.err
grep -q 'has no pack' rescore.err || die "$(cat rescore.err)"

# Shards keep their input through a merge that turns them round.
for recording in other call; do
    grep "^$recording" ref.stm >shard.stm
    { grep "^$recording" hyp.ctm || echo 'other A 0.5 0.2 heard'; } | tee -a both.ctm >shard.ctm
    index "shard-$recording.db" shard.stm hyp=shard.ctm --corpus talk --lang en
done
misheard merge merged.db shard-other.db shard-call.db
index both.db ref.stm hyp=both.ctm --corpus talk --lang en --overlap off
misheard rescore merged.db --overlap off 2>/dev/null
same_tables both.db merged.db

# The equivalents need not be there any more, and what a user added stays.
index mine.db reference.stm typist.stm --corpus talk --equivalents equal.csv
index mine.db ref.txt hyp.txt --corpus lines --lang en
cp mine.db before.db
rm equal.csv
sqlite3 mine.db "ALTER TABLE result ADD COLUMN remark; UPDATE result SET remark = id;
    ALTER TABLE utterance ADD COLUMN remark; UPDATE utterance SET remark = name;
    CREATE INDEX by_remark ON utterance (remark)"
misheard rescore mine.db 2>/dev/null
same_tables before.db mine.db
expect_equal "0|0" "$(sqlite3 mine.db 'SELECT (SELECT count(*) FROM result WHERE remark IS NOT id),
    (SELECT count(*) FROM utterance INDEXED BY by_remark WHERE remark IS NOT name)')"
misheard rescore mine.db --corpus lines --normalize case 2>/dev/null
expect_equal "standard case" "$(sqlite3 mine.db "SELECT settings ->> 'normalize' FROM corpus" | paste -sd ' ')"

# All or nothing.
cp mine.db before.db
expect_failure 1 'no corpus .chat.*talk' rescore mine.db --corpus talk --corpus chat --unit char
expect_failure 1 'nowhere.csv' rescore mine.db --equivalents nowhere.csv
expect_failure 2 'choose from' rescore mine.db --costs free
expect_failure 2 'pair' rescore mine.db --pair line
cmp mine.db before.db

# Every file of a pack that indexing opens is in the settings, so a changed one is noticed.
if ASAN_OPTIONS=detect_leaks=0 strace -f -o opened.log -e trace=openat \
    "$MISHEARD" index traced.db reference.stm typist.stm --lang en 2>/dev/null; then
    expect_equal "$(grep -v 'ENOENT\|O_DIRECTORY' opened.log | grep -o '/lang/[^"]*' | sed 's,^/,,; s,/\./,/,' | sort -u)" \
        "$(sqlite3 traced.db "SELECT key FROM corpus, json_each(settings) WHERE key LIKE 'lang/%'" | sort)"
fi
index rules.db ref.txt one=hyp.txt --corpus talk --lang en
misheard export rules.db summary 2>quiet.err >/dev/null
! grep rescore quiet.err || die "a notice without cause"
mkdir -p "$XDG_DATA_HOME/misheard/lang/en"
echo ya >"$XDG_DATA_HOME/misheard/lang/en/hesitation.txt"
expect_failure 1 'lang/en/hesitation.txt.*misheard rescore' index rules.db ref.txt two=hyp.txt --corpus talk --lang en
expect_equal 1 "$(misheard export rules.db summary,errors --format md 2>&1 | grep -c 'older rules')"
misheard rescore rules.db 2>/dev/null
index rules.db ref.txt two=hyp.txt --corpus talk --lang en
expect_equal "hesitation|hesitation" "$(values hyp_phenomenon export rules.db errors)"
