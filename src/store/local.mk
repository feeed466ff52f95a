libmisheard_a_SOURCES += \
	src/store/change.h \
	src/store/corpus_writer.c \
	src/store/database.c src/store/database.h \
	src/store/dictionary.c src/store/dictionary.h \
	src/store/load.c \
	src/store/load_rows.c src/store/load_rows.h \
	src/store/merge.c src/store/merge.h \
	src/store/packing.c src/store/packing.h \
	src/store/recount.c src/store/recount.h \
	src/store/remove.c \
	src/store/reorder.c src/store/reorder.h \
	src/store/roster.c src/store/roster.h \
	src/store/rows.c src/store/rows.h \
	src/store/schema.c src/store/schema.h \
	src/store/store.h \
	src/store/stored_reference.c src/store/stored_reference.h \
	src/store/views.c

dist_check_SCRIPTS += \
	tests/store/change_test.sh \
	tests/store/damage_test.sh \
	tests/store/shards_test.sh \
	tests/store/views_test.sh
