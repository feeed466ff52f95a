#!/bin/bash
# One dialogue in every format gives one summary, however its file was saved.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

dialogue=$MISHEARD_SOURCE/tests/read/dialogue
counts() {
    values ref_words,sub,del,ins score "$@" --normalize basic --lang en 2>/dev/null | tr '|' '\n' | sort -u
}
echo "is the cafe open well I think so it isn't far at all" >heard.txt

systems=()
for file in "$dialogue"/*; do
    name=${file##*/}
    saved="é ${name%.*}.$(tr '[:lower:]' '[:upper:]' <<<"${name##*.}")"
    mkdir -p windows utf16 packed
    { printf '\xef\xbb\xbf\r\n%s' "$(sed 's/$/\r/' "$file")"; } >"windows/$saved"
    { iconv -f utf-8 -t utf-16 "$file"; } >"utf16/$name"
    { cat "$file" && echo; } | gzip >"packed/$name.gz"
    systems+=("$file")
done
for file in "$dialogue"/*; do
    expect_equal "14 1 3 2" "$(counts "$file" heard.txt)"
    expect_equal "14 0 0 0" "$(counts "$file" "${systems[@]}")"
done
expect_equal "14 0 0 0" "$(counts "$dialogue/plain.txt" windows/* utf16/* packed/*)"

shown=$(misheard show "$dialogue/talk.cha")
expect_equal "Format: chat|Language: en|Recordings: 1|Speakers: 2 (A, B)|Utterances: 4|Words: 14" \
    "$(head -n 6 <<<"$shown" | paste -sd '|')"
expect_equal "talk 2 B 2.00 3.50 Well, um I th- think so." "$(sed -n 10p <<<"$shown" | tr '\t' ' ')"
printf 'ref,one,two\nYes [cough] \033[31m\033c,a,b\n' >both.csv
expect_equal "yes c|a|b" "$(misheard show both.csv --hyp-column one,two --normalize basic |
    awk -F '\t' '$2 == 1 { print $6 }' | paste -sd '|')"
if misheard show both.csv | grep -q $'\033'; then die "a control character reached the terminal"; fi
expect_failure 2 "choose from" show both.csv --normalize lots
expect_failure 2 "two systems are named" score heard.txt a=heard.txt a=heard.txt
misheard show both.csv --hyp-column one --missing skip --costs nist --corpus any >/dev/null

mkdir -p nested/later
echo yes | tee nested/a.txt >nested/later/b.txt
misheard show nested 2>&1 | grep -c 'later/b.txt”, were not read' >/dev/null || die "a subfolder went unmentioned"

mkdir speakers
echo "Speaker: yes" | tee speakers/a_doctor.txt >speakers/a_patient.txt
printf 'Doctor: yes\nDoctor: no\n' >speakers/b_doctor.txt
expect_equal "Speakers: 2 (doctor, patient)" "$(misheard show speakers --recording '(.)_' | grep ^Speakers)"

head -c 40 packed/plain.txt.gz >cut.txt.gz
expect_failure 1 "cut short" show cut.txt.gz
truncate -s 1025M huge.txt
expect_failure 1 "limit of 1024 MiB" show huge.txt
head -c $((65 << 20)) /dev/zero | tr '\0' a >long.txt
expect_failure 1 "long.txt:1: .* limit of 64 MiB" show long.txt
