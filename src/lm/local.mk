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

check_PROGRAMS += tests/diagnose/estimator_test tests/lm/gru_test tests/lm/ngram_test
dist_check_SCRIPTS += \
	tests/diagnose/estimate_corpora_test.sh \
	tests/diagnose/estimate_test.sh \
	tests/lm/corpora_test.sh \
	tests/lm/gru_command_test.sh \
	tests/lm/irstlm_test.sh \
	tests/lm/ngram_command_test.sh
EXTRA_DIST += build-aux/fit-estimator.sh build-aux/train-language-models.sh tests/lm/made_up_text.sh

src_misheard_SOURCES += \
	src/cli/estimate.c \
	src/cli/train_estimator.c \
	src/cli/train_gru.c \
	src/cli/train_language_model.c src/cli/train_language_model.h \
	src/cli/train_ngram.c

MODEL_TARGETS += language-models estimator-model

language-models: all-am all-local
	'$(srcdir)/build-aux/train-language-models.sh' src/misheard "$(CORPORA)/data/treebanks" \
	  '$(srcdir)/data/lang'

# The estimator's features include the trigrams' surprisal.
estimator-model: language-models
	'$(srcdir)/build-aux/fit-estimator.sh' "$$PWD/src/misheard" "$(CORPORA)/data" \
	  '$(abs_srcdir)/data/estimator.model'
