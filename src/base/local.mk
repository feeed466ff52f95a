libmisheard_a_SOURCES += \
	src/base/arena.c src/base/arena.h \
	src/base/array.h \
	src/base/attributes.h \
	src/base/error.c src/base/error.h \
	src/base/language_code.c src/base/language_code.h \
	src/base/memory.c src/base/memory.h \
	src/base/optional.c src/base/optional.h \
	src/base/overwrite.c src/base/overwrite.h \
	src/base/pack.c src/base/pack.h \
	src/base/parallel.c src/base/parallel.h \
	src/base/paths.c src/base/paths.h \
	src/base/printable.c src/base/printable.h \
	src/base/staged_file.c src/base/staged_file.h \
	src/base/task.c src/base/task.h \
	src/base/vocabulary.c src/base/vocabulary.h \
	src/base/word_time.h

check_PROGRAMS += tests/base/parallel_test tests/base/vocabulary_test
