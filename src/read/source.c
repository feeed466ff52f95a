#include "read/source.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unicode/ucnv.h>
#include <unistd.h>
#include <zlib.h>

enum { MIB = 1 << 20, MOST_FILE_MIB = 1024, MOST_UNPACKED_MIB = 256, MOST_LINE_MIB = 64 };

#define ESCAPE '\033'
#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

typedef struct {
    char *bytes;
    gsize length;
} Buffer;

static gboolean fail_too_large(const char *path, int most, GError **error)
{
    return fail_at(error, path, 0,
                   _("the file holds more than the limit of %d MiB; split it into a folder of "
                     "smaller files"),
                   most);
}

static gboolean read_stream(gzFile stream, gsize size, const char *path, Buffer *buffer,
                            GError **error)
{
    int most = gzdirect(stream) ? MOST_FILE_MIB : MOST_UNPACKED_MIB, status = Z_OK;
    gsize limit = (gsize)most * MIB;
    if (size > limit)
        return fail_too_large(path, most, error);
    for (gsize room = size + 1;; room = MIN(MAX(room * 2, 1 << 16), limit + 1)) {
        char *grown = g_try_realloc(buffer->bytes, room + 1);
        if (!grown)
            return fail_at(error, path, 0, _("there is not enough memory to read the file"));
        buffer->bytes = memory_resize(grown, room + 1, 1); /* for its huge pages */
        buffer->length += gzfread(buffer->bytes + buffer->length, 1, room - buffer->length, stream);
        if (buffer->length > limit)
            return fail_too_large(path, most, error);
        if (buffer->length < room)
            break;
    }
    buffer->bytes[buffer->length] = '\0';
    gzerror(stream, &status);
    if (status == Z_ERRNO)
        return fail_at(error, path, 0, _("cannot read the file: %s"), g_strerror(errno));
    return status == Z_OK ||
           fail_at(error, path, 0, _("the compressed file is damaged or cut short; fetch it anew"));
}

static gboolean read_bytes(const char *path, Buffer *buffer, GError **error)
{
    static int standard_input_reads;
    gboolean is_standard_input = g_str_equal(path, STANDARD_INPUT);
    if (is_standard_input && g_atomic_int_add(&standard_input_reads, 1) > 0) {
        fail_usage(error, _("only one input can be “-”, as standard input is read once"));
        return FALSE;
    }
    struct stat status;
    int descriptor = is_standard_input ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                       : open(path, O_RDONLY | O_CLOEXEC);
    gzFile stream =
        descriptor >= 0 && fstat(descriptor, &status) == 0 ? gzdopen(descriptor, "rb") : NULL;
    if (!stream) {
        fail_at(error, path, 0, _("cannot open the file: %s"), g_strerror(errno));
        if (descriptor >= 0)
            close(descriptor);
        return FALSE;
    }
    gboolean done = read_stream(stream, (gsize)status.st_size, path, buffer, error);
    gzclose(stream);
    return done;
}

static gboolean refuse_other_kinds(Span bytes, const char *path, GError **error)
{
    static const struct {
        const char *signature, *kind;
    } kinds[] = {
        {"\xD0\xCF\x11\xE0", N_("an old or locked office document")},
        {"%PDF-", N_("a PDF document")},
        {"{\\rtf", N_("an RTF document")},
        {"SQLite format 3", N_("a database")},
        {"ooBinaryFile", N_("a binary Praat file")},
        {"\xFD\x37zXZ", N_("an xz archive")},
        {"BZh91AY", N_("a bzip2 archive")},
        {"\x28\xB5\x2F\xFD", N_("a zstd archive")},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (span_starts(bytes, kinds[i].signature))
            return fail_at(error, path, 0,
                           _("this is %s, which cannot be read here; save it as plain text or CSV"),
                           _(kinds[i].kind));
    return TRUE;
}

static gboolean fail_encoding(const char *path, guint line, const char *encoding, GError **error)
{
    return fail_at(error, path, line,
                   _("this is not %s text; save the file as UTF-8, or name its encoding, as in "
                     "--encoding windows-1252"),
                   encoding);
}

static gboolean decode(Buffer *buffer, const char *encoding, const char *path, GError **error)
{
    g_autoptr(GError) cause = NULL;
    gsize used = 0, length = 0;
    char *text =
        g_convert(buffer->bytes, (gssize)buffer->length, "UTF-8", encoding, &used, &length, &cause);
    if (g_error_matches(cause, G_CONVERT_ERROR, G_CONVERT_ERROR_NO_CONVERSION))
        return fail_usage(error, _("there is no encoding “%s”; “iconv -l” lists them"), encoding);
    guint line = used < buffer->length ? line_number_at(buffer->bytes, buffer->bytes + used) : 0;
    g_free(buffer->bytes);
    *buffer = (Buffer){text, length};
    if (!text || line)
        fail_encoding(path, line, encoding, error);
    return text && !line;
}

/* Whether the bytes are ASCII without NUL or those from vertical tab to escape, among which is
 * carriage return. The subtractions wrap around; written so for the compiler to vectorise. */
static inline gboolean is_plain_block(const char *bytes, gsize count)
{
    guint8 highest = 0, lowest = G_MAXUINT8;
    for (gsize i = 0; i < count; i++) {
        highest = MAX(highest, (guint8)(bytes[i] - 1));
        lowest = MIN(lowest, (guint8)(bytes[i] - '\v'));
    }
    return highest < 0x7F && lowest > ESCAPE - '\v';
}

/* Whether no byte needs a second look. */
static gboolean is_plain_ascii(Span text)
{
    enum { BLOCK = 1024 };
    for (; text.length >= BLOCK; text = span_after(text, BLOCK))
        if (!is_plain_block(text.text, BLOCK))
            return FALSE;
    return is_plain_block(text.text, text.length);
}

/* Files that were joined with cat have byte order marks at the start of any line. */
static void tidy_lines(Buffer *buffer)
{
    Span rest = {buffer->bytes, buffer->length};
    char *out = buffer->bytes;
    if (!span_has(rest, '\r') && !span_find(rest, BYTE_ORDER_MARK))
        return;
    while (rest.length) {
        while (span_starts(rest, BYTE_ORDER_MARK))
            rest = span_after(rest, strlen(BYTE_ORDER_MARK));
        gsize length = strcspn(rest.text, "\r\n"), returns = strspn(rest.text + length, "\r");
        gsize ending = rest.text[length + returns] == '\n' ? returns + 1 : returns;
        gsize line_ends = ending > returns ? 1 : returns;
        memmove(out, rest.text, length);
        memset(out + length, '\n', line_ends);
        out += length + line_ends;
        rest = span_after(rest, length + ending);
    }
    *out = '\0';
    buffer->length = (gsize)(out - buffer->bytes);
}

/* Output that was saved from a terminal has codes for colours, such as ESC [ 31 m. */
static void drop_colours(Buffer *buffer)
{
    char *out = memchr(buffer->bytes, ESCAPE, buffer->length);
    if (!out)
        return;
    for (const char *at = out; *at;) {
        const char *last =
            at[0] == ESCAPE && at[1] == '[' ? at + 2 + strspn(at + 2, "0123456789;") : NULL;
        if (last && (*last == 'm' || *last == 'K'))
            at = last + 1;
        else
            *out++ = *at++;
    }
    *out = '\0';
    buffer->length = (gsize)(out - buffer->bytes);
}

static gboolean check_line_lengths(Span text, const char *path, GError **error)
{
    const gsize most = (gsize)MOST_LINE_MIB * MIB;
    for (Span rest = text; rest.length > most;) {
        const char *last = memrchr(rest.text, '\n', most + 1);
        if (!last)
            return fail_at(error, path, line_number_at(text.text, rest.text),
                           _("the line is longer than the limit of %d MiB; break it up"),
                           MOST_LINE_MIB);
        rest = span_between(last + 1, span_end(text));
    }
    return TRUE;
}

/* The encoding that an XML declaration names, which the caller frees; or NULL. Editors leave it as
 * it is when they save a file as UTF-8. */
static char *declared_encoding(Span bytes)
{
    Span rest = span_trim(bytes), declaration = span_take_until(&rest, '>');
    const char *key = span_starts(declaration, "<?xml") ? span_find(declaration, "encoding") : NULL;
    if (!key || g_utf8_validate_len(bytes.text, bytes.length, NULL))
        return NULL;
    key += strlen("encoding") + strspn(key + strlen("encoding"), " =\"'");
    return g_strndup(key, strspn(key, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-_"));
}

static gboolean make_text(Buffer *buffer, const char *encoding, const char *path, GError **error)
{
    UErrorCode status = U_ZERO_ERROR;
    const char *marked =
        ucnv_detectUnicodeSignature(buffer->bytes, (int32_t)buffer->length, NULL, &status);
    const char *stop = NULL;
    g_autofree char *declared = declared_encoding((Span){buffer->bytes, buffer->length});
    if (!encoding && declared && *declared)
        encoding = declared;
    if (marked && g_str_has_prefix(marked, "UTF-"))
        encoding = marked;
    if (encoding && !decode(buffer, encoding, path, error))
        return FALSE;
    if (is_plain_ascii((Span){buffer->bytes, buffer->length}))
        return TRUE;
    if (!g_utf8_validate_len(buffer->bytes, buffer->length, &stop))
        return fail_encoding(path, line_number_at(buffer->bytes, stop),
                             encoding ? encoding : "UTF-8", error);
    tidy_lines(buffer);
    drop_colours(buffer);
    return TRUE;
}

static gboolean unpack_office(Buffer *buffer, const SheetChoice *choice, const char *path,
                              GError **error)
{
    GString *text = office_to_text(path, (Span){buffer->bytes, buffer->length}, choice, error);
    if (!text)
        return FALSE;
    g_free(buffer->bytes);
    buffer->length = text->len;
    buffer->bytes = g_string_free(text, FALSE);
    return TRUE;
}

char *source_load(const char *path, const char *encoding, gsize *length, GError **error)
{
    return source_load_sheet(path, encoding, &(SheetChoice){0}, length, error);
}

char *source_load_sheet(const char *path, const char *encoding, const SheetChoice *choice,
                        gsize *length, GError **error)
{
    Buffer buffer = {0};
    if (read_bytes(path, &buffer, error) &&
        refuse_other_kinds((Span){buffer.bytes, buffer.length}, path, error) &&
        (is_zip_archive((Span){buffer.bytes, buffer.length})
             ? unpack_office(&buffer, choice, path, error)
             : make_text(&buffer, encoding, path, error)) &&
        check_line_lengths((Span){buffer.bytes, buffer.length}, path, error)) {
        *length = buffer.length;
        return buffer.bytes;
    }
    g_free(buffer.bytes);
    return NULL;
}
