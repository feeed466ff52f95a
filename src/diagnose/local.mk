libmisheard_a_SOURCES += \
	src/diagnose/blame.c src/diagnose/blame.h \
	src/diagnose/blame_scores.c src/diagnose/blame_scores.h \
	src/diagnose/utterance_names.c src/diagnose/utterance_names.h \
	src/tables/blame.c src/tables/blame.h src/tables/blame_verdicts.c
