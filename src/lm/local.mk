libmisheard_a_SOURCES += \
	src/lm/activation.c src/lm/activation.h \
	src/lm/arpa.h src/lm/arpa_read.c src/lm/arpa_write.c \
	src/lm/blas.c src/lm/blas.h \
	src/lm/gru.c src/lm/gru.h \
	src/lm/gru_gradient.c src/lm/gru_gradient.h \
	src/lm/gru_training.c src/lm/gru_training.h \
	src/lm/kneser_ney.c src/lm/kneser_ney.h \
	src/lm/language_model.c src/lm/language_model.h \
	src/lm/word_table.c src/lm/word_table.h \
	src/lm/model.h \
	src/lm/ngram.c src/lm/ngram.h \
	src/lm/predictor.c \
	src/lm/sentences.c src/lm/sentences.h \
	src/lm/storage.c src/lm/storage.h \
	src/lm/training_text.c src/lm/training_text.h

libmisheard_a_SOURCES += \
	src/diagnose/estimate_context.c \
	src/diagnose/estimate_features.c src/diagnose/estimate_features.h \
	src/diagnose/estimate_forest.c src/diagnose/estimate_forest.h \
	src/diagnose/estimate_habits.c \
	src/diagnose/estimate_measures.c src/diagnose/estimate_measures.h \
	src/diagnose/estimate_peers.c \
	src/diagnose/estimate_work.h \
	src/diagnose/estimator.c src/diagnose/estimator.h \
	src/diagnose/estimator_fit.c \
	src/tables/estimates.c src/tables/estimates.h \
	src/tables/estimators.c

check_PROGRAMS += tests/lm/gru_test
