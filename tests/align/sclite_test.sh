#!/bin/bash
# --costs nist against sclite itself, on seeded pairs over so few words that ties abound.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

command -v sctk >/dev/null || skip "sctk is not installed"

# generate SEED PERCENT_OPTIONAL PERCENT_ALTERNATIVES: 600 utterances, a few of them long.
generate() {
    awk -v seed="$1" -v optional="$2" -v alternatives="$3" '
        function random(end) { seed = seed * 16807 % 2147483647; return int(seed / 7) % end }
        function phrase(count, depth,    text, word) {
            for (text = ""; count > 0; count--) {
                word = words[1 + random(kinds)]
                if (depth < 2 && random(100) < alternatives)
                    word = "{ " choice(depth) "/ " choice(depth) (random(3) ? "" : "/ " choice(depth)) "}"
                else if (random(100) < optional)
                    word = "(" word ")"
                text = text word " "
            }
            return text
        }
        function choice(depth) { return random(4) ? phrase(1 + random(3), depth + 1) : "@ " }
        BEGIN {
            kinds = split("a the then th- cat -at ca-", words, " ")
            for (line = 1; line <= 600; line++)
                printf "%s(s-%03d)\n", phrase(line % 150 ? random(12) : 250 + random(300), 0), line
        }'
}

# Both give a line of id, correct, substituted, deleted and inserted words for each utterance.
theirs() {
    sctk sclite -r ref.trn trn -h hyp.trn trn -i spu_id -o pralign stdout "$@" |
        awk '/^id:/ { id = substr($2, 2, length($2) - 2) } /^Scores:/ { print id, $6, $7, $8, $9 }'
}

ours() {
    rm -f test.db
    misheard index test.db ref.trn hyp.trn --lang en --normalize case --costs nist "$@" 2>index.err ||
        die "$(cat index.err)"
    misheard export test.db utterances --format tsv --columns utterance,ref_words,sub,del,ins |
        awk 'NR > 1 { print $1, $2 - $3 - $4, $3, $4, $5 }' | sort
}

expect_same() {
    expect_equal 600 "$(wc -l <theirs.txt)"
    diff theirs.txt ours.txt || die "$1 differ from sclite's"
}

generate 1 0 0 >ref.trn
generate 2 0 0 >hyp.trn
theirs >theirs.txt
ours >ours.txt
expect_same "plain counts"

# The very same words are deleted and inserted.
expect_equal \
    "$(sctk sclite -r ref.trn trn -h hyp.trn trn -i spu_id -o sgml stdout |
        grep '^[CSDI],' | tr ':' '\n' | cut -c1 | cksum)" \
    "$(misheard export test.db alignment --format tsv --columns op | tail -n +2 | cksum)"

generate 3 25 0 >ref.trn
theirs -F -D >theirs.txt
ours --forgive fragments,optional >ours.txt
expect_same "counts with forgiven words"

# sclite adds up its tiny charge for empty alternatives in floating point, so rounding breaks some
# of its ties. Those may go another way here, at the same cost.
generate 13 0 20 >ref.trn
generate 113 0 15 >hyp.trn
theirs -F >theirs.txt
ours --forgive fragments >ours.txt
different=$(comm -23 theirs.txt ours.txt | wc -l)
echo "$different of 600 ties among alternatives went another way"
[ "$different" -le 12 ] || die "that is too many"
for file in theirs.txt ours.txt; do
    awk '{ print $1, 4 * $3 + 3 * ($4 + $5) }' "$file" >costs.txt
    mv costs.txt "$file"
done
expect_same "costs with alternatives"
