#!/usr/bin/env bash
# The figures of docs/blame.md.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora
index() { misheard index "$@" --lm none 2>/dev/null; }

scores=$corpora/data/audio/path-scores/scores.tsv
index all.db "$scores" --scores "$scores"
expect_equal 'narrow 22 26|wide 0 25' \
    "$(values system,search,wrong export all.db blame --by corpus --system narrow,wide --sort system)"
grep -E '^(setting|narrow)\s' "$scores" >one.tsv
index one.db one.tsv --scores one.tsv
expect_equal '22 26' "$(values search,wrong export one.db blame --by corpus)"
