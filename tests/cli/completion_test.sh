#!/usr/bin/env bash
source "$MISHEARD_SOURCE/tests/support/support.sh"
source "$MISHEARD_SOURCE/build-aux/completion.bash"

# What Tab offers after these words, of which the last is being typed.
offers() {
    COMP_WORDS=("$MISHEARD" "$@")
    COMP_CWORD=$#
    _misheard "$MISHEARD" "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
    echo "${COMPREPLY[*]}"
}

expect_equal "report rescore remove" "$(offers re)"
expect_equal "train" "$(offers tr)"
expect_equal "ngram" "$(offers train n)"
expect_equal "--normalize" "$(offers score a b --norm)"
expect_equal "--output" "$(offers train gru --out)"
expect_equal "categories calibration" "$(offers export talk.db ca)"
expect_equal "standard" "$(offers score a b --normalize s)"
expect_equal "hub5" "$(offers score a b --normalize = h)"
expect_equal "" "$(offers index '')"

# The program takes every value that is offered.
misheard demo -o demo.db 2>/dev/null
echo 'so we went home' >one.txt
for option in --normalize --costs --forgive --unit --overlap --pair --missing --lang --ref-format; do
    choices=$(_misheard_values "$option" "$MISHEARD")
    [ -n "$choices" ] || die "$option has no values"
    for value in $choices; do
        status=0
        misheard score one.txt one.txt "$option" "$value" >/dev/null 2>&1 || status=$?
        [ "$status" -lt 2 ] || die "$option $value"
    done
done
for option in --kind --category --phenomenon --op --format; do
    for value in $(_misheard_values "$option"); do
        table=summary
        [[ $value != eaf && $value != textgrid ]] || table='transcript --recording allotment'
        # shellcheck disable=SC2086
        misheard export demo.db $table "$option" "$value" >/dev/null 2>&1 || die "$option $value"
    done
done
