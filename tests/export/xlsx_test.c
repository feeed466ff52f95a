#include "samples.h"

#include <zlib.h>

static guint32 field(const char *at, int bytes)
{
    guint32 value = 0;
    while (bytes--)
        value = value << 8 | (guchar)at[bytes];
    return value;
}

/* Unpacks the member that an entry of the central directory describes, and checks it. */
static char *unpack(char *archive, const char *entry)
{
    char *header = archive + field(entry + 42, 4);
    guint32 size = field(entry + 24, 4);
    char *text = g_malloc0(size + 1);
    z_stream stream = {.next_in = (Bytef *)header + 30 + field(header + 26, 2),
                       .avail_in = field(entry + 20, 4),
                       .next_out = (Bytef *)text,
                       .avail_out = size};

    g_assert_cmpmem(header, 4, "PK\3\4", 4);
    g_assert_cmpint(inflateInit2(&stream, -MAX_WBITS), ==, Z_OK);
    g_assert_cmpint(inflate(&stream, Z_FINISH), ==, Z_STREAM_END);
    inflateEnd(&stream);
    g_assert_cmpuint(crc32(0, (Bytef *)text, size), ==, field(entry + 16, 4));
    assert_well_formed(text);
    return text;
}

/* The archive's members by name. */
static GHashTable *read_parts(const char *path)
{
    GHashTable *parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *archive = NULL;
    gsize size = 0;

    g_assert_true(g_file_get_contents(path, &archive, &size, NULL));
    const char *end = archive + size - 22;
    const char *entry = archive + field(end + 16, 4);
    for (; entry < end; entry += 46 + field(entry + 28, 2))
        g_hash_table_insert(parts, g_strndup(entry + 46, field(entry + 28, 2)),
                            unpack(archive, entry));
    g_assert_cmpuint(g_hash_table_size(parts), ==, field(end + 10, 2));
    return parts;
}

static void test_workbook(void)
{
    g_autoptr(Table) types = table_of_types();
    g_autoptr(Table) talk = TEXTS("=1+1", "<script>&\x1b", "_x0041_", "007", "\xef\xbf\xbf");
    const Table *tables[] = {types, talk, talk};
    g_autoptr(GHashTable) parts = read_parts(export_tables("xlsx", tables, 3, NULL));
    const char *numbers = g_hash_table_lookup(parts, "xl/worksheets/sheet1.xml");
    const char *texts = g_hash_table_lookup(parts, "xl/worksheets/sheet3.xml");

    assert_holds(g_hash_table_lookup(parts, "xl/workbook.xml"), "name='talk 2' sheetId='3'");
    assert_holds(numbers, "state='frozen'");
    assert_holds(numbers, "<c r='D2' s='3'><v>0.16666666666666666</v></c>");
    g_assert_null(strstr(numbers, "r='D3'"));
    assert_holds(texts, "s='2' t='inlineStr'><is><t xml:space='preserve'>=1+1<");
    assert_holds(texts, ">&lt;script&gt;&amp;␛<");
    assert_holds(texts, ">_x005F_x0041_<");
    assert_holds(texts, ">007</t>");
}

static void test_large_sheet(void)
{
    enum { COLUMNS = 28, ROWS = 3000 };
    Column columns[COLUMNS];
    Cell cells[COLUMNS];

    for (int i = 0; i < COLUMNS; i++)
        columns[i] = (Column){.name = "n", .type = COLUMN_COUNT};
    g_autoptr(Table) table = table_new("wide", columns, COLUMNS);
    for (int i = 0; i < ROWS * COLUMNS; i++) {
        cells[i % COLUMNS] = cell_integer(i);
        if (i % COLUMNS == COLUMNS - 1)
            table_add_row(table, cells);
    }
    g_autoptr(GHashTable) parts =
        read_parts(export_tables("xlsx", &(const Table *){table}, 1, NULL));
    assert_holds(g_hash_table_lookup(parts, "xl/worksheets/sheet1.xml"),
                 "<c r='AB3001' s='0'><v>83999</v></c></row></sheetData>");
}

static void expect_refusal(const Table *table, const char *reason)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(export_tables("xlsx", &table, 1, &error));
    assert_holds(error->message, reason);
    g_assert_false(g_file_test(test_path("exported"), G_FILE_TEST_EXISTS));
}

static void test_limits(void)
{
    g_autoptr(Table) tall = table_new("tall", &(Column){.name = "n"}, 1);
    for (int row = 0; row < 1 << 20; row++)
        table_add_row(tall, &(Cell){0});
    expect_refusal(tall, "1048576 rows");

    g_autofree char *text = g_strnfill(32768, 'a');
    g_autoptr(Table) too_long = TEXTS(text);
    g_autoptr(Table) longest = TEXTS(text + 1);
    expect_refusal(too_long, "32,767 characters");
    g_assert_nonnull(export_tables("xlsx", &(const Table *){longest}, 1, NULL));
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/xlsx/workbook", test_workbook);
    g_test_add_func("/xlsx/large-sheet", test_large_sheet);
    g_test_add_func("/xlsx/limits", test_limits);
    return g_test_run();
}
