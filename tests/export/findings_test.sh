#!/usr/bin/env bash
# The sentences that the report opens with.
source "$MISHEARD_SOURCE/tests/support/support.sh"

opening() {
    misheard report "$@" -o - | sed -n '/<h2>What was found/,/<h2>Overview/p' >opening.html
}
says() {
    grep -Fq -- "$1" opening.html || die "no '$1' in $(cat opening.html)"
}

said='uh the cat sat on the mat and the dog ran to the door'
for call in {1..10}; do
    for line in 1 2 3; do
        id=call$call-$line
        echo "$id $said" >>ref.txt
        echo "$id ${said#uh }" >>tidy.txt
        [ "$call" = 10 ] || echo "$id ${said//the /}" >>terse.txt
        if [ "$call" = 7 ]; then echo "$id sorry"; else echo "$id $said"; fi >>moody.txt
    done
done
misheard index talk.db ref.txt terse.txt '<i>=tidy.txt' moody.txt --lang en --pair id
opening talk.db
says '&lt;i&gt; has the lowest error rate, 7.1%. After it come moody (10.0%), terse (35.7%).'
says 'cannot tell &lt;i&gt; from moody.'
says 'missing, and counts as deleted, for terse.'
says 'output for: &lt;i&gt; has the lowest error rate, 7.1%. After it come moody (11.1%), terse (28.6%).'
says '“hesitation” for &lt;i&gt; (100.0%)'
says '“function” for terse'
says 'call7 is an outlier for moody, with an error rate of 100.0%; without it, that system would have 0.0% instead of 10.0%.'
# A recording without output is no outlier.
! grep -q 'call10\|correction' opening.html || die "$(cat opening.html)"

{ printf 'place\tcorrection\n' && misheard export talk.db errors --system terse --columns place --limit 1 | sed '1d; s/$/\ta/'; } >fix.tsv
misheard code talk.db fix.tsv
opening talk.db --system terse
says 'terse has an error rate of'
says 'a reference with 1 correction.'

misheard index bare.db ref.txt terse.txt --lang none --pair id
opening bare.db
says 'word that is lost most often is “the” for terse (100.0%).'
