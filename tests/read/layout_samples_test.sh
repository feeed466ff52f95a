#!/usr/bin/env bash
# Small files in the layouts of many programs and corpora give what was said in them.
source "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora

wrong=
while IFS=$'\1' read -r name ref hyp words speakers must; do
    folder=$corpora/data/layouts/$name
    if ! misheard score "$folder/$ref" "$folder/$hyp" >/dev/null 2>refusal; then
        [ "$must" = "read or refuse" ] && [ -s refusal ] || wrong+=" $name:refused"
        continue
    fi
    read -r count errors < <(values ref_words,sub,del,ins score "$folder/$ref" "$folder/$hyp" 2>/dev/null |
        awk '{ print $1, $2 + $3 + $4 }')
    found=$(misheard show "$folder/$ref" 2>/dev/null | awk '$1 == "Speakers:" { print $2 }')
    [ "$errors ${words:-$count} ${speakers:-$found}" = "0 $count $found" ] ||
        wrong+=" $name:$errors-errors,$count-words,$found-speakers"
done < <(tail -n +2 "$corpora/expected/layouts.tsv" | tr '\t' '\1')
expect_equal "" "$wrong"
