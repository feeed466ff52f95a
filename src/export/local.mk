libmisheard_a_SOURCES += \
	src/export/command_line.c src/export/command_line.h \
	src/export/delimited.c \
	src/export/display.c src/export/display.h \
	src/export/export.c src/export/export.h \
	src/export/json.c \
	src/export/latex.c \
	src/export/markdown.c \
	src/export/markup.c src/export/markup.h \
	src/export/number.c src/export/number.h \
	src/export/report/html.c src/export/report/html.h \
	src/export/report/report.c src/export/report/report.h \
	src/export/svg/bars.c \
	src/export/svg/canvas.c src/export/svg/canvas.h \
	src/export/svg/histogram.c \
	src/export/svg/scatter.c \
	src/export/svg/svg.c src/export/svg/svg.h \
	src/export/text.c \
	src/export/writer.c src/export/writer.h \
	src/export/xlsx.c \
	src/export/zip.c src/export/zip.h

check_PROGRAMS += tests/export/formats_test tests/export/svg_test tests/export/xlsx_test
dist_check_SCRIPTS += tests/export/report_test.sh
EXTRA_DIST += tests/export/samples.h

src_misheard_SOURCES += src/cli/report.c
