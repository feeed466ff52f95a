libmisheard_a_SOURCES += \
	src/diagnose/audio.c src/diagnose/audio.h \
	src/diagnose/blame.c src/diagnose/blame.h \
	src/diagnose/blame_scores.c src/diagnose/blame_scores.h \
	src/diagnose/pitch.c src/diagnose/pitch.h \
	src/diagnose/prosody.c src/diagnose/prosody.h \
	src/diagnose/repair_cues.c src/diagnose/repair_cues.h \
	src/diagnose/repair_model.c src/diagnose/repair_model.h \
	src/diagnose/repair_pairs.c src/diagnose/repair_pairs.h \
	src/diagnose/repairs.c src/diagnose/repairs.h \
	src/diagnose/utterance_names.c src/diagnose/utterance_names.h \
	src/diagnose/word_match.c src/diagnose/word_match.h \
	src/diagnose/word_measures.c src/diagnose/word_measures.h \
	src/diagnose/repair_fit.c \
	src/tables/blame.c src/tables/blame.h src/tables/blame_verdicts.c src/tables/repairs.c
src_misheard_SOURCES += src/cli/train_repairs.c

check_PROGRAMS += \
	tests/diagnose/blame_evidence_test \
	tests/diagnose/blame_rules_test \
	tests/diagnose/pitch_test \
	tests/fuzz/diagnose_fuzzer
dist_check_SCRIPTS += \
	tests/diagnose/blame_test.sh \
	tests/diagnose/corpora_test.sh \
	tests/diagnose/pocketsphinx_test.sh \
	tests/diagnose/repairs_audio_test.sh \
	tests/diagnose/repairs_test.sh
