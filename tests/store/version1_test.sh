#!/usr/bin/env bash
# A database of format version 1 must give these tables for ever. Never regenerate the fixture.
source "$MISHEARD_SOURCE/tests/support/support.sh"

fixture=$MISHEARD_SOURCE/tests/store/version1
gunzip <"$fixture/database.gz" >old.db
expect_equal 1 "$(sqlite3 old.db 'PRAGMA user_version')"

gives_its_tables() {
    for expected in "$fixture"/*.tsv; do
        misheard export "$1" "$(basename "$expected" .tsv)" \
            --columns "$(head -n 1 "$expected" | tr '\t' ,)" 2>/dev/null | diff "$expected" -
    done
    expect_equal "2" "$(values ins export "$1" summary --where room=gang)"
}

gives_its_tables old.db
misheard merge new.db old.db
gives_its_tables new.db
