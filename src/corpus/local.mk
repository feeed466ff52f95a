libmisheard_a_SOURCES += \
	src/corpus/dataset.c src/corpus/dataset.h \
	src/corpus/token.c src/corpus/token.h
