#include "query/terms/term_list.h"

#include "read/source.h"

#define TERM_COLUMN_NAMES "term terms keyword keywords keyterm keyterms"
/* These are a header only beside the name of a column of classes. */
#define MORE_TERM_COLUMN_NAMES " phrase word words entity name text"
#define CLASS_COLUMN_NAMES "class term_class category type entity_type label tag"

/* A header is sought this far down, below any title. */
enum { HEADER_REACH = 10 };

typedef struct {
    gsize first_row;
    int term;
    int class;
} TermColumns;

static int find_named_cell(const SheetRow *row, const char *names)
{
    for (guint i = 0; i < row->count; i++)
        if (sheet_name_rank(span_of(row->cells[i]), names) >= 0)
            return (int)i;
    return NO_COLUMN;
}

static TermColumns find_columns(const Sheet *sheet)
{
    const SheetRow *rows = sheet->rows.items;
    gsize reach = MIN(sheet->rows.count, HEADER_REACH);
    for (gsize i = 0; i < reach; i++) {
        TermColumns columns = {i + 1,
                               find_named_cell(&rows[i], TERM_COLUMN_NAMES MORE_TERM_COLUMN_NAMES),
                               find_named_cell(&rows[i], CLASS_COLUMN_NAMES)};
        if (columns.term != NO_COLUMN && columns.class != NO_COLUMN)
            return columns;
    }
    /* Further down, "term" may well be a term. */
    gsize top = reach > 1 && rows[0].count == 1 && rows[1].line > rows[0].line + 1;
    for (gsize i = 0; i <= top && i + 1 < sheet->rows.count; i++)
        if (sheet_name_rank(span_of(rows[i].cells[0]), TERM_COLUMN_NAMES) >= 0)
            return (TermColumns){i + 1, 0, 1};
    int blank = G_MAXINT;
    for (gsize i = 0; i < sheet->rows.count; i++) {
        int cell = 0;
        while (!*rows[i].cells[cell])
            cell++;
        blank = MIN(blank, cell);
    }
    return (TermColumns){0, blank, blank + (blank < G_MAXINT)};
}

/* Whether most lines have the separator as programs write it, with no space after it. "Smith, Jo"
 * and "1,2-diol" are terms. */
static gboolean separates_most_lines(Span text, char separator)
{
    Lines lines = {text, 0};
    gsize all = 0, separated = 0;
    for (Span line; lines_next_filled(&lines, &line); all++) {
        const char *at = memrchr(line.text, separator, line.length);
        separated += at && (separator != ',' || at + 1 == span_end(line) ||
                            (at[1] != ' ' && !g_ascii_isdigit(at[1])));
    }
    return 2 * separated > all;
}

static gboolean has_header_with(Span text, char separator)
{
    Lines lines = {text, 0};
    for (Span line; lines_next_filled(&lines, &line) && lines.number <= HEADER_REACH;) {
        Span first = span_take_until(&line, separator);
        if (sheet_name_rank(first, TERM_COLUMN_NAMES MORE_TERM_COLUMN_NAMES) >= 0 &&
            sheet_name_rank(span_take_until(&line, separator), CLASS_COLUMN_NAMES) >= 0)
            return TRUE;
    }
    return FALSE;
}

/* A tab, unless the text has none and shows that it is a table with another separator. */
static char choose_separator(const char *path, Span text)
{
    if (span_has(text, '\t'))
        return '\t';
    for (const char *separator = ";|,"; *separator; separator++)
        if (has_header_with(text, *separator) || separates_most_lines(text, *separator))
            return *separator;
    return g_str_has_suffix(path, ".csv") ? ',' : '\t';
}

/* Classes repeat and terms do not, so the reverse means that the columns were swapped. */
static gboolean looks_swapped(const TermList *list)
{
    enum { SAMPLE_TERMS = 200, FEWEST_TERMS = 5 };
    g_autoptr(GHashTable) terms = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) classes = g_hash_table_new(g_str_hash, g_str_equal);
    gsize count = MIN(list->terms.count, SAMPLE_TERMS);
    for (gsize i = 0; i < count; i++) {
        g_hash_table_add(terms, (char *)list->terms.items[i].text);
        g_hash_table_add(classes, (char *)list->terms.items[i].class);
    }
    return count >= FEWEST_TERMS && 4 * (gsize)g_hash_table_size(terms) <= 3 * count &&
           10 * (gsize)g_hash_table_size(classes) >= 9 * count;
}

TermList *term_list_read(const char *path, GError **error)
{
    Span text;
    g_autofree char *source = source_load(path, NULL, &text.length, error);
    text.text = source;
    Sheet *sheet = source ? sheet_split(path, text, choose_separator(path, text), error) : NULL;
    if (!sheet)
        return NULL;

    TermList *list = g_new(TermList, 1);
    *list = (TermList){.sheet = sheet};
    TermColumns columns = find_columns(sheet);
    for (gsize i = columns.first_row; i < sheet->rows.count; i++) {
        const SheetRow *row = &sheet->rows.items[i];
        ListedTerm term = {sheet_cell(row, columns.term), sheet_cell(row, columns.class),
                           row->line};
        if (*term.text && !g_str_has_prefix(term.text, "# "))
            array_push(&list->terms, term);
    }
    if (list->terms.count == 0)
        fail_at(error, path, 0, _("the list has no term; write a word or phrase on each line"));
    else if (columns.first_row == 0 && looks_swapped(list))
        fail_at(error, path, 0,
                _("the classes seem to come first; put the terms first, or head the columns “term” "
                  "and “class”"));
    else
        return list;
    term_list_free(list);
    return NULL;
}

void term_list_free(TermList *list)
{
    array_free(&list->terms);
    sheet_free(list->sheet);
    g_free(list);
}
