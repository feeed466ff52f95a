libmisheard_a_SOURCES += \
	src/read/arrange.c src/read/arrange.h \
	src/read/columns.c src/read/columns.h \
	src/read/comparison.c src/read/comparison.h \
	src/read/cutting.c \
	src/read/default_names.c src/read/default_names.h \
	src/read/file_names.c src/read/file_names.h \
	src/read/folder.c src/read/folder.h \
	src/read/folder_list.c \
	src/read/formats.c src/read/formats.h \
	src/read/input.c src/read/input.h \
	src/read/kaldi_folder.c \
	src/read/meta.c \
	src/read/partners.c src/read/partners.h \
	src/read/pieces.c src/read/pieces.h \
	src/read/reader.c src/read/reader.h \
	src/read/sheet.c src/read/sheet.h \
	src/read/source.c src/read/source.h \
	src/read/span.c src/read/span.h \
	src/read/transcript.c src/read/transcript.h \
	src/read/turns.c \
	src/read/formats/chat.c \
	src/read/formats/chat_words.c src/read/formats/chat_words.h \
	src/read/formats/ctm.c \
	src/read/formats/cue_text.c src/read/formats/cue_text.h \
	src/read/formats/eaf.c \
	src/read/formats/first_words.c src/read/formats/first_words.h \
	src/read/formats/kaldi.c \
	src/read/formats/labels.c \
	src/read/formats/nist.c src/read/formats/nist.h \
	src/read/formats/nlp.c \
	src/read/formats/plain.c \
	src/read/formats/rows.c src/read/formats/rows.h \
	src/read/formats/stm.c \
	src/read/formats/subtitles.c \
	src/read/formats/table.c \
	src/read/formats/textgrid.c \
	src/read/formats/tier_roles.c src/read/formats/tier_roles.h \
	src/read/formats/tiers.c src/read/formats/tiers.h \
	src/read/formats/trn.c \
	src/read/json/json.c \
	src/read/json/json_assemblyai.c \
	src/read/json/json_aws.c \
	src/read/json/json_azure.c \
	src/read/json/json_deepgram.c \
	src/read/json/json_google.c \
	src/read/json/json_rows.c src/read/json/json_rows.h \
	src/read/json/json_whisper.c \
	src/read/json/json_whisper_cpp.c \
	src/read/json/jsonl.c \
	src/read/json/vendor.c src/read/json/vendor.h \
	src/read/pairing/pair_id.c \
	src/read/pairing/pair_line.c \
	src/read/pairing/pair_segment.c \
	src/read/pairing/pair_time.c \
	src/read/pairing/pairing.c src/read/pairing/pairing.h \
	src/read/pairing/speaker_files.c src/read/pairing/speaker_files.h

src_misheard_SOURCES += \
	src/cli/read_options.c src/cli/read_options.h \
	src/cli/show.c

check_PROGRAMS += \
	tests/read/formats_test \
	tests/read/pairing_test

dist_check_SCRIPTS += \
	tests/read/dialogue_test.sh \
	tests/read/samples_test.sh

EXTRA_DIST += \
	tests/read/dialogue \
	tests/read/outline.h \
	tests/fuzz/transcripts.h
