libmisheard_a_SOURCES += \
	src/align/bridges.c src/align/bridges.h \
	src/align/corridor.c src/align/corridor.h \
	src/align/edit.c src/align/edit.h \
	src/align/interleave.c src/align/interleave.h \
	src/align/lanes.c src/align/lanes.h \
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
	src/score/matcher_overlap.c src/score/matcher_overlap.h \
	src/score/matcher_words.c src/score/matcher_words.h

check_LIBRARIES += tests/align/liboracle.a
tests_align_liboracle_a_SOURCES = tests/align/oracle.c tests/align/oracle.h
check_PROGRAMS += tests/align/edit_test tests/align/network_test tests/align/overlap_test
tests_align_edit_test_LDADD = tests/align/liboracle.a $(LDADD)
tests_align_network_test_LDADD = tests/align/liboracle.a $(LDADD)
tests_align_overlap_test_LDADD = tests/align/liboracle.a $(LDADD)
dist_check_SCRIPTS += \
	tests/align/edit_counts_test.sh \
	tests/align/overlap_gain_test.sh \
	tests/align/overlap_spelling_test.sh \
	tests/align/sclite_counts_test.sh \
	tests/align/sclite_test.sh
