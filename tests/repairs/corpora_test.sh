#!/usr/bin/env bash
# The figures of docs/blame.md and docs/repairs.md.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora
index() { misheard index "$@" --lm none 2>/dev/null; }

scores=$corpora/data/audio/path-scores/scores.tsv
index all.db "$scores" --scores "$scores"
expect_equal 'narrow 22 26|wide 0 25' \
    "$(values system,search,wrong export all.db blame --system narrow,wide --sort system)"
grep -E '^(setting|narrow)\s' "$scores" >one.tsv
index one.db one.tsv --scores one.tsv
expect_equal '22 26' "$(values search,wrong export one.db blame)"

data=$corpora/data/audio/correction-measures
index measured.db "$data/utterances.tsv" "$data/utterances.tsv"
misheard train repairs measured.db --pairs "$data/pairs.tsv" --word-measures "$data/words.tsv.gz" \
    -o fitted.tsv 2>log
found=$(sed -n 's/.*found in \([0-9]*\) of 4083 pairs.*/\1/p' log)
[ $((found * 100)) -ge $((55 * 4083)) ] || die "$(cat log)"

data=$corpora/data/audio/focus-hardt
index focus.db "$data/words.auto.tsv" "$data/words.auto.tsv"
if ! misheard export focus.db repairs --pairs "$data/pairs.tsv" --audio "$data" --columns found \
    >rows 2>log; then
    grep -q 'built without' log || die "$(cat log)"
    skip "built without libsndfile"
fi
expect_equal 96 "$(wc -l <rows)"
[ "$(grep -c yes rows)" -ge 88 ] || die "$(cat log)"
