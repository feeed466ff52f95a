#!/usr/bin/env bash
# The errors on LibriSpeech's rare words are those that were published with the data.
source "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora

cd "$corpora/data/terms"
expect_equal "$(cat "$corpora/expected/terms.tsv")" \
    "$(misheard score ref.txt baseline.txt biased.txt --normalize case --costs nist --table terms \
        --terms rare-words.txt --columns system,ref_words,sub,del)"
