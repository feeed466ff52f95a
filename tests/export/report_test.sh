#!/bin/bash
# The report, and the plots and LaTeX of real tables.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

holds() {
    grep -Fq -- "$2" "$1" || die "no '$2' in $1"
}

lacks() {
    ! grep -Eq -- "$2" "$1" || die "'$2' in $1"
}

demo=$MISHEARD_SOURCE/data/demo/de
misheard index "my talk.db" "$demo/reference.stm" "$demo/asr-tidy.stm" "$demo/asr-rough.ctm" \
    --corpus choir --lang de
# shellcheck disable=SC2016
printf '%s\n' '=1+1 <script>alert(1)</script> 50% & $x_1$ a|b „so“' $'\e[2J \\input{x}' >ref.txt
printf '%s\n' 'one' 'two' >hyp.txt
misheard index "my talk.db" ref.txt '<b>=hyp.txt' --corpus '<img src=x>' --lang none --normalize none

misheard report "$PWD/my talk.db" -o all.html
holds all.html "<h2 id='corpus0'>"
holds all.html '&lt;img src=x&gt;'
holds all.html '&lt;script&gt;alert(1)&lt;/script&gt;'
holds all.html '<svg'
holds all.html 'These are the first 20 of'
holds all.html '<td>normalize</td>'
lacks all.html "<script|<img|<b>|<link|href='[^#]|"$'\e'"|$PWD"
misheard report "my talk.db" -o - | cmp - all.html

# Every command in the page runs as it stands.
sed -n 's|^<pre>\(.*\)</pre>$|\1|p' all.html | sed 's/&lt;/</g; s/&gt;/>/g; s/&amp;/\&/g' >commands
holds commands "misheard export 'my talk.db' ngrams --corpus choir"
while read -r command; do
    eval "$command" >/dev/null 2>&1 || die "failed: $command"
done <commands

misheard report "my talk.db" --system asr-tidy -o one.html
holds one.html 'under this filter: --system asr-tidy'
lacks one.html 'img src|<td>asr-rough</td>'
grep -A4 -E '^<h3>(Tests|Significance)' one.html | grep -q "class='note'" || die "no reason for no tests"

cp one.html before.html
expect_failure 1 asr-tidy report "my talk.db" --system nobody -o one.html
cmp one.html before.html
expect_failure 2 'FILE.html' report "my talk.db"
expect_failure 1 'cannot write' report "my talk.db" -o no/folder.html
expect_failure 1 'cannot write' report "my talk.db" -o /dev/full
cp "my talk.db" before.db
! misheard report "my talk.db" -o "my talk.db" || die "the database was overwritten"
cmp "my talk.db" before.db

misheard export "my talk.db" summary -o summary.svg
holds summary.svg 'asr-rough'
expect_failure 1 'no plot' export "my talk.db" errors -o errors.svg

if command -v pdflatex >/dev/null && kpsewhich booktabs.sty >/dev/null; then
    misheard export "my talk.db" summary,utterances,errors -o tables.tex
    printf '%s\n' '\documentclass{article}\usepackage{booktabs,longtable}' \
        '\begin{document}\input{tables}\end{document}' >paper.tex
    TEXMFVAR=$PWD pdflatex -draftmode -halt-on-error paper.tex </dev/null >log || die "$(tail log)"
fi
