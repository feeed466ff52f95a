libmisheard_a_SOURCES += \
	src/corpus/batch.h \
	src/corpus/collector.c src/corpus/collector.h \
	src/corpus/dataset.c src/corpus/dataset.h \
	src/corpus/token.c src/corpus/token.h
