libmisheard_a_SOURCES += \
	src/lm/activation.c src/lm/activation.h \
	src/lm/arpa.h src/lm/arpa_read.c src/lm/arpa_write.c \
	src/lm/blas.c src/lm/blas.h \
	src/lm/gru.c src/lm/gru.h \
	src/lm/gru_gradient.c src/lm/gru_gradient.h \
	src/lm/gru_training.c src/lm/gru_training.h \
	src/lm/kneser_ney.c src/lm/kneser_ney.h \
	src/lm/language_model.c src/lm/language_model.h \
	src/lm/lexicon.c src/lm/lexicon.h \
	src/lm/model.h \
	src/lm/ngram.c src/lm/ngram.h \
	src/lm/predictor.c \
	src/lm/sentences.c src/lm/sentences.h \
	src/lm/storage.c src/lm/storage.h
