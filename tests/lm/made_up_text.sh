# shellcheck shell=bash

# made_up_text SEED LINES: sentences in which each word mostly follows from the one before.
made_up_text() {
    awk -v seed="$1" -v lines="$2" '
        function draw(n) { seed = (seed * 16807) % 2147483647; return int(seed / 7) % n }
        BEGIN {
            split("b d f g k l m p r t", onset)
            for (line = 0; line < lines; line++) {
                word = draw(10)
                for (left = 3 + draw(8); left > 0; left--) {
                    word = draw(4) ? (word * 7 + draw(3)) % 100 : draw(1 + draw(100))
                    printf "%sa%sov%s", onset[1 + int(word / 10)], onset[1 + word % 10],
                        (left > 1 ? " " : "\n")
                }
            }
        }'
}

# perplexity ARGUMENT...: the figure that "misheard train" prints.
perplexity() {
    misheard train "$@" 2>perplexity.err | awk 'NR == 2 { print $3 }'
}

# expect_true CONDITION: a comparison of numbers, as awk writes it.
expect_true() {
    awk "BEGIN { exit !($1) }" || die "not true: $1"
}
