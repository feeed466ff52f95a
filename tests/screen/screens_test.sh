#!/usr/bin/env bash
# Whole screens at both sizes, with Chinese, Hindi and Hebrew text.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
index_fixtures

for size in '80 24' '200 50'; do
    read -r columns lines <<<"$size"
    browse "$columns" "$lines"
    expect_screen "overview-$columns"
    press Enter
    expect_screen "errors-$columns"
    press j Enter
    expect_screen "alignment-$columns"
    press w
    expect_screen "written-$columns"
    press w '?'
    expect_screen "help-$columns"
    press Escape c
    expect_screen "picker-$columns"
    press scr Enter x 5 c scr Enter Enter
    expect_screen "chinese-$columns"
    press ']'
    expect_screen "hindi-$columns"
    finish
done

browse 80 24 --corpus scripts
press 5 / שלום Enter Enter
see 'שלום.* מה.* שלומך.* היום' 'press R'
press R
see 'םויה +ךמולש המ םולש$' 'םויה \* עמשנ המ םולש$'
press Left
see 'REF +םויה'
press ']' w
# shellcheck disable=SC2016
see 'café =1\+1 <script> 50% \$x_1\$ \| end'
finish
