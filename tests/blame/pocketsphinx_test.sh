#!/usr/bin/env bash
# Runs the script of docs/blame.md.
# shellcheck source=tests/support/support.sh
source "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora
for tool in pocketsphinx_batch sphinx_lm_eval flac; do
    command -v $tool >/dev/null || skip "$tool is not installed"
done
[ -d /usr/share/pocketsphinx/model/en-us ] || skip "pocketsphinx-en-us is not installed"

# shellcheck disable=SC2016 # these backticks are Markdown's
sed -n '/^```bash/,/^```$/{/^```/!p}' "$MISHEARD_SOURCE/docs/blame.md" >sphinx-scores
clips=$corpora/data/audio/librispeech-other
flac -sd "$clips/3331-159605-0004.flac" -o clip.wav
ln -s clip.wav unknown.wav
awk -F '\t' '/^3331-159605-0004/ { print "clip", $4; print "unknown qqq", $4 }' "$clips/clips.tsv" >ref.txt
bash sphinx-scores . ref.txt -beam 1e-15 -wbeam 1e-10 -pbeam 1e-15 >scores.tsv
misheard index scores.db scores.tsv --scores scores.tsv --lang en 2>/dev/null
expect_equal 'search|unscored' "$(values cause export scores.db verdicts)"
