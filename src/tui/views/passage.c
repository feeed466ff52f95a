/* A block is as many columns as fit side by side. Every so many columns a block must end, so that
 * wrapping near the cursor never needs the whole of a long utterance. */
#include "tui/views/passage.h"

#include "tui/commands/finding.h"
#include "tui/screen/text.h"

enum {
    COLUMNS_PER_PARAGRAPH = 400,
    WIDEST_WORD = 60,
    WIDEST_NAME = 16,
    NAME_MARGIN = 2,
    HAS_SIGN = 0x80, /* in `widths` */
    DIRECTION_SAMPLE = 8,
};

StackedUtterance *passage_new(const Corpus *corpus, guint32 utterance, const GPtrArray *systems,
                              const Vocabulary *words)
{
    StackedUtterance *passage = g_new(StackedUtterance, 1);
    *passage = (StackedUtterance){corpus, words, utterance,
                                  .stack = stack_new(corpus, utterance, systems)};
    passage->widths = g_new0(guint8, stack_column_count(passage->stack) + 1);
    return passage;
}

GPtrArray *passage_all_systems(const Corpus *corpus)
{
    GPtrArray *systems = g_ptr_array_new();
    for (gsize i = 0; i < corpus->systems.count; i++)
        g_ptr_array_add(systems, &corpus->systems.items[i]);
    return systems;
}

StackedUtterance *passage_new_at(Place place, const Vocabulary *words)
{
    g_autoptr(GPtrArray) systems = passage_all_systems(place.corpus);
    StackedUtterance *passage = passage_new(place.corpus, place.result->utterance, systems, words);
    passage_go_to_place(passage, place);
    return passage;
}

void passage_free(StackedUtterance *passage)
{
    stack_free(passage->stack);
    g_free(passage->widths);
    g_free(passage);
}

gboolean passage_shows(const StackedUtterance *passage, Place place)
{
    return passage->corpus == place.corpus && passage->utterance == place.result->utterance;
}

void passage_go_to_place(StackedUtterance *passage, Place place)
{
    passage->line = stack_find_line(passage->stack, place.system);
    guint column = place.pair == NO_PAIR
                       ? stack_find_error(passage->stack, passage->line, 0, 1)
                       : stack_column_of_pair(passage->stack, passage->line, place.pair);
    passage->column = column == NO_INDEX ? 0 : column;
}

char *passage_title(const StackedUtterance *passage, const Dataset *dataset)
{
    const Utterance *utterance = stack_utterance(passage->stack);
    const char *recording = vocabulary_text(dataset->names, utterance->recording);
    g_autofree char *time = text_of_time(utterance->start);
    const char *parts[] = {vocabulary_text(dataset->names, utterance->speaker), time,
                           strstr(utterance->id, recording) ? "" : recording, utterance->id};
    GString *title = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++)
        if (*parts[i])
            g_string_append_printf(title, "%s%s", title->len ? " · " : "", parts[i]);
    return g_string_free(title, FALSE);
}

static const char *word_of(const StackedUtterance *passage, const Token *token)
{
    return token ? vocabulary_text(passage->words, token->word) : "";
}

static gboolean is_forgiven(StackCell cell, guint line)
{
    return line > 0 && cell.word && cell.word->traits & TOKEN_FORGIVEN;
}

/* So that no kind of difference rests on colour alone. */
static const char *sign_of(StackCell cell, guint line)
{
    if (cell.operation == 'S')
        return "*";
    if (cell.operation == 'I')
        return "+";
    return is_forgiven(cell, line) ? "=" : NULL;
}

static guint8 measure_column(StackedUtterance *passage, guint column)
{
    if (passage->widths[column])
        return passage->widths[column];
    int widest = 1, sign = 0;
    for (guint line = 0; line < stack_line_count(passage->stack); line++) {
        StackCell cell = stack_cell(passage->stack, line, column);
        int width = text_columns(word_of(passage, cell.word ? cell.word : cell.ref));
        widest = MAX(widest, width);
        sign |= sign_of(cell, line) ? HAS_SIGN : 0;
    }
    return passage->widths[column] = MIN(widest, WIDEST_WORD) | sign;
}

/* With the room for a sign before it and the gap after it. */
static int column_width(StackedUtterance *passage, guint column)
{
    guint8 measure = measure_column(passage, column);
    return (measure & ~HAS_SIGN) + (measure & HAS_SIGN ? 2 : 1);
}

static guint block_end(StackedUtterance *passage, guint start)
{
    guint limit = MIN((start / COLUMNS_PER_PARAGRAPH + 1) * COLUMNS_PER_PARAGRAPH,
                      stack_column_count(passage->stack));
    guint end = start + 1;
    for (int used = column_width(passage, start); end < limit; end++)
        if ((used += column_width(passage, end)) > passage->room + 1)
            break;
    return end;
}

static guint block_start(StackedUtterance *passage, guint column)
{
    guint start = column - column % COLUMNS_PER_PARAGRAPH;
    for (guint end; (end = block_end(passage, start)) <= column;)
        start = end;
    return start;
}

gboolean passage_change_block(StackedUtterance *passage, int step)
{
    guint start = block_start(passage, passage->column), end = block_end(passage, start);
    if (step < 0 ? start == 0 : end >= stack_column_count(passage->stack))
        return FALSE;
    int offset = 0;
    for (guint column = start; column < passage->column; column++)
        offset += column_width(passage, column);
    passage->column = step < 0 ? block_start(passage, start - 1) : end;
    end = block_end(passage, passage->column);
    while (passage->column + 1 < end && (offset -= column_width(passage, passage->column)) >= 0)
        passage->column++;
    return TRUE;
}

static const char *line_name(const StackedUtterance *passage, guint line)
{
    return line ? stack_system(passage->stack, line)->name : C_("reference", "REF");
}

static int name_width(const StackedUtterance *passage, int width)
{
    int widest = 0;
    for (guint line = 0; line < stack_line_count(passage->stack); line++) {
        int own = text_columns(line_name(passage, line));
        widest = MAX(widest, own);
    }
    return MIN(widest, MAX(WIDEST_NAME, width / 6)) + NAME_MARGIN;
}

int passage_height(StackedUtterance *passage, int width, int most)
{
    passage->room = width - name_width(passage, width);
    int height = -1;
    guint start = 0;
    do {
        height += (int)stack_line_count(passage->stack) + 1;
        start = block_end(passage, start);
    } while (start < stack_column_count(passage->stack) && height < most);
    return MIN(height, most);
}

gboolean passage_is_mirrored(const StackedUtterance *passage, const Canvas *canvas)
{
    return canvas->visual_order && passage_has_right_to_left(passage);
}

gboolean passage_has_right_to_left(const StackedUtterance *passage)
{
    const Utterance *utterance = stack_utterance(passage->stack);
    guint32 count = MIN(utterance->token_count, DIRECTION_SAMPLE), backwards = 0;
    for (guint32 i = 0; i < count; i++)
        backwards += text_has_right_to_left(word_of(passage, &utterance->tokens[i]));
    return 2 * backwards > count;
}

static Style style_of_cell(const StackedUtterance *passage, const Browser *browser, StackCell cell,
                           guint line)
{
    Style style = is_forgiven(cell, line) ? STYLE_FORGIVEN : style_of_operation(cell.operation);
    if (line == 0 || (cell.operation && cell.operation != 'C'))
        style |= STYLE_BOLD;
    if (cell.word && finding_matches(browser, word_of(passage, cell.word)))
        style |= STYLE_UNDERLINE;
    return style;
}

static void draw_cell(StackedUtterance *passage, const Browser *browser, Pen *pen, guint line,
                      guint column, gboolean mirrored)
{
    StackCell cell = stack_cell(passage->stack, line, column);
    guint8 measure = measure_column(passage, column);
    gboolean current = line == passage->line && column == passage->column;
    Style style = current ? STYLE_CURSOR : style_of_cell(passage, browser, cell, line);
    const char *sign = sign_of(cell, line);
    if (measure & HAS_SIGN)
        pen_text(pen, sign ? style & ~STYLE_UNDERLINE : STYLE_PLAIN, sign ? sign : " ");
    if (cell.operation == 'D')
        pen_repeat(pen, style, "·", measure & ~HAS_SIGN);
    else
        pen_field(pen, style, word_of(passage, cell.word), measure & ~HAS_SIGN,
                  mirrored ? FIELD_RIGHT : FIELD_LEFT);
    pen_skip(pen, 1);
}

static void draw_name(const StackedUtterance *passage, Pen *pen, guint line, int width,
                      gboolean current)
{
    pen_text(pen, STYLE_BOLD, current ? "▶" : " ");
    pen_field(pen, current || !line ? STYLE_BOLD : STYLE_MUTED, line_name(passage, line),
              width - NAME_MARGIN, FIELD_LEFT);
    pen_skip(pen, 1);
}

/* Why a system's line is empty, or NULL. */
static const char *absence_of(const StackedUtterance *passage, guint line)
{
    const Result *result = stack_result(passage->stack, line);
    if (line && !result)
        return _("(not scored here)");
    return line && result->flags & RESULT_MISSING ? _("(no output: counted as deleted)") : NULL;
}

static void draw_line(StackedUtterance *passage, Browser *browser, Pen pen, guint line, guint start,
                      gboolean clickable)
{
    guint end = MIN(block_end(passage, start), stack_column_count(passage->stack));
    gboolean mirrored = passage_is_mirrored(passage, pen.canvas);
    gboolean current =
        line == passage->line && passage->column >= start && passage->column < MAX(end, 1);
    draw_name(passage, &pen, line, pen_room(&pen) - passage->room, current);
    if (absence_of(passage, line)) {
        pen_text(&pen, STYLE_MUTED, absence_of(passage, line));
        return;
    }
    int spare = passage->room + 1;
    for (guint column = start; column < end; column++)
        spare -= column_width(passage, column);
    pen_skip(&pen, mirrored ? spare : 0);
    for (guint i = start; i < end; i++) {
        guint column = mirrored ? start + end - 1 - i : i;
        int from = pen.x;
        draw_cell(passage, browser, &pen, line, column, mirrored);
        if (clickable)
            pen_spot(&pen, from, CLICK_VIEW, line, column);
    }
}

/* Sets `top` so that the cursor's block is one of `blocks`, and no room stays empty below. */
static void scroll_to_cursor(StackedUtterance *passage, int blocks)
{
    guint cursor = block_start(passage, passage->column), earliest = cursor;
    for (int i = 1; i < blocks && earliest > 0; i++)
        earliest = block_start(passage, earliest - 1);
    passage->top = block_start(passage, CLAMP(passage->top, earliest, cursor));
    guint end = passage->top;
    for (int i = 0; i < blocks; i++)
        if (end < stack_column_count(passage->stack))
            end = block_end(passage, end);
        else if (passage->top > 0)
            passage->top = block_start(passage, passage->top - 1);
}

void passage_draw(StackedUtterance *passage, Browser *browser, Rect area, gboolean clickable)
{
    int systems = (int)stack_line_count(passage->stack) - 1;
    int shown = CLAMP(area.height - 1, 0, systems),
        blocks = MAX((area.height + 1) / (shown + 2), 1);
    passage->room = area.width - name_width(passage, area.width);
    passage->first_system =
        keymap_scroll(passage->first_system, passage->line ? passage->line - 1 : 0, systems, shown);
    scroll_to_cursor(passage, blocks);

    guint start = passage->top;
    do {
        for (int i = 0; i <= shown; i++)
            draw_line(passage, browser, pen_at(&browser->canvas, rect_take_top(&area, 1), 0),
                      i ? passage->first_system + i : 0, start, clickable);
        rect_take_top(&area, 1);
        start = block_end(passage, start);
    } while (--blocks && start < stack_column_count(passage->stack));
}

/* Of a text too long for its room, the part that is about as far along as the cursor. */
static const char *skip_to_cursor(const StackedUtterance *passage, const char *text, gsize room)
{
    gsize length = strlen(text), columns = stack_column_count(passage->stack);
    gsize offset = columns ? length * passage->column / columns : 0;
    if (offset < room / 2 || (gsize)text_columns(text) < MIN(room, TEXT_WIDEST))
        return text;
    const char *start = g_utf8_find_next_char(text + offset - room / 2, NULL);
    gsize word = strcspn(start, " ");
    return word < WIDEST_WORD && start[word] ? start + word + 1 : start;
}

void passage_draw_written(const StackedUtterance *passage, Browser *browser, Rect *area)
{
    int names = name_width(passage, area->width), count = (int)stack_line_count(passage->stack);
    int share = MAX(area->height / count, 1), room = MAX(area->width - names, 1);
    guint first =
        keymap_scroll(0, passage->line ? passage->line - 1 : 0, count - 1, area->height - 1);
    for (guint line = 0; line < (guint)count && area->height; line += line ? 1 : first + 1) {
        const Result *result = stack_result(passage->stack, line);
        const char *text = result ? result->alignment->text : stack_utterance(passage->stack)->text;
        text = absence_of(passage, line) ? absence_of(passage, line) : text ? text : "";
        const char *start = skip_to_cursor(passage, text, (gsize)share * room);
        g_autofree char *part =
            g_strdup_printf("%s%.*s", start > text ? "…" : "", share * room * 8, start);
        g_auto(GStrv) wrapped = text_wrap(part, room, share);
        for (guint i = 0; i == 0 || (wrapped[0] && wrapped[i]); i++) {
            Pen pen = pen_at(&browser->canvas, rect_take_top(area, 1), 0);
            if (i == 0)
                draw_name(passage, &pen, line, names, line == passage->line);
            pen_skip(&pen, i ? names : 0);
            pen_text(&pen, line ? STYLE_PLAIN : STYLE_BOLD, wrapped[0] ? wrapped[i] : "");
        }
    }
}
