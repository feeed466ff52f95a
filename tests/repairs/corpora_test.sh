#!/usr/bin/env bash
# The figures of docs/repairs.md.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora
index() { misheard index "$@" --lm none 2>/dev/null; }

data=$corpora/data/audio/correction-measures
index measured.db "$data/utterances.tsv" "$data/utterances.tsv"
gzip -dc "$data/words.tsv.gz" | sed 1s/meanpit/mean_pitch/ >words.tsv
misheard train repairs measured.db --pairs "$data/pairs.tsv" --word-measures words.tsv \
    -o fitted.tsv 2>log
found=$(sed -n 's/.*found in \([0-9]*\) of 4083 pairs.*/\1/p' log)
[ $((found * 100)) -ge $((55 * 4083)) ] || die "$(cat log)"

data=$corpora/data/audio/focus-hardt
index focus.db "$data/words.auto.tsv" "$data/words.auto.tsv"
sed 1s/stressed_index0/corrected_index0/ "$data/pairs.tsv" >pairs.tsv
misheard export focus.db repairs --pairs pairs.tsv --audio "$data" --columns found \
    >rows 2>log
! grep -q 'without ffmpeg' log || skip "there is neither libsndfile nor ffmpeg"
expect_equal 96 "$(wc -l <rows)"
[ "$(grep -c yes rows)" -ge 88 ] || die "$(cat log)"
