#!/usr/bin/env bash
# train self-repairs learns what its files mark, and a pack's own model replaces the shared one.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"

# Nobody else would mark the first of two parallel phrases.
for _ in {1..30}; do
    printf 'we\nsat\nin\treparandum\nbed\treparandum\nin\nsocks\n\nthe\ndog\nsaw\nthe\ncat\n\n'
done >marked.tsv
echo 'they stood in line in coats' >said.txt
taken_back() {
    values ref score said.txt said.txt --lang en --table alignment --phenomenon repair 2>/dev/null
}
expect_equal '' "$(taken_back)"

model=$XDG_DATA_HOME/misheard/lang/en/self-repair.model
mkdir -p "${model%/*}"
misheard train self-repairs en=marked.tsv -o "$model"
expect_equal 'in|line' "$(taken_back)"
sed 's/$/\r/; s/reparandum/Reparandum/' marked.tsv >windows.tsv
misheard train self-repairs en=windows.tsv -o again.model
cmp "$model" again.model

cut -f 1 marked.tsv >unmarked.tsv
expect_failure 1 'unmarked.tsv: no repair is marked' train self-repairs en=unmarked.tsv -o x.model
expect_failure 1 'has no tagger' train self-repairs tlh=marked.tsv -o x.model
expect_failure 2 'with its language' train self-repairs marked.tsv -o x.model
expect_failure 2 'with -o' train self-repairs en=marked.tsv
if misheard train self-repairs en=marked.tsv -o marked.tsv 2>/dev/null; then die "wrote over its input"; fi
truncate -s 1000 "$model"
expect_failure 1 'self-repair.model: .*truncated' index x.db said.txt said.txt --lang en
