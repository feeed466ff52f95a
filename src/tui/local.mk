libmisheard_a_SOURCES += \
	src/tui/actions.c src/tui/actions.h \
	src/tui/alignment_view.c src/tui/alignment_view.h \
	src/tui/browser.c src/tui/browser.h \
	src/tui/canvas.c src/tui/canvas.h \
	src/tui/columns.c src/tui/columns.h \
	src/tui/exhibit.c src/tui/exhibit.h \
	src/tui/filter_line.c src/tui/filter_line.h \
	src/tui/filtering.c src/tui/filtering.h \
	src/tui/finding.c src/tui/finding.h \
	src/tui/frame.c src/tui/frame.h \
	src/tui/grid.c src/tui/grid.h \
	src/tui/haystack.c src/tui/haystack.h \
	src/tui/help.c src/tui/help.h \
	src/tui/jobs.c src/tui/jobs.h \
	src/tui/keymap.c src/tui/keymap.h \
	src/tui/navigate.c src/tui/navigate.h \
	src/tui/pager.c src/tui/pager.h \
	src/tui/passage.c src/tui/passage.h \
	src/tui/picker.c src/tui/picker.h \
	src/tui/picture_view.c \
	src/tui/plot.c src/tui/plot.h \
	src/tui/plot_bars.c \
	src/tui/plot_histogram.c \
	src/tui/plot_scatter.c \
	src/tui/prompt.c src/tui/prompt.h \
	src/tui/row_search.c src/tui/row_search.h \
	src/tui/saving.c src/tui/saving.h \
	src/tui/shaping.c src/tui/shaping.h \
	src/tui/stack.c src/tui/stack.h \
	src/tui/state.c src/tui/state.h \
	src/tui/strip.c src/tui/strip.h \
	src/tui/surroundings.c src/tui/surroundings.h \
	src/tui/table_view.c \
	src/tui/terminal.c src/tui/terminal.h \
	src/tui/text.c src/tui/text.h \
	src/tui/type_ahead.c src/tui/type_ahead.h \
	src/tui/view.c src/tui/view.h

src_misheard_SOURCES += src/cli/browse.c src/cli/compare.c src/cli/demo.c \
	src/cli/temporary.c src/cli/temporary.h

check_PROGRAMS += \
	tests/tui/columns_test \
	tests/tui/haystack_test \
	tests/tui/keys_test \
	tests/tui/stack_test \
	tests/tui/text_test
dist_check_SCRIPTS += \
	tests/screen/german_test.sh \
	tests/screen/keys_test.sh \
	tests/screen/large_test.sh \
	tests/screen/random_test.sh \
	tests/screen/screens_test.sh \
	tests/screen/tables_test.sh \
	tests/screen/tasks_test.sh \
	tests/screen/terminal_test.sh
EXTRA_DIST += tests/screen/screen.sh tests/screen/data tests/screen/expected \
	build-aux/screen-to-svg build-aux/picture-of-browser
