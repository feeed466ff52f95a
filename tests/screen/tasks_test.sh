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
see 'lang=de' '^▶ +invented-de'
press e german.csv Enter
see 'Wrote 3 rows to german.csv'
finish
expect_equal invented-de "$(tail -n +2 german.csv | cut -d, -f1 | sort -u)"
