#!/usr/bin/env bash
# Exit statuses, and messages that say what to do.
source "$MISHEARD_SOURCE/tests/support/support.sh"

printf 'u1 So, we went home and it was very late.\nu2 um yes\n' >ref.txt
printf 'u1 so we want home and it was very late\nu2 yes\n' >hyp.txt

misheard --version | grep -Eq '^misheard [0-9]' || die "no version"
misheard --help | grep -q 'train tagger' || die "no list of commands"
expect_failure 2 'Usage'
expect_failure 2 'no command .scores' scores
expect_failure 2 'no command .train dragon' train dragon
expect_failure 2 'too few' score
expect_failure 2 'unexpected argument .extra' export a.db summary extra
expect_failure 2 'colour' score ref.txt hyp.txt --colour
expect_failure 2 'none, case, whisper, basic, standard, hub5' score ref.txt hyp.txt --normalize all
expect_failure 2 'fragments, optional, fillers' score ref.txt hyp.txt --forgive fillers,sins
expect_failure 2 'from 1 to' score ref.txt hyp.txt --jobs 0
expect_failure 2 'language code' score ref.txt hyp.txt --lang ../en
expect_failure 2 'not among hyp' score ref.txt hyp.txt --human typist
expect_failure 2 'tsv' score ref.txt hyp.txt -o table.docx
expect_failure 2 'summary' export a.db sumary

# Bad input names the file and line, and leaves no database behind.
printf 'u1 so\nu2 caf\xe9\n' >latin.txt
printf 'u1 so\nu2 yes\nu1 again\n' >twice.txt
printf 'x1 so\nx2 yes\n' >strangers.txt
printf 'so (u1)\nyes { a / b (u2)\n' >broken.trn
expect_failure 1 'absent.txt' index new.db ref.txt absent.txt
expect_failure 1 'latin.txt:2: .*--encoding' index new.db ref.txt latin.txt
expect_failure 1 'twice.txt:3: ' index new.db ref.txt twice.txt
expect_failure 1 'strangers.txt' index new.db ref.txt strangers.txt --pair id
expect_failure 1 'broken.trn:2: ' index new.db ref.txt broken.trn
expect_failure 1 'missing.arpa' index new.db ref.txt hyp.txt --lm missing.arpa
[ ! -e new.db ] || die "a failed run left a database"

# The language and the pairing are always reported, and only the table goes to standard output.
misheard score ref.txt hyp.txt >table.tsv 2>told.txt
expect_equal 2 "$(wc -l <table.tsv)"
grep -q 'language: en, judging by the text' told.txt || die "$(cat told.txt)"
grep -q 'paired by id: hyp' told.txt || die "$(cat told.txt)"
expect_equal "en" "$(values lang score ref.txt hyp.txt --lang EN-gb 2>/dev/null)"
expect_equal "fi 1" "$(values lang,sub score ref.txt hyp.txt --lang 'fi' --normalize basic 2>told.txt)"
grep -q 'no pack, so words get no categories' told.txt || die "$(cat told.txt)"

echo 'sales rose 12% in 2019' >short.txt
echo 'sales rose twelve percent in twenty nineteen' >spoken.txt
expect_equal "en 0" "$(values lang,wer score short.txt spoken.txt 2>/dev/null)"

# Odd names are only names.
cp hyp.txt ./-dash.txt
expect_equal "1" "$(misheard score --columns sub -- ref.txt -dash.txt 2>/dev/null | tail -n 1)"
for name in ':memory:' 'file:x?mode=memory' "it's é.db"; do
    misheard index "$name" ref.txt hyp.txt --corpus "o'brien; DROP TABLE word" 2>/dev/null
    expect_equal "1" "$(values sub export "$name" summary)"
done
expect_failure 1 '␛' score ref.txt $'\e[2Jabsent.txt'

# Neither a plain C locale nor a decimal comma changes a result.
LC_ALL=C misheard score ref.txt hyp.txt --corpus café >plain.tsv 2>/dev/null
misheard score ref.txt hyp.txt --corpus café 2>/dev/null | cmp - plain.tsv

# Without a terminal the browser's commands point to export.
expect_failure 1 'export' browse ':memory:' </dev/null
expect_failure 1 'export' compare ref.txt hyp.txt </dev/null
expect_failure 1 'export' demo </dev/null

# On a terminal, indexing shows its progress and tables are text.
script -qec "'$MISHEARD' index shown.db ref.txt hyp.txt && '$MISHEARD' export shown.db summary" \
    terminal.log </dev/null >/dev/null
grep -q 'Indexing \[.*%' terminal.log || die "no progress"
grep -Eq 'hyp .*[0-9]%' terminal.log || die "no text table: $(cat terminal.log)"

# A language may be named as files and people name it.
echo 'a few words' >named.txt
for name in nl-BE NLD dut Dutch; do
    expect_equal nl "$(values lang score named.txt same=named.txt --lang "$name" 2>/dev/null)"
done
expect_failure 2 'language code' score named.txt same=named.txt --lang Dutsch

# Output leaves what is there to append to, and the permissions of what it replaces.
echo earlier >log.tsv
chmod 664 log.tsv
misheard score named.txt same=named.txt -o /dev/stdout >>log.tsv 2>/dev/null
expect_equal earlier "$(head -n 1 log.tsv)"
(umask 077 && misheard score named.txt same=named.txt -o log.tsv 2>/dev/null)
expect_equal 664 "$(stat -c %a log.tsv)"

expect_equal "$(misheard merge --help)" "$(misheard help merge)"
