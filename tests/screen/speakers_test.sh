#!/usr/bin/env bash
# The browser shows who said it: in the overview, behind each count, and in the transcript.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"

printf 'call 1 %s\n' 'doc 0 1 how are you' 'pat 1 2 my head hurts a lot' 'doc 2 3 since when' >ref.stm
printf 'call 1 %s\n' 's0 0 1 how are you' 's1 1 1.6 my head hurts' 's0 1.6 3 a lot since when' >hyp.stm
misheard index test.db ref.stm hyp.stm --lang en 2>/dev/null
browse 140 30
see 'Who said it' 'cpwer 40\.0.* tcpwer 40\.0.* wder 20\.0'

press t attribution Enter
see 'wrong_words'
# The cursor goes to the last column, which is WDER.
press Right Right Right Right Right Right Right Right Right Right Enter
see 'row 1 of 2' ' C +a +a ' ' C +lot +lot ' 's1: my head hurts s0: !a !lot'
press Enter
see 'correct, but given to the wrong speaker'
