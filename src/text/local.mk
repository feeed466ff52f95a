libmisheard_a_SOURCES += \
	src/score/respeller.c src/score/respeller.h \
	src/score/respeller_gaps.c src/score/respeller_gaps.h \
	src/score/respeller_spellings.c src/score/respeller_spellings.h \
	src/score/respeller_window.c src/score/respeller_window.h \
	src/text/chunks.c src/text/chunks.h \
	src/text/equivalents.c src/text/equivalents.h \
	src/text/keys.c src/text/keys.h \
	src/text/letters.c src/text/letters.h \
	src/text/marks.c src/text/marks.h \
	src/text/markup.c src/text/markup.h \
	src/text/normalizer.c src/text/normalizer.h \
	src/text/numerals.c src/text/numerals.h \
	src/text/patterns.c src/text/patterns.h \
	src/text/phrases.c src/text/phrases.h \
	src/text/rewriter.c src/text/rewriter.h \
	src/text/rules.c src/text/rules.h \
	src/text/speller.c src/text/speller.h \
	src/text/spellout.c src/text/spellout.h \
	src/text/splitter.c src/text/splitter.h \
	src/text/variants.c src/text/variants.h \
	src/text/wording.c src/text/wording.h

check_PROGRAMS += \
	tests/text/text_test
dist_check_SCRIPTS += \
	tests/text/corpora_test.sh
EXTRA_DIST += tests/text/pairs.tsv tests/text/words.tsv
