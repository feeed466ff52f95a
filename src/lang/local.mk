libmisheard_a_SOURCES += \
	src/lang/common_words.c src/lang/common_words.h \
	src/lang/crf.c src/lang/crf.h \
	src/lang/cues.c src/lang/cues.h \
	src/lang/disfluency.c src/lang/disfluency.h \
	src/lang/features.c src/lang/features.h \
	src/lang/fold.c src/lang/fold.h \
	src/lang/han_splitter.c src/lang/han_splitter.h \
	src/lang/hash.h \
	src/lang/identify.c src/lang/identify.h \
	src/lang/labeller.c src/lang/labeller.h \
	src/lang/lexicon.c src/lang/lexicon.h \
	src/lang/model_file.c src/lang/model_file.h \
	src/lang/phrase.c src/lang/phrase.h \
	src/lang/tagger.c src/lang/tagger.h \
	src/lang/tagger_model.c src/lang/tagger_model.h \
	src/lang/tagger_trainer.c src/lang/tagger_trainer.h \
	src/lang/tags.h \
	src/lang/treebank.c src/lang/treebank.h \
	src/lang/word_lists.c src/lang/word_lists.h

src_misheard_SOURCES += src/cli/train_tagger.c

check_PROGRAMS += \
	tests/lang/identify_test \
	tests/lang/labeller_test \
	tests/lang/model_file_test \
	tests/lang/treebank_test
dist_check_SCRIPTS += tests/lang/accuracy_test.sh tests/lang/train_tagger_test.sh

# Treebanks whose tagging conventions differ from a pack's main ones are given with --extra.
train_tagger = train() { \
	  lang=$$1 main=$$2 extra=$$3; pack='$(srcdir)'/data/lang/$$1; set --; \
	  prefix="$(CORPORA)/data/treebanks/$$lang/$${lang}_"; \
	  for name in $$main; do set -- "$$@" "$$prefix$$name-train.conllu.gz"; done; \
	  for name in $$extra; do set -- "$$@" --extra "$$prefix$$name-train.conllu.gz"; done; \
	  XDG_DATA_HOME=/nonexistent src/misheard train tagger --lang "$$lang" "$$@" \
	    -o "$$pack/tagger.model" --common-words "$$pack/common.txt"; \
	}; train

MODEL_TARGETS += taggers
taggers: all
	@$(train_tagger) de 'gsdlegacy pud' 'empirist konvens'
	@$(train_tagger) en 'ewt gumconv gumspok' 'atis childes eslspok'
	@$(train_tagger) es 'gsd' 'ancora coser pud'
	@$(train_tagger) fr 'parisstories rhapsodie' 'gsd sequoia'
	@$(train_tagger) nl 'alpinoxml alpinoextra' 'lassysmall ovis'
	@$(train_tagger) zh 'cfl hk pud' 'gsd2016'
