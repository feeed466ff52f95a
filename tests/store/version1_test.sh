#!/usr/bin/env bash
# A database of format version 1 must give these tables for ever. Never regenerate the fixture.
source "$MISHEARD_SOURCE/tests/support/support.sh"

fixture=$MISHEARD_SOURCE/tests/store/version1
gunzip <"$fixture/database.gz" >old.db
expect_equal 1 "$(sqlite3 old.db 'PRAGMA user_version')"

# The fixture's contexts end with their utterance, and today's go on into the neighbouring ones.
trim_contexts() {
    awk -F '\t' -v OFS='\t' -v expected="$1" '{
        getline line <expected
        split(line, old)
        if (NR > 1 && has_contexts) {
            $7 = substr($7, length($7) - length(old[7]) + 1)
            $8 = substr($8, 1, length(old[8]))
        }
        has_contexts += NR == 1 && $7 == "left"
        print
    }'
}

gives_its_tables() {
    for expected in "$fixture"/*.tsv; do
        misheard export "$1" "$(basename "$expected" .tsv)" \
            --columns "$(head -n 1 "$expected" | tr '\t' ,)" 2>/dev/null |
            trim_contexts "$expected" | diff "$expected" -
    done
    expect_equal "2" "$(values ins export "$1" summary --where room=gang)"
}

gives_its_tables old.db
misheard merge new.db old.db
gives_its_tables new.db
