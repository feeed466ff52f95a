#include "read/guess/choice.h"

#include "read/columns.h"
#include "read/file_names.h"
#include "read/guess/bare_talk.h"
#include "read/guess/ids.h"
#include "read/guess/layout.h"

#define FOREIGN_EXTENSIONS                                                                         \
    "doc odt rtf pdf xls ods html htm xml exb sub rttm yaml yml "                                  \
    "parquet conllu mlf smi sami scc stl flextext pptx"

/* A text file is a table if the user names a column for it, and its first line has that. */
static gboolean has_named_column(const Reader *reader)
{
    const ReadOptions *options = reader->request.options;
    const char *name = reader->request.side == SIDE_REFERENCE ? options->ref_column
                       : options->hyp_columns                 ? options->hyp_columns[0]
                                                              : NULL;
    Span rest = span_trim(reader->text), header = span_take_until(&rest, '\n');
    for (const char *separator = "\t,;"; name && *separator; separator++)
        for (Span cells = header; cells.length && span_has(header, *separator);)
            if (span_equal(span_take_until(&cells, *separator), span_of(name)))
                return TRUE;
    return FALSE;
}

static gboolean is_markup(Span text)
{
    Span rest = span_trim(text), first = span_take_word(&rest);
    Span line = span_take_until(&rest, '\n');
    return span_among(first, "<?xml <!doctype <html <html>") ||
           (span_starts(first, "<") && span_find(line, "xmlns"));
}

static gboolean opens_with_column_name(Span text)
{
    const char *cell = span_trim(text).text;
    for (const char *names = ID_NAMES " " AUDIO_NAMES " " TEXT_NAMES " " REFERENCE_NAMES
                                      " " HYPOTHESIS_NAMES;
         ; names = TEXT_NAMES) {
        Span name = {cell, strcspn(cell, "\t,;|\n")};
        if (sheet_name_rank(name, names) >= 0)
            return TRUE;
        if (!*span_end(name) || *span_end(name) == '\n' || span_count_digits(name))
            return FALSE;
        cell = span_end(name) + 1;
    }
}

static const Format *refuse(const char *path, Span kind, GError **error)
{
    g_autofree char *list = format_list();
    fail_at(error, path, 0,
            _("this kind of %.*s file cannot be read; save it in one of these formats: %s"),
            SPAN_QUOTED(kind), list);
    return NULL;
}

/* A first word is no id if the other side has it as speech. */
static gboolean has_ids(Reader *reader)
{
    IdLikelihood likelihood = first_words_as_ids(reader->text);
    Witness *witness = likelihood == IDS_LIKELY ? reader_witness(reader) : NULL;
    if (witness && !first_words_are_known_ids(reader->text, witness))
        return !first_words_are_spoken(reader->text, witness);
    return likelihood != IDS_UNLIKELY;
}

gboolean witness_shows_ids(Witness *witness, Span text, gboolean in_folder)
{
    return first_words_are_known_ids(text, witness) ||
           (!in_folder && first_words_are_shuffled(text, witness));
}

/* Whole lines from the start of the text, enough to show its layout. */
static Span sample_of(Span text)
{
    enum { SAMPLE_BYTES = 1 << 15 };
    Lines lines = {text, 0};
    Span line;
    for (int seen = 0; seen < SAMPLE_LINES && lines.rest.text - text.text < SAMPLE_BYTES; seen++)
        lines_next_filled(&lines, &line);
    return span_between(text.text, lines.rest.text);
}

/* Whether `rival`, which fits the text too, would leave some of its fields among the words. */
static gboolean layout_explains_more(const LineLayout *layout, const Format *rival)
{
    const TypedField *speaker = layout->speaker, *first = layout->fields.items;
    gboolean named = speaker && speaker->mark != GAP_COLON;
    Span line = layout->lines.items[0].text;
    if (rival == &trn_format)
        return speaker || layout->start;
    if (rival == &stm_format || rival == &ctm_format)
        return speaker == first && span_has(first->values[0], ' ');
    if (rival == &srt_format && !span_all_digits(span_take_word(&line)))
        return TRUE;
    return named || (rival == &labels_format && layout->fields.count > 2U + (speaker != NULL));
}

/* Chooses among the formats that are only lines of words. `rival` is one that fits, or NULL. */
static const Format *choose_line_format(Reader *reader, const Format *rival)
{
    g_auto(LineLayout) layout = {0};
    Span sample = sample_of(reader->text);
    if (!is_bare_talk(sample) && layout_learn(&layout, reader, sample) &&
        (!rival || layout_explains_more(&layout, rival)))
        return &typed_format;
    if (rival)
        return rival;
    return has_ids(reader) ? &kaldi_format : &plain_format;
}

static const Format *first_that_fits(Span text, gboolean signed_only)
{
    for (const Format *const *format = all_formats; *format; format++)
        if ((*format)->fits && ((*format)->signed_text || !signed_only) && (*format)->fits(text))
            return *format;
    return NULL;
}

static const Format *format_of_extension(Span extension)
{
    for (const Format *const *format = all_formats; *format != &plain_format; format++)
        if (span_among(extension, (*format)->extensions))
            return *format;
    return NULL;
}

/* Tables are often saved without a header. */
static const Format *choose_for_table(Reader *reader)
{
    Span text = reader->text;
    if (table_format.fits(text) || opens_with_column_name(text))
        return &table_format;
    const Format *format =
        choose_line_format(reader, labels_format.fits(text) ? &labels_format : NULL);
    return format == &plain_format || (format == &kaldi_format && !span_has(text, '\t'))
               ? &table_format
               : format;
}

/* A signature decides first, then the extension, and then the content. */
const Format *choose_format(Reader *reader, GError **error)
{
    Span text = reader->text, extension = file_extension(reader->path);
    if (!span_trim(text).length)
        return &plain_format;
    const Format *format = has_named_column(reader) ? &table_format : first_that_fits(text, TRUE);
    if (format)
        return format;
    if (is_markup(text))
        return refuse(reader->path, span_of("XML"), error);
    gboolean any_text = span_among(extension, plain_format.extensions);
    format = any_text ? NULL : format_of_extension(extension);
    if (format == &table_format)
        return choose_for_table(reader);
    /* Santa Barbara's corpus is in .trn files too. */
    if (format)
        return format == &trn_format ? choose_line_format(reader, format) : format;
    if (!any_text && span_among(extension, FOREIGN_EXTENSIONS))
        return refuse(reader->path, span_between(extension.text - 1, span_end(extension)), error);
    format = first_that_fits(text, FALSE);
    gboolean of_lines = format == &srt_format || format == &labels_format ||
                        format == &stm_format || format == &ctm_format || format == &trn_format;
    return !format || of_lines ? choose_line_format(reader, format) : format;
}
