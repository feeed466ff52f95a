src_misheard_SOURCES += \
	src/cli/command.c src/cli/command.h \
	src/cli/main.c
