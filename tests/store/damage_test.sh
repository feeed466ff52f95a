#!/usr/bin/env bash
# Foreign, newer, truncated and altered databases are refused, and left as they are.
source "$MISHEARD_SOURCE/tests/support/support.sh"

demo=$MISHEARD_SOURCE/data/demo/en
misheard index good.db "$demo/reference.stm" "$demo/asr-tidy.stm" "$demo/asr-rough.ctm" \
    --corpus talk 2>/dev/null

# refused PATTERN: by readers and writers alike.
refused() {
    cp bad.db before.db
    expect_failure 1 "$1" export bad.db summary
    expect_failure 1 "$1" index bad.db "$demo/reference.stm" "$demo/typist.stm" --corpus talk
    expect_failure 1 "$1" remove bad.db --corpus talk
    cmp bad.db before.db
    rm bad.db
}

altered() {
    cp good.db bad.db
    sqlite3 bad.db "$1"
}

expect_failure 1 'nowhere.db: .*No such file' export nowhere.db summary
[ ! -e nowhere.db ] || die "reading made a file"
expect_failure 1 'not a misheard database' export . summary
touch empty.db
expect_failure 1 'is empty' export empty.db summary

echo "some notes that are long enough to look like a header, if one did not look closely" >bad.db
refused 'not a misheard database'
printf x >bad.db
refused 'not a misheard database'
sqlite3 bad.db 'CREATE TABLE orders (id)'
refused 'not a misheard database'
altered 'PRAGMA user_version = 2'
refused 'newer misheard'
altered 'ALTER TABLE word ADD COLUMN note'
refused 'damaged or was altered'
size=$(stat -c %s good.db)
for length in 200 $((size / 2)) $((size - 16384)) $((size - 1)); do
    head -c "$length" good.db >bad.db
    refused 'damaged or was altered'
done

while read -r change; do
    altered "$change"
    expect_failure 1 'damaged or was altered' merge merged.db bad.db
    [ ! -e merged.db ] || die "a failed merge left a database"
done <<'SQL'
DELETE FROM result WHERE id = (SELECT max(id) FROM result)
DELETE FROM utterance WHERE id = (SELECT min(id) FROM utterance)
DELETE FROM word WHERE id = (SELECT max(id) FROM word)
DELETE FROM system
UPDATE result SET sub = sub + 1
UPDATE result SET ops = x'58'
UPDATE result SET tokens = zeroblob(length(tokens) + 8)
UPDATE result SET forgiven = x'ffffff7f000000000000000000000000'
UPDATE result SET times = x'00'
UPDATE result SET attributes = 99
UPDATE result SET flags = 4096
UPDATE utterance SET tokens = x'ffffff0000000000'
UPDATE utterance SET speaker = CAST(x'c328' AS TEXT)
UPDATE corpus SET settings = '[1]'
SQL

# Stray bytes anywhere give a table or a refusal, never a crash.
RANDOM=1
for _ in $(seq 40); do
    cp good.db bad.db
    for _ in 1 2 3; do
        printf '%b' "\\x$(printf %02x $((RANDOM % 256)))" |
            dd of=bad.db bs=1 seek=$(((RANDOM * 32768 + RANDOM) % size)) conv=notrunc status=none
    done
    status=0
    misheard export bad.db errors >/dev/null 2>stray.err || status=$?
    [ "$status" = 0 ] || { [ "$status" = 1 ] && grep -q '^misheard: bad.db: ' stray.err; } ||
        die "status $status: $(cat stray.err)"
done

# What users add for themselves does no harm.
altered 'CREATE TABLE notes (text); CREATE VIEW mine AS SELECT * FROM summary'
expect_equal "$(misheard export good.db summary)" "$(misheard export bad.db summary)"
