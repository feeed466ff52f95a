# shellcheck shell=bash
# What the tests of rescoring share.

index() {
    misheard index "$@" 2>index.err || die "$(cat index.err)"
}

# The tables, and the stored rows that they do not show in full.
content() {
    misheard export "$1" summary,utterances,alignment,errors,forgiven,frequency,surprisal --format md 2>/dev/null
    sqlite3 "$1" 'SELECT hex(times), hex(packed_extras) FROM result; SELECT hex(times) FROM utterance;
        SELECT settings FROM corpus'
}

same_tables() {
    diff <(content "$1") <(content "$2") >content.diff ||
        die "the tables of $1 and $2 differ $(head -n 12 content.diff)"
}

# rescores_like_index INPUT... -- OPTIONS...: for each OPTIONS, rescoring there and back again.
rescores_like_index() {
    local input=() options
    while [ "$1" != -- ]; do
        input+=("$1")
        shift
    done
    shift
    rm -f default.db
    index default.db "${input[@]}"
    local lang
    lang=$(sqlite3 default.db "SELECT settings ->> 'lang' FROM corpus")
    cp default.db same.db
    misheard rescore same.db 2>/dev/null
    same_tables default.db same.db
    for line; do
        echo "${input[0]}: $line"
        read -ra options <<<"$line"
        rm -f other.db
        index other.db "${input[@]}" "${options[@]}"
        cp default.db there.db
        misheard rescore there.db "${options[@]}" 2>/dev/null
        same_tables other.db there.db
        misheard rescore other.db --overlap on --normalize standard --costs edit --unit word \
            --lang "$lang" --lm ngram --forgive none --equivalents none --ignore none \
            --missing delete 2>/dev/null
        same_tables default.db other.db
    done
}
