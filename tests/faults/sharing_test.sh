#!/usr/bin/env bash
# Several programs on one database, places that cannot be written, and outputs that are inputs.
source "$MISHEARD_SOURCE/tests/support/support.sh"

printf 'u1 so we went home\nu2 um yes\n' >ref.txt
printf 'u1 so we want home\nu2 yes\n' >hyp.txt

await() {
    for _ in $(seq 600); do
        "$@" 2>/dev/null && return
        sleep 0.05
    done
    die "never came true: $*"
}

# Indexers that start together, on a database that does not exist yet, all get their turn.
indexers=()
for n in 1 2 3 4 5 6; do
    misheard index shared.db ref.txt "s$n=hyp.txt" --corpus talk --lang en 2>"indexer$n.err" &
    indexers+=($!)
done
for indexer in "${indexers[@]}"; do
    wait "$indexer" || die "an indexer failed: $(cat indexer*.err)"
done
expect_equal "s1 1|s2 1|s3 1|s4 1|s5 1|s6 1" "$(values system,sub export shared.db summary --sort system)"

# While a writer is at work, readers see the last whole state and another writer waits.
coproc writer { sqlite3 shared.db; }
echo "BEGIN IMMEDIATE; DELETE FROM result; SELECT 'holding';" >&"${writer[1]}"
read -r _ <&"${writer[0]}"
expect_equal "1" "$(values del export shared.db summary --system s1)"
misheard index shared.db ref.txt late=hyp.txt --corpus talk --lang en 2>late.err &
waiting=$!
await grep -q 'shared.db: waiting for another program' late.err
echo "ROLLBACK;" >&"${writer[1]}"
wait "$waiting"
echo ".quit" >&"${writer[1]}"
wait
expect_equal "1" "$(values del export shared.db summary --system late)"
expect_equal delete "$(sqlite3 shared.db 'PRAGMA journal_mode')"

# When the first writer of a new database gives up, one that waits for it starts afresh. The first
# is stopped while it holds its lock.
misheard index whole.db ref.txt hyp.txt --corpus talk --lang en 2>/dev/null
coproc blocker { sqlite3 whole.db; }
echo "BEGIN EXCLUSIVE; SELECT 'holding';" >&"${blocker[1]}"
read -r _ <&"${blocker[0]}"
"$MISHEARD" merge new.db whole.db 2>first.err &
first=$!
await grep -q 'whole.db: waiting' first.err
"$MISHEARD" index new.db ref.txt second=hyp.txt --corpus talk --lang en 2>second.err &
second=$!
await grep -q 'new.db: waiting' second.err
kill -TERM "$first"
wait "$first" || true
wait "$second" || die "$(cat second.err)"
echo ".quit" >&"${blocker[1]}"
expect_equal second "$(values system export new.db summary)"

# What a killed export left is cleared away by the next, but not what another is still writing.
mkdir exports
echo half >exports/.misheard-partial-killed
echo half >exports/.misheard-partial-active
flock exports/.misheard-partial-active "$MISHEARD" export shared.db summary -o exports/summary.tsv
expect_equal ".misheard-partial-active summary.tsv" "$(find exports -type f -printf '%f\n' | sort | paste -sd ' ')"

# An output never replaces the database or an input, under whatever name.
mkdir refs hyps
cp ref.txt refs/a.txt
cp hyp.txt hyps/a.txt
ln -s shared.db link.tsv
ln hyp.txt hard.tsv
sums=$(md5sum shared.db ref.txt hyp.txt hyps/a.txt)
expect_failure 1 'is a database' export shared.db summary --format tsv -o shared.db
expect_failure 1 'is a database' export shared.db summary -o link.tsv
expect_failure 1 'is a database' report shared.db -o shared.db
expect_failure 1 'is an input' score ref.txt hyp.txt -o ./ref.txt
expect_failure 1 'is an input' score ref.txt mine=hyp.txt -o hard.tsv
expect_failure 1 'is an input' score refs hyps -o hyps/a.txt
expect_failure 1 'not a misheard database' index ref.txt ref.txt hyp.txt
expect_failure 1 'into itself' merge shared.db link.tsv
expect_equal "$sums" "$(md5sum shared.db ref.txt hyp.txt hyps/a.txt)"

# A full disk is an error, not a short table.
status=0
misheard export shared.db errors >/dev/full 2>full.err || status=$?
expect_equal 1 "$status"
grep -q 'No space' full.err || die "$(cat full.err)"

# Stopping compare while it still reads leaves no temporary folder. `script` gives it a terminal.
mkdir temporary
mkfifo slow.txt
TMPDIR=$PWD/temporary TERM=xterm script -qc "echo \$\$ >compare.pid; exec '$MISHEARD' compare slow.txt hyp.txt" \
    /dev/null >/dev/null </dev/null &
{
    [ -n "$(ls -A temporary)" ] || die "compare made no temporary folder"
    kill -TERM "$(cat compare.pid)"
} >slow.txt
wait "$!" || true
expect_equal "" "$(ls -A temporary)"

# A read-only folder can be read, and refuses changes clearly. Root must give up its privileges.
mkdir archive
cp shared.db archive/
chmod a-w archive archive/shared.db
if [ "$(id -u)" = 0 ]; then
    misheard() {
        setpriv --bounding-set=-dac_override --inh-caps=-dac_override "$MISHEARD" "$@"
    }
fi
expect_equal "1" "$(values sub export archive/shared.db summary --system s1)"
expect_failure 1 'read-only' index archive/shared.db ref.txt new=hyp.txt --corpus talk --lang en
expect_failure 1 'read-only' remove archive/shared.db --corpus talk
expect_failure 1 'archive/new.db: .*read-only' index archive/new.db ref.txt hyp.txt
expect_failure 1 'cannot write' export shared.db summary -o archive/summary.tsv
cmp shared.db archive/shared.db
expect_equal shared.db "$(ls -A archive)"
