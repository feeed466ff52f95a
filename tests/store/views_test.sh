#!/usr/bin/env bash
# The SQL views give, in the stock shell, what `export` gives.
source "$MISHEARD_SOURCE/tests/support/support.sh"

misheard demo -o demo.db 2>/dev/null
printf '{ so / well so } we (uh) left (a-1)\n(a-2)\nyes (a-3)\n' >ref.trn
printf 'well so he left (a-1)\nthanks (a-2)\n' >hyp.trn
misheard index demo.db ref.trn hyp.trn --corpus alternatives --lang none 2>/dev/null

# agrees VIEW COLUMN...: times and rates are compared to three decimals.
agrees() {
    local view=$1 stored='' exported='' column
    shift
    for column; do
        case $column in
        wer | time) local shape='round(%s, 3)' ;;
        *) local shape="coalesce(%s, '')" ;;
        esac
        stored+=,${shape/\%s/\"$column\"}
        exported+=,${shape/\%s/value->>\'$column\'}
    done
    misheard export demo.db "$view" -o table.json 2>/dev/null
    sqlite3 demo.db "SELECT ${stored#,} FROM $view" >stored.txt
    sqlite3 :memory: "SELECT ${exported#,} FROM json_each(CAST(readfile('table.json') AS TEXT))" >exported.txt
    [ "$(wc -l <stored.txt)" -ge 10 ] || die "too few rows in $view"
    diff <(sort stored.txt) <(sort exported.txt) || die "$view differs"
}

place=(corpus system recording utterance speaker)
pair=("${place[@]}" op ref hyp {ref,hyp}_{pos,category,phenomenon} overlap)
agrees summary corpus lang system kind utterances missing ref_words hyp_words correct sub del ins wer
agrees utterances "${place[@]}" ref hyp ref_words sub del ins wer decode_time flags
agrees alignment "${pair[@]}" forgiven
agrees errors "${pair[@]}" left right time
