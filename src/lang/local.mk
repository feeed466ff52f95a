libmisheard_a_SOURCES += \
	src/lang/fold.c src/lang/fold.h \
	src/lang/identify.h \
	src/lang/labeller.h \
	src/lang/model_file.c src/lang/model_file.h \
	src/lang/treebank.h
