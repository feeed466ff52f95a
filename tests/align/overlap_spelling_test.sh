#!/bin/bash
# A word of another speaker is not moved into a number that is spelled another way.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

printf '%s\n' 'call 1 A 0 5 it was 2005 then' 'call 1 B 1 2 oh' >call.stm
echo 'it was twenty oh five then' >call.txt
expect_equal '0 1 0' "$(values sub,del,ins score call.stm call.txt --lang en)"

echo 'it was oh 2005 then' >call.txt
expect_equal '0 0 0' "$(values sub,del,ins score call.stm call.txt --lang en)"
expect_equal '0 1 1' "$(values sub,del,ins score call.stm call.txt --lang en --overlap off)"
