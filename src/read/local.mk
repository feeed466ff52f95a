libmisheard_a_SOURCES += \
	src/read/arrange.c src/read/arrange.h \
	src/read/chat.c \
	src/read/chat_words.c src/read/chat_words.h \
	src/read/columns.c src/read/columns.h \
	src/read/comparison.c src/read/comparison.h \
	src/read/ctm.c \
	src/read/cue_text.c src/read/cue_text.h \
	src/read/cutting.c \
	src/read/default_names.c src/read/default_names.h \
	src/read/eaf.c \
	src/read/file_names.c src/read/file_names.h \
	src/read/folder.c src/read/folder.h \
	src/read/folder_list.c \
	src/read/formats.c src/read/formats.h \
	src/read/input.c src/read/input.h \
	src/read/json.c \
	src/read/json_assemblyai.c \
	src/read/json_aws.c \
	src/read/json_azure.c \
	src/read/json_deepgram.c \
	src/read/json_google.c \
	src/read/json_rows.c src/read/json_rows.h \
	src/read/json_whisper.c \
	src/read/json_whisper_cpp.c \
	src/read/jsonl.c \
	src/read/kaldi.c \
	src/read/kaldi_folder.c \
	src/read/meta.c \
	src/read/nist.c src/read/nist.h \
	src/read/nlp.c \
	src/read/pair_id.c \
	src/read/pair_line.c \
	src/read/pair_segment.c \
	src/read/pair_time.c \
	src/read/pairing.c src/read/pairing.h \
	src/read/partners.c src/read/partners.h \
	src/read/pieces.c src/read/pieces.h \
	src/read/plain.c \
	src/read/reader.c src/read/reader.h \
	src/read/rows.c src/read/rows.h \
	src/read/sheet.c src/read/sheet.h \
	src/read/source.c src/read/source.h \
	src/read/span.c src/read/span.h \
	src/read/stm.c \
	src/read/subtitles.c \
	src/read/table.c \
	src/read/textgrid.c \
	src/read/tier_roles.c src/read/tier_roles.h \
	src/read/tiers.c src/read/tiers.h \
	src/read/transcript.c src/read/transcript.h \
	src/read/trn.c \
	src/read/turns.c \
	src/read/vendor.c src/read/vendor.h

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
