#!/usr/bin/env bash
# Every key of the tables and of the alignment view, and the mouse.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
index_fixtures
browse 100 30

# Moving, and the way to the evidence and back.
press 3 j Down Down k
see '^ Errors .*row 3 of 22'
press End Up && see 'row 21 of 22'
press Home PageDown PageDown PageDown PageUp g && see 'row 1 of 22'
press 3 3 Escape && see '^ Overview +row 1 of 3'
press F && see '^ Errors .*row 1 of 22'
press Enter Escape && see '^ Errors ▸ \(lunch-0001\)'
press BSpace C Tab Tab Escape s del Enter
see 'del▼' '^▶ +kitchen .*tidy'
press s del Enter && see 'del▲' '^▶ +kitchen .*rough'
press '>' && see 'corpus▼' '^▶ +scripts'
press '<' && see 'corpus▲'
press s '(def' Enter && see '^  corpus +system'
click 'del  ins' && see 'del▼'
press Left Right Enter
see 'op=D' 'system=tidy \(−0\)' 'row 1 of 8' '8 errors pass'

# Filters are switched off singly, and say what they hide.
press f Down Down Enter && see 'system=tidy \(off\)'
click 'op=D' && see 'op=D \(off\)' '14 errors pass'
click 'op=D' && see 'op=D \(−6\)'
press f Down DC && see_no 'corpus=kitchen'
press x && see 'Errors .*row 1 of 22'
press y && see 'tidy +[0-9]+ +8' 'rough +[0-9]+ +6'
press rough Enter && see 'system=rough \(−16\)' 'row 1 of 6' '6 errors pass, 16 hidden'
press y '(all' Enter f op Enter Down Down Space Down Space Enter
see 'op=S,I'
press c scr Enter f speaker Enter nobody && see 'Nothing here has that name'
press Enter Escape x c kitchen Enter f op Enter S Enter y tidy Enter
see 'no rows' 'f switches single filters off'

# A corpus outside the filter replaces the terms that rule it out.
press x c kitchen Enter y tidy Enter c && see 'scripts .*outside this filter'
press scripts Enter && see 'corpus=scripts' 'row 1 of 8'
see_no 'system=tidy'

# Grouping, columns, the pane, the picture, options and explanations.
press x 1 b speaker Enter && see 'by speaker' '^. +guest .*tidy' '^. +· +any '
press C && see '\[x\] wer '
press 'wer' Enter && see_no 'ins +wer'
press C DC && see 'ins +wer' 'Composition of errors'
press v && see_no 'Composition of errors'
press v p j && see 'Picture .*row 2 of' '▶.*cook'
press End && see 'row 5 of 5'
press p && see 'by speaker ▸ \(Picture\) +row 5 of 5' 'F forward'
press i && see 'As a command' 'misheard export test.db summary --by speaker'
press PageDown Escape 4 o min-count Enter x Enter && see 'min-count.*x'
press o min-count Enter 1 Enter o all Enter o versus Enter ref Enter tidy Enter i
see 'ngrams --versus ref,tidy --min-count 1 --all'
press Escape o all DC C-u Down Down Escape '~' && see 'That key does nothing'

# Searching: as one types, by regular expression, and as plain text where it is none.
press 3 / 'ra.e' && see '^▶.*rarely'
press Escape && see 'row 1 of 22'
press / 's.ap|batter' Enter && see '^▶.* soap'
press n && see '^▶.* batter'
press N && see '^▶.* soap'
press / 'good te' Enter && see '^▶.* batter'
press / 'soapy' && see '^▶.* batter'
press BSpace Enter && see '^▶.* soap'
press / 'zq' '|rarely' Enter && see '^▶.* rarely'
press / 'soap' Enter / '(' Enter && see 'Nothing here matches'

press s hyp Enter / rarely Enter && see 'hyp▲' '^▶.* rarely'
press / zq Enter && see 'Nothing here matches “zq”'
press s '(def' Enter / soap Enter

# The alignment view.
press Enter && see 'cook · 0:00' 'HYP +soap' 'REF +soup' '0:03 guest +Mm-hmm\.'
press n && see 'HYP +shop' 'hit 10 of 22'
press n n && see '─ inserted ─' 'HYP +the'
press N Left && see '─ correct ─' 'HYP +the'
press Home Right && see 'HYP +you'
press Up Up Up && see 'utterance 2 of 7'
press Up Up Down End && see 'REF +mm-hmm'
press '[' '{' && see 'no earlier error'
press PageDown && see 'utterance 2 of 7'
press PageUp y rough Enter && see_no '^ .tidy '
press y DC && see '^ .tidy '
press / thanks Enter && see 'utterance 7 of 7' 'REF +thanks'
click 'That was' && see 'utterance 6 of 7'
click 'rarely' && see 'HYP +rarely'
press Home && see 'HYP +that'
click '█' && see 'HYP +rarely'

# The mouse on tabs, steps, cells, choices and keys.
click '5 Utterances' && see 'Utterances .*row 1 of 18'
press $'\e[<65;5;9M' && see 'row 2 of 18'
press $'\e[Ma%)' && see 'row 3 of 18'
press Enter
click 'Utterances ▸' && see 'row 3 of 18'
click '3 Errors' && see 'row 1 of 22'
click 'c corpus'
click 'scripts +[0-9]+ +8' && see 'corpus=scripts'
click 'cafe' && see '^▶.*cafe'
click 'cafe' && see 'hit 7 of 8'
press C-l '?' && see 'go to the next error'
finish

# Only the systems and attributes of the filter's corpora are offered.
printf 'a um yes\n' >ref.txt
printf 'a yes\n' >hyp.txt
printf 'utterance,accent\na,north\n' >meta.csv
misheard index test.db ref.txt foreign=hyp.txt --corpus other --lang de --meta meta.csv \
    --ref-format kaldi --hyp-format kaldi 2>index.log
browse 100 30
press f accent && see '▶ accent'
press Escape c kitchen Enter f accent && see 'Nothing here has that name'
press Escape x l de Enter 4 o versus Enter && see '│ +foreign '
see_no '│ +tidy '
finish
