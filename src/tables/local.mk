libmisheard_a_SOURCES += \
	src/tables/agreement.c \
	src/tables/alignment.c \
	src/tables/catalogue.c src/tables/catalogue.h \
	src/tables/categories.c \
	src/tables/chart.h \
	src/tables/confusions.c \
	src/tables/distributions.c \
	src/tables/drawing.c src/tables/drawing.h \
	src/tables/entries.h \
	src/tables/evidence.c src/tables/evidence.h \
	src/tables/facet.c src/tables/facet.h \
	src/tables/filter.c src/tables/filter.h \
	src/tables/filter_values.c \
	src/tables/flags.c \
	src/tables/forgiven.c \
	src/tables/gram_counter.c src/tables/gram_counter.h \
	src/tables/gram_counts.c src/tables/gram_counts.h \
	src/tables/groups.c src/tables/groups.h \
	src/tables/key.c src/tables/key.h \
	src/tables/key_definitions.c \
	src/tables/listing.c src/tables/listing.h \
	src/tables/listing_columns.c \
	src/tables/ngrams.c \
	src/tables/occurrences.c \
	src/tables/pair_map.c src/tables/pair_map.h \
	src/tables/paired.c src/tables/paired.h \
	src/tables/phrase_sort.c src/tables/phrase_sort.h \
	src/tables/query.c src/tables/query.h \
	src/tables/query_options.c \
	src/tables/request.c src/tables/request.h \
	src/tables/scan.c src/tables/scan.h \
	src/tables/sequences.c \
	src/tables/shape.c \
	src/tables/sides.c src/tables/sides.h \
	src/tables/sorting.c src/tables/sorting.h \
	src/tables/spot.c src/tables/spot.h \
	src/tables/summary.c \
	src/tables/suspects.c \
	src/tables/table.c src/tables/table.h \
	src/tables/table_private.h \
	src/tables/tally.c src/tables/tally.h \
	src/tables/tests.c \
	src/tables/together.c src/tables/together.h \
	src/tables/typed_word.c src/tables/typed_word.h \
	src/tables/uneven.c src/tables/uneven.h \
	src/tables/units.c src/tables/units.h \
	src/tables/utterances.c \
	src/tables/versus.c src/tables/versus.h \
	src/tables/word_uses.c src/tables/word_uses.h \
	src/tables/words.c

libtestsupport_a_SOURCES += \
	tests/tables/helpers.c \
	tests/tables/helpers.h

check_PROGRAMS += \
	tests/tables/catalogue_test \
	tests/tables/counting_test \
	tests/tables/evidence_test \
	tests/tables/query_test \
	tests/tables/simulation_test

dist_check_SCRIPTS += \
	tests/tables/figures_test.sh \
	tests/tables/published_test.sh \
	tests/tables/recipes_test.sh
