#!/bin/bash
# Real files of each format load without options, with the words that other tools count in them.
# shellcheck source=tests/support/support.sh
. "$MISHEARD_SOURCE/tests/support/support.sh"
need_corpora

while read -r file words; do
    expect_equal "$file Words: $words" \
        "$file $(misheard show "$corpora/data/$file" 2>/dev/null | sed -n '/^Words:/p' | sed -n 1p)"
done <<'END'
dutch-news/example.ctm 284
dutch-news/example.stm 279
formats/assemblyai/assemblyai_transcription.json 60
formats/assemblyai/assemblyai_utterances.json 60
formats/aws-transcribe/03-speaker-identification.json 354
formats/azure/summarizationInputSample.json 36
formats/azure/transcriptSample.json 6
formats/chat/file01.cha 37
formats/chat/test.cha 81
formats/deepgram/dg_transcription.json 62
formats/eaf/file02.eaf 36
formats/google-stt/gcpSttPunctuation.sample.json 1767
formats/kaldi-text/text_hyp 85
formats/kaldi-text/text_ref 92
formats/seglst/hyp.seglst.json 85
formats/seglst/ref.seglst.json 92
formats/srt/buzzcast.srt 5287
formats/textgrid/H_UTF16.TextGrid 10
formats/textgrid/bobby_words_with_newlines.TextGrid 4
formats/webvtt/zoom_meeting001_transcript.vtt 8240
formats/whisper-json/whisper_timestamped.json 59
formats/whisperx-json/aligned_transcript.json 13
hats/hats.tsv 11596
ifadv/DVA13U.eaf 3591
ifadv/IFADV_DAV13U.csv 3591
END

expect_equal 7 "$(values sector score "$corpora/data/earnings21/ref" "$corpora/data/earnings21/asr/google" \
    --normalize none --meta "$corpora/data/earnings21/recordings.csv" --by sector | tr '|' '\n' | wc -l)"
