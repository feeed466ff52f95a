#!/usr/bin/env bash
# Rescoring real corpora gives the tables of a fresh index.
source "$MISHEARD_SOURCE/tests/support/support.sh"
source "$MISHEARD_SOURCE/tests/store/rescoring.sh"
need_corpora

nist=$corpora/data/nist
rescores_like_index "$nist/lvc_refe.stm" "$nist/lvc_hypc.ctm" -- '--overlap off' \
    "--normalize hub5 --costs nist --equivalents $nist/example.glm"
rescores_like_index "$nist/csrnab.ref" "$nist/csrnab.hyp" -- '--normalize case --forgive optional'

mkdir ref hyp
cp "$corpora"/data/primock57/ref-textgrid/day1_consultation0[12]* ref
cp "$corpora"/data/primock57/asr/whisper/day1_consultation0[12]* hyp
rescores_like_index ref hyp -- '--overlap off'
