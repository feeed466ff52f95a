#include "read/cases.h"
#include "read/package.h"
#include "read/sheet.h"
#include "read/source.h"

static const char book[] = "<w><sheet name='Notes' id='a'/><sheet name='Talk' id='b'/></w>";
static const char styles[] =
    "<s><numFmts><numFmt numFmtId='164' formatCode='[h]:mm:ss.000'/>"
    "<numFmt numFmtId='165' formatCode='0.0&quot;s&quot;'/></numFmts><cellStyleXfs>"
    "<xf numFmtId='21'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='164'/><xf numFmtId='20'/>"
    "<xf numFmtId='14'/><xf numFmtId='165'/></cellXfs></s>";
static const char strings[] =
    "<s><si><t>start</t></si><si><r><t>te</t></r><r><t>xt</t></r><rPh><t>no</t></rPh></si>"
    "<si><t>say \"no\"_x000D_\nnow</t></si></s>";
static const char notes[] =
    "<w><sheetData><row><c t='str'><f>A2</f><v>made in May</v></c></row></sheetData></w>";
static const char talk[] =
    "<w><sheetData><row r='2'><c t='s'><v>0</v></c><c r='C2' t='s'><v>1</v></c><c t='str'>"
    "<v>day</v></c></row><row><c s='1'><v>5.787037037037037E-6</v></c><c r='C3' t='s'>"
    "<v>2</v></c><c s='3'><v>45292</v></c></row><row><c s='2'><v>0.0576388888888889</v></c>"
    "<c r='C4' t='inlineStr'><is><t>yes</t></is></c><c s='4'><v>1.1000000000000001</v></c>"
    "</row></sheetData></w>";

/* Frees `bytes`. */
static const char *save(const char *name, GString *bytes)
{
    const char *path = test_path(name);
    g_assert_true(g_file_set_contents(path, bytes->str, (gssize)bytes->len, NULL));
    g_string_free(bytes, TRUE);
    return path;
}

static const char *save_workbook(const char *first, const char *second)
{
    return save("a.xlsx", pack_workbook((const char *[]){book, styles, strings, first, second}));
}

static void check_text(const char *path, const char *expected)
{
    gsize length = 0;
    g_autoptr(GError) error = NULL;
    g_autofree char *text = source_load(path, NULL, &length, &error);
    assert_outcome(text, error, expected);
}

static void test_documents(void)
{
    static const char *const cases[][2] = {
        {"<d><p><pPr><pStyle val='Title'/></pPr><r><t>Interview</t></r></p><p><pPr><tabs><tab/>"
         "</tabs></pPr><r><t>we mo</t></r><r><t>ved</t></r><r><br/><t>mm</t><noBreakHyphen/>"
         "<t>hm</t><tab/><t>so</t></r></p></d>",
         "we moved\nmm-hm\tso\n"},
        {"<d><p><pPr><rPr><del/></rPr></pPr><r><t>a </t></r><del><r><delText>b</delText><br/></r>"
         "</del><moveFrom><r><t>c</t></r></moveFrom></p><p><ins><r><t>d </t></r></ins><moveTo><r>"
         "<t>c</t></r></moveTo><r><rPr><vanish/></rPr><t>e</t></r><r><instrText>PAGE</instrText>"
         "<drawing><p><r><t>box</t></r></p></drawing></r></p></d>",
         "a d c\n"},
        {"<d><tbl><tr><tc><p><r><t>A</t></r></p></tc><tc><p/></tc><tc><p><r><t>so</t></r></p><p>"
         "<r><t>on</t></r></p></tc></tr><tr><tc><p><r><t>x</t></r></p><p><r><t>y</t></r></p></tc>"
         "</tr></tbl></d>",
         "A\t\tso on\nx\ny\n"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        check_text(save("a.docx", pack_document(cases[i][0])), cases[i][1]);
    check(save("a.docx",
               pack_document("<d><p><t>Speaker 1: a</t></p><p><t>Speaker 2: b</t></p></d>")),
          &(ReadOptions){0}, "@Speaker 1 a | @Speaker 2 b");
}

static void test_workbooks(void)
{
    const char *said = "0.5-nan say \"no\"  now {day=2024-01-01} | 83-nan yes {day=1.1}";
    check(save_workbook(notes, talk), &(ReadOptions){0}, said);
    check(save_workbook(talk, talk), &(ReadOptions){0}, "!--sheet from “Notes”, “Talk”");
    check(save_workbook(talk, talk), &(ReadOptions){.sheet = "Talk"}, said);
    check(save_workbook(talk, talk), &(ReadOptions){.sheet = "Other"}, "!names none of its sheets");
    check_text(save_workbook(notes, "<w/>"), "made in May\n");
    check_text(save_workbook("<w><sheetData><c t='s'><v>3</v></c></sheetData></w>", "<w/>"),
               "!a text that the workbook lacks");
    g_autoptr(Sheet) sheet = sheet_read(save_workbook(notes, talk), NULL, "day", NULL);
    g_assert_cmpuint(sheet->header_line, ==, 2);
}

static char *repeat(const char *head, const char *piece, guint times, const char *tail)
{
    GString *text = g_string_new(head);
    while (times--)
        g_string_append(text, piece);
    return g_string_free(g_string_append(text, tail), FALSE);
}

static void test_refusals(void)
{
    g_autofree char *wide =
        repeat("<w><sheetData>", "<row><c r='XFD1'><v>1</v></c></row>", 5000, "");
    g_autofree char *long_tag = repeat("<d a='", "0123456789abcdef", 1 << 20, "'/>");
    g_autofree char *members = repeat("PK\3\4", "PK\1\2", 10001, "");
    check_text(save_workbook(wide, notes), "!limit of 64 MiB of text");
    check_text(save("a.docx", pack_document(long_tag)), "!limit of 16 MiB");
    check_text(save("a.docx", pack_document("<d><p><pict><t>a</t></pict></p></d>")), "!text boxes");
    check_text(test_file("a.docx", members), "!limit of 10000 members");
    check_text(save("a.docx", pack_document("<!DOCTYPE d [<!ENTITY e 'x'>]><d/>")),
               "!XML entities");
    check_text(save("a.docx", g_string_truncate(pack_document("<d/>"), 60)), "!cut short");
    check_text(save("a.odt", pack_members((const char *[]){"content.xml", "<d/>", NULL})),
               "!cannot be read");
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_set_nonfatal_assertions();
    g_test_add_func("/read/office/documents", test_documents);
    g_test_add_func("/read/office/workbooks", test_workbooks);
    g_test_add_func("/read/office/refusals", test_refusals);
    return g_test_run();
}
