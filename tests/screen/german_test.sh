#!/usr/bin/env bash
# The browser in German, whose texts are longer: nothing that matters is pushed out.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
[ -e "${MISHEARD%/src/misheard}/share/locale/de/LC_MESSAGES/misheard.mo" ] ||
    skip "the German translation is not built"
index_fixtures
# Any locale but C lets LANGUAGE choose; the real one also brings its decimal comma.
german=(LANGUAGE=de LC_ALL=C.UTF-8)
mkdir locales
if localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8 2>/dev/null; then
    # glibc's newlocale() leaks its copy of LOCPATH.
    echo leak:argz_add_sep >leaks
    german=(LANGUAGE=de LC_ALL=de_DE.UTF-8 "LOCPATH=$scratch/locales"
        "LSAN_OPTIONS=suppressions=$scratch/leaks")
fi

expect_frame() {
    see '1 .*2 .*3 .*4 .*5 .*6 .* t ' '\? [[:alpha:]]+ +q [[:alpha:]]+$|^ q [[:alpha:]]+$' "$@"
    lacks '\b(Overview|language|help|quit|row [0-9]+)\b' || die "still English: $(screen)"
}

for size in '80 24' '200 50'; do
    read -r columns lines <<<"$size"
    browse "$columns" "$lines" "${german[@]}"
    expect_frame '^▶ +kitchen .*rough .* 11[.,]5 ?%' '▇' ' e [[:alpha:]]'
    press Enter
    expect_frame 'system=rough' '^▶.*soup +soap'
    press Enter
    expect_frame '▶rough cook: um +shall we start with the \*soap' 'tidy +·· cook: shall .* the  soup'
    press '?' && see '┌─' 'Esc'
    lacks 'move up' || die "the help is English"
    press Escape c scripts Enter x 5 c scripts Enter Enter
    expect_frame '▶any +·· 我们 \*今天 去 北京 \+啊 吧'
    press ']'
    expect_frame '▶any +·· मैं कल \*किताबें'
    for tab in 2 4 6 3; do press "$tab"; done
    press e "de-$columns.csv" Enter && see "export test.db errors .*de-$columns.csv"
    finish
    misheard export test.db errors --corpus scripts --format csv | cmp - "de-$columns.csv"
done
