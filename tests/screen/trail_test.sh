#!/usr/bin/env bash
# Finding one's way: the breadcrumb, the next hit, folded lines, and coming back later.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"

printf '%s\n' 'u1 the cat sat on the mat' 'u2 a dog barked at the moon' 'u3 the end of the tale' >ref.txt
printf '%s\n' 'u1 the hat sat on mat' 'u2 a fog barked at the noon' 'u3 the end of tale' >poor.txt
systems=(poor=poor.txt)
for copy in 1 2 3 4 5 6 7 8 9; do systems+=("acme-listener-version-$copy-large=ref.txt"); done
misheard index test.db ref.txt "${systems[@]}" --lang none 2>index.log

# The best system comes first, and filtering and grouping add no step to the breadcrumb.
browse 80 24
see '^▶ +acme-listener-version-1-large' 'wer▲'
press y poor Enter b length Enter
see '^ Overview by length  '
press 3 f op Enter deleted Enter
see '^ Errors  .*row 1 of 2'

# n goes to the next deletion, past two substitutions; } stops at any error.
press Enter
see '^ Errors ▸ u1 .*hit 1 of 2' '^  …version-1-large +\+8 the +cat'
press n
see '^ Errors ▸ u3 .*hit 2 of 2' 'REF +the'
press n
see 'There is no later hit'
press '{'
see '^ Errors ▸ u2 ' 'HYP +noon'
press N
see '^ Errors ▸ u1 .*hit 1 of 2'
press Down
see '▶…version-1-large' 'The same: acme-listener-version-2-large, '
press n
finish

# It opens where it was, with the way back.
resume=yes start 80 24 browse test.db
see '^ Errors ▸ u3 .*hit 2 of 2' 'where you left off'
press Escape
see 'op=D' 'row 2 of 2'
press Escape
see '^ Overview '
press 3
see '^ Errors '
finish

# Not with a filter, and not in another database of the same name.
resume=yes start 80 24 browse test.db --system poor
see '^ Overview '
press 3
see '^ Errors '
finish
cp test.db other.db && mv other.db test.db
resume=yes start 80 24 browse test.db
see '^ Overview ' '^▶ +acme'
lacks 'left off' || die "it resumed in another database"
finish
