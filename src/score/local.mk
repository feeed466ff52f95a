libmisheard_a_SOURCES += src/score/pair.h
