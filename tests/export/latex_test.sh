#!/usr/bin/env bash
# Every table compiles with the packages that it names, whatever Latin letters and signs it holds.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
command -v pdflatex >/dev/null || skip "pdflatex is not installed"

cat >letters.csv <<'END'
id,speaker,text
1,Łucja_1,[ząb ĘĮŲǪ þú ðe ŋa đa ÐÞŊĐ ß ñ œ ş ǎ „x“ «y» ‹z› ↑so↓ → − ≤ ⌈ok⌋ … 50% # $_^ ~ \ {}
2,Łucja_1,əˈbaʊt
END
misheard index letters.db letters.csv letters.csv --lang none --normalize none --lm none 2>/dev/null
misheard export letters.db utterances --limit 1 -o letters.tex
expect_equal '% \usepackage{booktabs}' "$(head -1 letters.tex)"
misheard export letters.db transcript --limit 1 -o quoted.tex
misheard export letters.db transcript --limit 1 --as-written -o written.tex
misheard export letters.db utterances -o phonetic.tex
expect_equal '% \usepackage{booktabs,fontspec}' "$(head -1 phonetic.tex)"

misheard demo -o demo.db 2>/dev/null
tables=()
for table in $({ misheard export demo.db '?' 2>&1 || true; } | sed -n 's/.*choose from: //p' | tr -d ,); do
    if misheard export demo.db "$table" --lang en --limit 45 -o "$table.tex" 2>/dev/null; then
        tables+=("$table.tex")
    fi
done
grep -qF 'Sub.\@ rate & ' categories.tex || die "$(head -4 categories.tex)"
compile_latex letters.tex quoted.tex written.tex "${tables[@]}"
