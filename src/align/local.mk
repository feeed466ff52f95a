libmisheard_a_SOURCES += \
	src/align/bridges.c src/align/bridges.h \
	src/align/corridor.c src/align/corridor.h \
	src/align/edit.c src/align/edit.h \
	src/align/lattice.h \
	src/align/network.c src/align/network.h \
	src/align/path.c src/align/path.h \
	src/align/scoring.c src/align/scoring.h \
	src/align/staircase.c src/align/staircase.h \
	src/align/strip.c src/align/strip.h \
	src/align/trellis.c src/align/trellis.h \
	src/align/vector.h \
	src/score/matcher.c src/score/matcher.h \
	src/score/matcher_lattice.c src/score/matcher_lattice.h \
	src/score/matcher_words.c src/score/matcher_words.h
