libmisheard_a_SOURCES += \
	src/tables/catalogue.h \
	src/tables/chart.h \
	src/tables/facet.h \
	src/tables/query.c src/tables/query.h \
	src/tables/query_options.c \
	src/tables/shape.c \
	src/tables/table.c src/tables/table.h \
	src/tables/table_private.h
