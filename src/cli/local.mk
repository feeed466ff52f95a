src_misheard_SOURCES += \
	src/cli/command.c src/cli/command.h \
	src/cli/export.c \
	src/cli/index.c src/cli/index.h \
	src/cli/input_options.c src/cli/input_options.h \
	src/cli/main.c \
	src/cli/merge.c \
	src/cli/output_options.c src/cli/output_options.h \
	src/cli/query_options.c src/cli/query_options.h \
	src/cli/remove.c \
	src/cli/score.c \
	src/cli/watch.c src/cli/watch.h \
	src/cli/workload.c src/cli/workload.h

dist_check_SCRIPTS += \
	tests/cli/usage_test.sh \
	tests/faults/injection_test.sh \
	tests/faults/memory_test.sh \
	tests/faults/sharing_test.sh
