#!/usr/bin/env bash
# Every table of the catalogue can be shown, drawn and opened, and exports as its command does.
# shellcheck source=tests/screen/screen.sh
source "$MISHEARD_SOURCE/tests/screen/screen.sh"
index_demo
browse 200 50

# same_as_command FILE: the command on the screen writes the same bytes as the browser did.
same_as_command() {
    see "Wrote .* to $1" "^misheard export "
    mv "$1" from-browser
    eval "$(screen | sed -n "/^misheard export/,\$p" | head -n -1)" 2>export.log
    cmp "$1" from-browser || die "$1 differs from its command's output"
}

press l en Enter
formats=(tsv csv json md tex) count=0
for table in $(table_names); do
    file=$table.${formats[count++ % ${#formats[@]}]}
    press t "$table" Enter i
    see "misheard export test.db $table --lang en"
    press Escape
    # A table that cannot be built without further options or data says so.
    if ! misheard export test.db "$table" --lang en --limit 1 >/dev/null 2>&1; then
        see 'no rows'
        continue
    fi
    press e "$file" Enter
    same_as_command "$file"
    press p Right Down Left Up PageDown End Home Enter j Enter
done
((count >= 15)) || die "only $count tables were listed"

# Sorting twice leaves ties in the table's own order, on the screen as in the command.
press 6 s word Enter s ref_count Enter s ref_count Enter
see 'ref_count▲' "^▶.* $(values word export test.db words --lang en --sort ref_count --limit 1) "

# Sorting, grouping, columns and selected rows all reach the file.
press 2 b speaker Enter s del_rate Enter C ref_words Enter Space j Space Space k Space
see '2 selected'
press e chosen.csv Enter
same_as_command chosen.csv
expect_equal 3 "$(wc -l <chosen.csv)"
see ' --by speaker --sort=-del_rate --columns ' '--rows 1,3 '
press u p e picture.svg Enter
same_as_command picture.svg
press 3 Enter e utterance.tsv Enter
same_as_command utterance.tsv
see 'export test.db transcript .*utterance='

if misheard export test.db summary -o probe.xlsx 2>export.log; then
    press 2 e book.xlsx Enter
    same_as_command book.xlsx
fi

# Several tables go into one file where the format holds many, and else into one each.
press 6 m 2 m 3 m m
see '2 tables marked'
press e both.md Enter
same_as_command both.md
press t summary Space errors Space Enter e each.csv Enter
see 'Wrote .* each-summary.csv, each-errors.csv'
misheard export test.db errors --lang en --format csv | cmp - each-errors.csv

# Nothing is overwritten unasked, and the database never.
echo precious >old.csv
press e old.csv Enter n && see 'Nothing was written'
expect_equal precious "$(cat old.csv)"
press e old.csv Enter y
same_as_command old.csv
ln -s test.db alias.csv
press e alias.csv Enter && see 'alias.csv.*database'
press C-u table.doc Enter && see 'doc.*csv'
press C-u Enter && see 'Type a file name'
press no/such/folder.csv Enter && see 'No such file'

# Long work shows its progress and can be cancelled. A pipe that nobody reads is long work.
mkfifo pipe.csv
press e pipe.csv Enter && see 'Exporting… ' '^ Esc cancel$'
press Escape && see 'Cancelled' 'q quit'
cat pipe.csv >/dev/null

# Keys typed ahead of a file's name are the name, and quitting waits for the file.
press 3 e quiet.tsv Enter
finish
misheard export test.db errors --lang en | cmp - quiet.tsv

# A temporary database's transcripts are safe as well.
printf 'id,text\na,um yes\n' >ref.csv
printf 'id,text\na,yes\n' >hyp.csv
start 100 24 compare ref.csv hyp.csv
see '^▶'
press e hyp.csv Enter y && see 'hyp.csvy'
press C-u new.csv Enter && see 'misheard export DATABASE summary'
finish
expect_equal a,yes "$(tail -n 1 hyp.csv)"
