#include "read/formats.h"

#include "base/comma_list.h"
#include "read/columns.h"
#include "read/file_names.h"

/* In the order in which they are tried. */
static const Format *const formats[] = {
    &textgrid_format, &eaf_format,  &chat_format,  &vtt_format,    &nlp_format,
    &jsonl_format,    &json_format, &srt_format,   &labels_format, &ctm_format,
    &stm_format,      &trn_format,  &table_format, &kaldi_format,  &plain_format,
};

#define FOREIGN_EXTENSIONS                                                                         \
    "doc docx odt rtf pdf xls xlsx ods html htm xml trs exb ttml dfxp ass ssa sbv rttm yaml yml "  \
    "parquet conllu mlf smi sami scc stl itt flextext pptx"

char *format_list(void)
{
    GString *list = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        comma_list_add(list, formats[i]->name);
    return g_string_free(list, FALSE);
}

const Format *format_named(const char *name, GError **error)
{
    Span wanted = span_of(name);
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (span_among(wanted, formats[i]->name) || span_among(wanted, formats[i]->extensions) ||
            (formats[i]->aliases && span_among(wanted, formats[i]->aliases)))
            return formats[i];
    g_autofree char *list = format_list();
    fail_usage(error, _("there is no format “%s”; the formats are: %s"), name, list);
    return NULL;
}

static gboolean is_markup(Span text)
{
    Span rest = span_trim(text), first = span_take_word(&rest);
    Span line = span_take_until(&rest, '\n');
    return span_among(first, "<?xml <!doctype <html <html>") ||
           (span_starts(first, "<") && span_find(line, "xmlns"));
}

static gboolean has_two_cells(Span line)
{
    span_take_until(&line, '\t');
    return !span_has(line, '\t');
}

/* Ids and text are often saved as .tsv, with no header. */
static gboolean is_bare_list(Span text)
{
    Span rest = text;
    return sheet_name_rank(span_take_word(&rest), ID_NAMES " " AUDIO_NAMES) < 0 &&
           !table_format.fits(text) && kaldi_format.fits(text) &&
           most_lines_are(text, has_two_cells);
}

static const Format *refuse(const char *path, Span kind, GError **error)
{
    g_autofree char *list = format_list();
    fail_at(error, path, 0,
            _("this kind of %.*s file cannot be read; save it in one of these formats: %s"),
            SPAN_QUOTED(kind), list);
    return NULL;
}

const Format *format_detect(const char *path, Span text, GError **error)
{
    Span extension = file_extension(path);
    if (!span_trim(text).length)
        return &plain_format;
    for (gsize i = 0; i < G_N_ELEMENTS(formats); i++)
        if (formats[i]->signed_text && formats[i]->fits(text))
            return formats[i];
    if (is_markup(text))
        return refuse(path, span_of("XML"), error);
    if (span_among(extension, FOREIGN_EXTENSIONS))
        return refuse(path, span_between(extension.text - 1, span_end(extension)), error);
    if (span_among(extension, "tsv") && labels_format.fits(text))
        return &labels_format;
    if (span_among(extension, "tsv") && is_bare_list(text))
        return &kaldi_format;
    for (gsize i = 0; formats[i] != &plain_format; i++)
        if (span_among(extension, formats[i]->extensions))
            return formats[i];
    for (gsize i = 0; formats[i] != &plain_format; i++)
        if (formats[i]->fits(text))
            return formats[i];
    return &plain_format;
}

gboolean most_lines_are(Span text, gboolean (*test)(Span line))
{
    Lines lines = {text, 0};
    guint seen = 0, passed = 0;
    for (Span line; seen < SAMPLE_LINES && lines_next_filled(&lines, &line);) {
        if (span_starts(line, ";;"))
            continue;
        seen++;
        passed += test(line);
    }
    return passed * 2 > seen;
}
