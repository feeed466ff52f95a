src_misheard_SOURCES += \
	src/cli/command.c src/cli/command.h \
	src/cli/export.c \
	src/cli/main.c \
	src/cli/merge.c \
	src/cli/output_options.c src/cli/output_options.h \
	src/cli/query_options.c src/cli/query_options.h \
	src/cli/remove.c \
	src/cli/watch.c src/cli/watch.h
