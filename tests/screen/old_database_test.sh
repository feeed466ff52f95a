#!/usr/bin/env bash
# The browser opens a database of format 1 as it is, and says that the rules have moved on.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"

gunzip <"$MISHEARD_SOURCE/tests/store/version1/talk/database.gz" >test.db
cp test.db before.db
browse 80 24
see 'scored by older rules'
press 3 && see bees
finish
cmp test.db before.db
