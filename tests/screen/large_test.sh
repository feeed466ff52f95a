#!/usr/bin/env bash
# A table that is too large to keep comes back as it was left.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
awk 'BEGIN { for (i = 0; i < 14000; i++) { for (j = 0; j < 99; j++) printf "a "; print "w" i } }' >ref.txt
sed 's/w13000$/needle/' ref.txt >hyp.txt
misheard index test.db ref.txt hyp.txt --lang none --normalize none --pair line 2>index.log
browse 80 24

press t alignment Enter / needle Enter && see 'row 1300100 of 1400000'
press 3 Escape && see '^ Alignment .*row 1300100 of 1400000' '^▶.*needle'
press Enter && see 'HYP +needle'
press 6 && see '^ Words '
press Escape Escape Up && see 'row 1300099 of 1400000'
press f op Enter C Enter && see 'of 1399999'
press Escape && see 'row 1300099 of 1400000'
finish
