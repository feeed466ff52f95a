# `make models` trains every shipped model again.

# Treebanks whose tagging conventions differ from a pack's main ones are given with --extra.
train_tagger = train() { \
	  lang=$$1 main=$$2 extra=$$3; pack='$(srcdir)'/data/lang/$$1; set --; \
	  prefix="$(CORPORA)/data/treebanks/$$lang/$${lang}_"; \
	  for name in $$main; do set -- "$$@" "$$prefix$$name-train.conllu.gz"; done; \
	  for name in $$extra; do set -- "$$@" --extra "$$prefix$$name-train.conllu.gz"; done; \
	  XDG_DATA_HOME=/nonexistent src/misheard train tagger --lang "$$lang" "$$@" \
	    -o "$$pack/tagger.model" --common-words "$$pack/common.txt"; \
	}; train

taggers: all
	@$(train_tagger) de 'gsdlegacy pud' 'empirist konvens'
	@$(train_tagger) en 'ewt gumconv gumspok' 'atis childes eslspok'
	@$(train_tagger) es 'gsd' 'ancora coser pud'
	@$(train_tagger) fr 'parisstories rhapsodie' 'gsd sequoia'
	@$(train_tagger) nl 'alpinoxml alpinoextra' 'lassysmall ovis'
	@$(train_tagger) zh 'cfl hk pud' 'gsd2016'

# It learns from the taggers' tags.
self-repair-model: taggers
	'$(srcdir)/build-aux/mark-reparanda.py' "$(CORPORA)/data/rev16/verbatim" \
	  "$(CORPORA)/data/rev16/edited" >rev16-reparanda.tsv
	talk="$(CORPORA)/data/talk"; XDG_DATA_HOME=/nonexistent src/misheard train self-repairs \
	  en="$$talk/en-gum-train.tsv.gz" en=rev16-reparanda.tsv \
	  fr="$$talk/fr-parisstories-train.tsv.gz" \
	  fr="$$talk/fr-rhapsodie-train.tsv.gz" -o '$(srcdir)/data/lang/self-repair.model'
	rm rev16-reparanda.tsv

language-models: all-am all-local
	'$(srcdir)/build-aux/train-language-models.sh' src/misheard "$(CORPORA)/data/treebanks" \
	  '$(srcdir)/data/lang'

# Debian's wordnet-base puts WordNet here.
WORDNET = /usr/share/wordnet
dictionaries:
	'$(srcdir)/build-aux/make-dictionaries.sh' "$(CORPORA)/data/treebanks" '$(WORDNET)' \
	  '$(srcdir)/data/lang'

# The estimator's features include the trigrams' surprisal.
estimator-model: language-models
	'$(srcdir)/build-aux/fit-estimator.sh' "$$PWD/src/misheard" "$(CORPORA)/data" \
	  '$(abs_srcdir)/data/estimator.model'

MODEL_TARGETS = dictionaries taggers self-repair-model language-models estimator-model
models: $(MODEL_TARGETS)
.PHONY: models $(MODEL_TARGETS)
