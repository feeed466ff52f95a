libmisheard_a_SOURCES += \
	src/score/crosstalk.c src/score/crosstalk.h \
	src/score/cut.c src/score/cut.h \
	src/score/flags.c src/score/flags.h \
	src/score/jobs.c src/score/jobs.h \
	src/score/pair.h \
	src/score/recorder.c src/score/recorder.h \
	src/score/scorer.c src/score/scorer.h \
	src/score/scoring.c src/score/scoring.h \
	src/score/written.c src/score/written.h

dist_check_SCRIPTS += tests/score/cutting_test.sh
