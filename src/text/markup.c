#include "text/markup.h"

static gboolean is_space(char c)
{
    return (guchar)c <= ' ';
}

static gboolean is_bracket(const MarkupReader *reader, char c)
{
    return c == '{' || c == '}' || (c == '/' && reader->depth > 0);
}

static gsize skip_spaces(const MarkupReader *reader, gsize at)
{
    while (at < reader->length && is_space(reader->text[at]))
        at++;
    return at;
}

/* Reads the word at `start` without its tags and parentheses. Returns where it ends with them. */
static gsize read_word(const MarkupReader *reader, gsize start, MarkupSpan *word)
{
    const char *text = reader->text;
    gsize end = start;
    gsize tags = G_MAXSIZE;
    for (; end < reader->length && !is_space(text[end]) && !is_bracket(reader, text[end]); end++)
        if (text[end] == ';' && (end == start || text[end - 1] != '\\'))
            tags = MIN(tags, end);

    *word = (MarkupSpan){PIECE_TEXT, start, MIN(tags, end)};
    gsize length = word->end - start;
    if (length == 1 && text[start] == '@')
        word->end = start;
    else if (length > 2 && text[start] == '(' && text[start + 1] != '(' &&
             text[word->end - 1] == ')')
        *word = (MarkupSpan){PIECE_OPTIONAL, start + 1, word->end - 1};
    return end;
}

/* Reads one word that has markup, or all words up to the next markup. */
static void read_text(MarkupReader *reader, MarkupSpan *piece)
{
    reader->at = read_word(reader, reader->at, piece);
    while (piece->end == reader->at) {
        MarkupSpan word;
        gsize start = skip_spaces(reader, reader->at);
        gsize end = read_word(reader, start, &word);
        if (end == start || word.end != end)
            break;
        piece->end = reader->at = end;
    }
}

static gboolean read_bracket(MarkupReader *reader, MarkupSpan *piece, GError **error)
{
    char bracket = reader->text[reader->at++];
    if (bracket == '/') {
        piece->kind = PIECE_NEXT;
    } else if (bracket == '{') {
        piece->kind = PIECE_OPEN;
        if (++reader->depth > MAX_NESTING)
            return fail(error, _("alternatives are nested more than %d deep; flatten them"),
                        MAX_NESTING);
    } else {
        piece->kind = PIECE_CLOSE;
        if (reader->depth-- == 0)
            return fail(error, _("a } closes no alternatives; remove it or add the {"));
    }
    piece->end = reader->at;
    return TRUE;
}

gboolean markup_next(MarkupReader *reader, MarkupSpan *piece, GError **error)
{
    reader->at = skip_spaces(reader, reader->at);
    *piece = (MarkupSpan){PIECE_END, reader->at, reader->at};
    if (reader->at == reader->length)
        return reader->depth == 0 ||
               fail(error, _("a { opens alternatives that never end; remove it or add the }"));
    if (is_bracket(reader, reader->text[reader->at]))
        return read_bracket(reader, piece, error);
    read_text(reader, piece);
    return TRUE;
}
