libmisheard_a_SOURCES += \
	src/score/respeller.c src/score/respeller.h \
	src/text/chunks.c src/text/chunks.h \
	src/text/letters.c src/text/letters.h \
	src/text/marks.c src/text/marks.h \
	src/text/markup.c src/text/markup.h \
	src/text/normalizer.c src/text/normalizer.h \
	src/text/rules.c src/text/rules.h \
	src/text/speller.c src/text/speller.h \
	src/text/splitter.c src/text/splitter.h \
	src/text/wording.c src/text/wording.h
