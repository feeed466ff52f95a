#!/usr/bin/env bash
# Runs every fuzz harness on its corpus: the seeds, and the inputs that once found a fault.
source "$MISHEARD_SOURCE/tests/support/support.sh"

export MISHEARD_DATA=$MISHEARD_SOURCE/data
for harness in "$MISHEARD_SOURCE"/tests/fuzz/*_fuzzer.c; do
    name=$(basename "$harness" _fuzzer.c)
    "${MISHEARD%/src/misheard}/tests/fuzz/${name}_fuzzer" "$MISHEARD_SOURCE/tests/fuzz/corpus/$name"/* ||
        die "$name"
done
