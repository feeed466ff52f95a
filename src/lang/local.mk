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
	src/lang/treebank.h \
	src/lang/word_lists.c src/lang/word_lists.h

