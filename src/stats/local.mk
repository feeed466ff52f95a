libmisheard_a_SOURCES += \
	src/stats/bootstrap.c src/stats/bootstrap.h \
	src/stats/scaled_f.c src/stats/scaled_f.h \
	src/stats/significance.c src/stats/significance.h

check_PROGRAMS += \
	tests/stats/stats_test
