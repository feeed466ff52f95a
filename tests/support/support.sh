# shellcheck shell=bash
# What the shell tests share. Sourcing it moves into a scratch folder that is removed at the end.
set -euo pipefail

scratch=$(mktemp -d)
trap 'chmod -R u+w "$scratch"; rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C.UTF-8 LANGUAGE='' XDG_DATA_HOME=$scratch/user-data
export XDG_STATE_HOME=$scratch/user-state

misheard() {
    "$MISHEARD" "$@"
}

die() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    exit 1
}

# Reports the test as skipped.
skip() {
    echo "skipped: $*"
    exit 77
}

# Sets $corpora to the folder of public data and expected results, or skips the test.
need_corpora() {
    corpora=${MISHEARD_CORPORA:-}
    [ -d "$corpora/data" ] || skip "MISHEARD_CORPORA names no folder of corpora"
}

# expect_equal EXPECTED ACTUAL
expect_equal() {
    [ "$1" = "$2" ] || die "expected '$1', got '$2'"
}

# expect_failure STATUS PATTERN ARGUMENT...: misheard exits so, and its message matches.
expect_failure() {
    local wanted=$1 pattern=$2 status=0
    shift 2
    misheard "$@" >failure.out 2>failure.err || status=$?
    [ "$status" = "$wanted" ] || die "exit status $status from: $*: $(cat failure.err)"
    grep -Eq -- "$pattern" failure.err || die "no '$pattern' in: $(cat failure.err)"
}

# values COLUMNS ARGUMENT...: those columns of a table, with spaces between cells and | between rows.
values() {
    local columns=$1
    shift
    misheard "$@" --format tsv --columns "$columns" | tail -n +2 | tr '\t' ' ' | paste -sd '|'
}

# compile_latex FILE...: one document of them all. In draft mode no fonts need to be drawn.
compile_latex() {
    {
        printf '%s\n' '\documentclass{article}\tracinglostchars=3'
        sed -n 's/^% \(\\usepackage\)/\1/p' "$@"
        printf '%s\n' '\begin{document}'
        printf '\\input{%s}\\par\n' "$@"
        printf '%s\n' '\end{document}'
    } >paper.tex
    TEXMFVAR=$scratch/texmf pdflatex -draftmode -interaction=nonstopmode -halt-on-error paper.tex >log || die "$(tail -20 log)"
}
