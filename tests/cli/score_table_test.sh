#!/usr/bin/env bash
# score --table gives what index and export give, although it works out only what a table needs.
source "$MISHEARD_SOURCE/tests/support/support.sh"

demo=$MISHEARD_SOURCE/data/demo/en
input=("$demo"/{reference.stm,typist.stm,asr-tidy.stm,asr-rough.ctm} --lang en --corpus talk)
misheard index talk.db "${input[@]}" 2>/dev/null

agree() {
    local table=$1
    shift
    misheard export talk.db "$table" "$@" >stored.tsv 2>/dev/null || return 0
    misheard score "${input[@]}" --table "$table" "$@" >direct.tsv 2>direct.err || die "$(cat direct.err)"
    cmp -s stored.tsv direct.tsv || die "$table $*: $(diff stored.tsv direct.tsv | head -5)"
    compared=$((compared + 1))
}

compared=0
for table in $(misheard score --help | sed -n '/^Tables:/,$ s/^  \([a-z_]*\) .*/\1/p'); do
    agree "$table"
done
agree summary --by category
agree summary --by frequency --pool
agree summary --by gap
agree summary --where flag=loop,lost
agree tests --phenomenon hesitation
agree ngrams --n 3 --min-count 2
[ "$compared" -ge 30 ] || die "only $compared tables were compared"

# Mistakes in the request are found before any file is read.
expect_failure 2 'there is no table' score absent.txt absent.txt --table sumary
expect_failure 2 'does not take --beta' score absent.txt absent.txt --beta 1
