/* Builds Word and Excel files from the XML of their parts, for tests and fuzzers. */
#pragma once

#include "export/zip.h"

#define RELATED(id, type, target)                                                                  \
    "<Relationship Id='" id "' Type='x/" type "' Target='" target "'/>"

static inline gboolean append_packed(void *out, const char *bytes, gsize length,
                                     GError **error G_GNUC_UNUSED)
{
    g_string_append_len(out, bytes, (gssize)length);
    return TRUE;
}

/* `members` are names and contents by turns, up to a NULL. */
static inline GString *pack_members(const char *const *members)
{
    GString *out = g_string_new(NULL);
    Sink sink = {.write = append_packed, .target = out};
    g_autoptr(Zip) zip = zip_new(&sink, NULL);
    for (; members[0] && members[1]; members += 2)
        g_assert_true(zip_begin_member(zip, members[0], NULL) &&
                      sink_write(zip_sink(zip), members[1], NULL));
    g_assert_true(zip_finish(zip, NULL));
    return out;
}

static inline GString *pack_document(const char *xml)
{
    return pack_members((const char *[]){"word/document.xml", xml, NULL});
}

/* `parts` are the workbook, its styles, its shared strings and up to two sheets, "a" and "b". */
static inline GString *pack_workbook(const char *const *parts)
{
    static const char *const names[] = {"xl/book.xml", "xl/styles.xml", "xl/strings.xml",
                                        "xl/a.xml", "xl/b.xml"};
    const char *members[2 * G_N_ELEMENTS(names) + 5] = {
        "_rels/.rels", "<r>" RELATED("1", "officeDocument", "xl/book.xml") "</r>",
        "xl/_rels/book.xml.rels",
        "<r>" RELATED("1", "styles", "styles.xml") RELATED("2", "sharedStrings", "/xl/strings.xml")
            RELATED("a", "worksheet", "a.xml") RELATED("b", "worksheet", "../xl/b.xml") "</r>"};
    for (gsize i = 0; i < G_N_ELEMENTS(names) && parts[i]; i++) {
        members[2 * i + 4] = names[i];
        members[2 * i + 5] = parts[i];
    }
    return pack_members(members);
}
