#!/usr/bin/env bash
# What a new user comes for, each in at most ten keys apart from typed names.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
index_demo
browse 80 24

# Which system deletes most backchannels?
press c invented-en Enter t phenomena Enter f phenomenon Enter backchannel Enter s del_rate Enter
worst=$(values system export test.db phenomena --corpus invented-en --phenomenon backchannel \
    --sort=-del_rate --limit 1)
see 'del_rate▼' "^▶.* $worst +backchannel"

# One such error in its context.
press Enter Enter
see "▶$worst " 'REF .* backchannel' '[0-9]:[0-9][0-9] '

# German instead, and that table as a file.
press Escape Escape l German Enter
see 'lang=de' '^▶ +asr-rough'
press e german.csv Enter
see 'Wrote 3 rows to german.csv'
finish
expect_equal invented-de "$(tail -n +2 german.csv | cut -d, -f1 | sort -u)"

# Utterances of two recordings share an id. A transcript's export has only its own.
printf 'recording,id,text\nfirst,1,red apples\nsecond,1,green pears\n' >said.csv
sed 's/red/bread/' said.csv >heard.csv
misheard index test.db said.csv heard.csv --corpus fruit --lm none 2>index.log
browse 80 24 --corpus fruit
press 3 Enter e own.tsv Enter
see 'Wrote .* to own.tsv'
finish
grep -q apples own.tsv || die "the turn is missing: $(cat own.tsv)"
! grep -q pears own.tsv || die "another recording was exported: $(cat own.tsv)"
