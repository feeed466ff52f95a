#include "read/office/package.h"

enum { MOST_MEMBERS = 10000, MOST_UNPACKED_MIB = 512, MOST_TEXT_MIB = 64, PIECE = 1 << 18 };

/* libzip loads the whole directory at once. Each of its entries begins with these bytes. */
static gboolean has_too_many_members(Span bytes)
{
    static const char signature[] = "PK\1\2";
    guint count = 0;
    for (const char *at; count <= MOST_MEMBERS && (at = span_find(bytes, signature)); count++)
        bytes = span_between(at + strlen(signature), span_end(bytes));
    return count > MOST_MEMBERS;
}

static gboolean fail_damaged(const Package *package, GError **error)
{
    return fail_at(error, package->path, 0,
                   _("this office document or ZIP archive is damaged, cut short or locked; save it "
                     "again"));
}

gboolean package_open(Package *package, const char *path, Span bytes, GError **error)
{
    *package = (Package){.path = path, .lib = libzip_load(error)};
    if (!package->lib)
        return FALSE;
    if (has_too_many_members(bytes))
        return fail_at(error, path, 0, _("the archive has more than the limit of %d members"),
                       MOST_MEMBERS);
    zip_source_t *source = package->lib->source_buffer_create(bytes.text, bytes.length, 0, NULL);
    package->archive = package->lib->open_from_source(source, ZIP_RDONLY, NULL);
    if (!package->archive)
        package->lib->source_free(source);
    return package->archive || fail_damaged(package, error);
}

void package_close(Package *package)
{
    if (package->archive)
        package->lib->discard(package->archive);
}

gboolean package_has(const Package *package, const char *part)
{
    return package->lib->name_locate(package->archive, part, ZIP_FL_NOCASE) >= 0;
}

/* Other methods than these two can ask for any amount of memory, and Office does not write them. */
static zip_file_t *open_member(const Package *package, const char *part)
{
    zip_stat_t status;
    if (package->lib->stat(package->archive, part, ZIP_FL_NOCASE, &status) != 0 ||
        (status.comp_method != ZIP_CM_STORE && status.comp_method != ZIP_CM_DEFLATE))
        return NULL;
    return package->lib->fopen(package->archive, part, ZIP_FL_NOCASE);
}

gboolean package_parse(Package *package, const char *part, const XmlHandlers *handlers, void *data,
                       GError **error)
{
    XmlParser parser = {
        .path = package->path, .handlers = handlers, .data = data, .is_member = TRUE};
    zip_file_t *member = open_member(package, part);
    if (!member)
        return fail_damaged(package, error);
    g_autofree char *piece = g_malloc(PIECE);
    gboolean sound = TRUE;
    for (zip_int64_t length = 1; sound && length;) {
        length = package->lib->fread(member, piece, PIECE);
        /* The sizes that an archive states need not be true. */
        package->unpacked += (gsize)MAX(length, 0);
        if (length < 0)
            sound = fail_damaged(package, error);
        else if (package->unpacked > (gsize)MOST_UNPACKED_MIB << 20)
            sound = fail_at(error, package->path, 0,
                            _("the file unpacks to more than the limit of %d MiB; save it as CSV "
                              "or plain text"),
                            MOST_UNPACKED_MIB);
        else
            sound = xml_feed(&parser, (Span){piece, (gsize)length}, error);
    }
    xml_abandon(&parser);
    package->lib->fclose(member);
    return sound;
}

gboolean package_keep(Package *package, XmlParser *parser, gsize bytes)
{
    package->kept += bytes;
    if (package->kept <= (gsize)MOST_TEXT_MIB << 20)
        return TRUE;
    g_autofree char *message = g_strdup_printf(
        _("the file holds more than the limit of %d MiB of text; save it as CSV or plain text"),
        MOST_TEXT_MIB);
    xml_stop(parser, message);
    return FALSE;
}

typedef struct {
    Package *package;
    char *folder; /* of the part whose relationships these are, from the root */
    GHashTable *parts;
} Relationships;

static void add_relationship(XmlParser *parser, const char *name, Attributes attributes)
{
    enum { ENTRY_BYTES = 256 };
    const Relationships *found = parser->data;
    Span id = xml_attribute(attributes, "Id"), target = xml_attribute(attributes, "Target");
    const char *type = strrchr(xml_attribute(attributes, "Type").text, '/');
    if (!g_str_equal(name, "Relationship") || !type)
        return;
    g_autofree char *part = g_canonicalize_filename(target.text, found->folder);
    if (!package_keep(found->package, parser,
                      ENTRY_BYTES + id.length + strlen(type) + 2 * strlen(part)))
        return;
    g_hash_table_insert(found->parts, g_strdup(id.text), g_strdup(part + 1));
    g_hash_table_insert(found->parts, g_strdup(type), g_strdup(part + 1));
}

GHashTable *package_relationships(Package *package, const char *part, GError **error)
{
    static const XmlHandlers handlers = {.start = add_relationship};
    const char *slash = strrchr(part, '/'), *name = slash ? slash + 1 : part;
    g_autofree char *folder = g_strdup_printf("/%.*s", (int)(name - part), part);
    g_autofree char *list = g_strconcat(folder + 1, "_rels/", name, ".rels", NULL);
    g_autoptr(GHashTable) parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Relationships found = {package, folder, parts};
    if (package_has(package, list) && !package_parse(package, list, &handlers, &found, error))
        return NULL;
    return g_steal_pointer(&parts);
}
