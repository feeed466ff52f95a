/* Tables and checks that the tests of the formats share. */
#pragma once

#include "export/export.h"
#include "support/support.h"

#include <expat.h>

/* A table of one text column, `said`, and one count, `n`, with a row for each text. */
static inline Table *table_of_texts(const char *const *texts)
{
    const Column columns[] = {{.name = "said"}, {.name = "n", .type = COLUMN_COUNT}};
    Table *table = table_new("talk", columns, G_N_ELEMENTS(columns));
    for (gint64 row = 0; texts[row]; row++)
        table_add_row(table, (Cell[]){cell_text(texts[row]), cell_integer(row)});
    return table;
}
#define TEXTS(...) table_of_texts((const char *[]){__VA_ARGS__, NULL})

/* A column of each type, with a row of values and a row that is nearly all undefined. */
static inline Table *table_of_types(void)
{
    const Column columns[] = {
        {.name = "system"},
        {.name = "op", .type = COLUMN_LABEL},
        {.name = "ref_words", .type = COLUMN_COUNT},
        {.name = "wer", .type = COLUMN_RATE},
        {.name = "z", .type = COLUMN_REAL, .secondary = TRUE},
        {.name = "p", .type = COLUMN_P_VALUE},
        {.name = "time", .type = COLUMN_SECONDS, .secondary = TRUE},
    };
    Table *table = table_new("types", columns, G_N_ELEMENTS(columns));
    table_add_row(table,
                  (Cell[]){cell_text("tidy"), cell_text("D"), cell_integer(1204), cell_real(1 / 6.),
                           cell_real(-2.5), cell_real(3e-9), cell_real(61.25)});
    table_add_row(table, (Cell[G_N_ELEMENTS(columns)]){cell_text("你好")});
    return table;
}

/* Writes the tables to a scratch file and gives its path, or NULL. */
static inline const char *export_tables(const char *format, const Table *const *tables, guint count,
                                        GError **error)
{
    Export export = {export_format_named(format, NULL), tables, count, 0, NULL};
    const char *path = test_path("exported");
    return export_to_file(&export, path, error) ? path : NULL;
}

static inline char *contents_of(const char *path)
{
    char *text = NULL;
    g_assert_nonnull(path);
    g_assert_true(g_file_get_contents(path, &text, NULL, NULL));
    return text;
}

static inline char *exported(const char *format, const Table *table)
{
    return contents_of(export_tables(format, &table, 1, NULL));
}

#define assert_holds(text, part)                                                                   \
    (strstr(text, part) ? (void)0                                                                  \
                        : g_assertion_message_cmpstr(G_LOG_DOMAIN, __FILE__, __LINE__, G_STRFUNC,  \
                                                     "holds", text, "holds", part))

static inline void assert_well_formed(const char *xml)
{
    XML_Parser parser = XML_ParserCreate(NULL);
    XML_Parse(parser, xml, (int)strlen(xml), TRUE);
    g_assert_cmpstr(XML_ErrorString(XML_GetErrorCode(parser)), ==, NULL);
    XML_ParserFree(parser);
}
