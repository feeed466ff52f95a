libmisheard_a_SOURCES += \
	src/export/delimited.c \
	src/export/display.c src/export/display.h \
	src/export/export.c src/export/export.h \
	src/export/json.c \
	src/export/number.c src/export/number.h \
	src/export/text.c \
	src/export/writer.c src/export/writer.h
