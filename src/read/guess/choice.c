#include "read/guess/choice.h"

#include "read/columns.h"
#include "read/file_names.h"

#define FOREIGN_EXTENSIONS                                                                         \
    "doc odt rtf pdf xls ods html htm xml exb sbv rttm yaml yml "                                  \
    "parquet conllu mlf smi sami scc stl flextext pptx"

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

const Format *choose_format(const char *path, Span text, GError **error)
{
    Span extension = file_extension(path);
    if (!span_trim(text).length)
        return &plain_format;
    for (gsize i = 0; all_formats[i]; i++)
        if (all_formats[i]->signed_text && all_formats[i]->fits(text))
            return all_formats[i];
    if (is_markup(text))
        return refuse(path, span_of("XML"), error);
    if (span_among(extension, "tsv") && labels_format.fits(text))
        return &labels_format;
    if (span_among(extension, "tsv") && is_bare_list(text))
        return &kaldi_format;
    for (gsize i = 0; all_formats[i] != &plain_format; i++)
        if (span_among(extension, all_formats[i]->extensions))
            return all_formats[i];
    if (span_among(extension, FOREIGN_EXTENSIONS))
        return refuse(path, span_between(extension.text - 1, span_end(extension)), error);
    for (gsize i = 0; all_formats[i] != &plain_format; i++)
        if (all_formats[i]->fits(text))
            return all_formats[i];
    return &plain_format;
}
