#include "fuzz/fuzz.h"
#include "read/office/office.h"
#include "read/package.h"
#include "read/sheet.h"

/* The bytes are an archive; or the XML of a document; or that of a workbook's parts, with bars
 * between them. Hardly any change to an archive would pass its checksums. */
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GString) bytes = g_string_new_len((const char *)data, (gssize)size);
    g_auto(GStrv) parts = g_strsplit(bytes->str, "|", -1);
    if (!is_zip_archive((Span){bytes->str, size}) && parts[0]) {
        g_string_free(bytes, TRUE);
        bytes = parts[1] ? pack_workbook((const char *const *)parts) : pack_document(parts[0]);
    }
    g_autoptr(GError) error = NULL;
    g_autoptr(GString) text = office_to_text("a", (Span){bytes->str, bytes->len},
                                             &(SheetChoice){NULL, "text", sheet_name_rank}, &error);
    g_assert_true(!text != !error);
    g_assert_true(!text || g_utf8_validate_len(text->str, text->len, NULL));
    return 0;
}
