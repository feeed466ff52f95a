# A harness gets its main() from the test library (replay.c), unless libFuzzer is linked first.
check_PROGRAMS += \
	tests/fuzz/chat_fuzzer \
	tests/fuzz/cues_fuzzer \
	tests/fuzz/equivalents_fuzzer \
	tests/fuzz/estimator_fuzzer \
	tests/fuzz/json_fuzzer \
	tests/fuzz/language_model_fuzzer \
	tests/fuzz/lines_fuzzer \
	tests/fuzz/packing_fuzzer \
	tests/fuzz/pairing_fuzzer \
	tests/fuzz/subtitles_fuzzer \
	tests/fuzz/table_fuzzer \
	tests/fuzz/tagger_fuzzer \
	tests/fuzz/text_fuzzer \
	tests/fuzz/tiers_fuzzer \
	tests/fuzz/treebank_fuzzer
libtestsupport_a_SOURCES += tests/fuzz/fuzz.c tests/fuzz/fuzz.h tests/fuzz/replay.c
EXTRA_DIST += build-aux/fuzz tests/fuzz/corpus
