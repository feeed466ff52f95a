#!/usr/bin/env bash
# Running out of memory is an error with a message, and leaves the database as it was.
source "$MISHEARD_SOURCE/tests/support/support.sh"

capped() {
    (ulimit -v 250000 && exec "$MISHEARD" "$@")
}
capped --version >/dev/null 2>&1 || skip "a sanitizer needs more address space"

echo 'so we went home' >short.txt
misheard index talk.db short.txt short.txt --corpus short 2>/dev/null
before=$(misheard export talk.db alignment)
seq -f 'w%.0f' 3000000 >long.txt

status=0
capped index talk.db long.txt long.txt --corpus long 2>capped.err || status=$?
expect_equal 1 "$status"
grep -qi 'memory' capped.err || die "$(cat capped.err)"
expect_equal "$before" "$(misheard export talk.db alignment)"
