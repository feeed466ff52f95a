#include "read/office/office.h"

#include "read/office/docx.h"
#include "read/office/xlsx.h"

static gboolean read_main_part(Package *package, const SheetChoice *choice, GString *out,
                               GError **error)
{
    g_autoptr(GHashTable) parts = package_relationships(package, "", error);
    if (!parts)
        return FALSE;
    const char *part = g_hash_table_lookup(parts, "/officeDocument");
    if (!part)
        part = package_has(package, "word/document.xml") ? "word/document.xml" : "";
    if (g_str_has_prefix(part, "word/"))
        return docx_read(package, part, out, error);
    if (g_str_has_prefix(part, "xl/") && g_str_has_suffix(part, ".xml"))
        return xlsx_read(package, part, choice, out, error);
    return fail_at(error, package->path, 0,
                   _("this office document or ZIP archive cannot be read; unpack it, or save it as "
                     ".docx, .xlsx, plain text or CSV"));
}

GString *office_to_text(const char *path, Span bytes, const SheetChoice *choice, GError **error)
{
    g_autoptr(GString) out = g_string_new(NULL);
    Package package;
    gboolean done =
        package_open(&package, path, bytes, error) && read_main_part(&package, choice, out, error);
    package_close(&package);
    return done ? g_steal_pointer(&out) : NULL;
}
