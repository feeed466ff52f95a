#!/usr/bin/env bash
# Labels agree with people's annotation of real talk. docs/languages.md gives the figures.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora

# Each line has the least figures, then the arguments of talk_labels.py.
while read -r floors arguments; do
    # shellcheck disable=SC2086
    figures=$(python3 "$MISHEARD_SOURCE/tests/lang/talk_labels.py" "$MISHEARD" "$corpora/data/talk" \
        $arguments)
    echo "$arguments: $figures"
    for floor in ${floors//,/ }; do
        figure=$(grep -oP "\b${floor%=*}=\K\S+" <<<"$figures")
        awk "BEGIN { exit !($figure >= ${floor#*=}) }" || die "$arguments: $figures is below $floor"
    done
done <<'END'
f=71 taken-back en-gum-dev
f=58 taken-back duel-de second
f=62 taken-back duel-fr second
f=73 filled-pauses duel-zh first
answers=80,continuers=92,backchannels=87 responses mrda-val turns timed
continuers=88 responses mrda-val first turns bare
END
