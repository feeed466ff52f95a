#include "tui/screen/canvas.h"

#include "export/display.h"
#include "tui/screen/text.h"

#include <curses.h>
#include <langinfo.h>
#include <locale.h>
#include <wchar.h>

enum { ROLE_BITS = STYLE_BOLD - 1, DEFAULT_COLOUR = -1, LEFT_TO_RIGHT_MARK = 0x200E };

/* Hues that stay apart under the common kinds of colour blindness, at a lightness that shows on
 * white and on black. */
static const struct {
    short of_256;
    short of_8;
    attr_t without_colour;
} palette[STYLE_ROLES] = {
    [STYLE_PLAIN] = {DEFAULT_COLOUR, DEFAULT_COLOUR, A_NORMAL},
    [STYLE_MUTED] = {244, DEFAULT_COLOUR, A_NORMAL},
    [STYLE_ACCENT] = {32, COLOR_CYAN, A_NORMAL},
    [STYLE_WARNING] = {166, COLOR_RED, A_BOLD},
    [STYLE_CURSOR] = {32, COLOR_CYAN, A_NORMAL},
    [STYLE_SUBSTITUTED] = {32, COLOR_CYAN, A_NORMAL},
    [STYLE_DELETED] = {166, COLOR_RED, A_NORMAL},
    [STYLE_INSERTED] = {169, COLOR_MAGENTA, A_NORMAL},
    [STYLE_FORGIVEN] = {30, COLOR_GREEN, A_NORMAL},
};

static const wchar_t signs[] = L"─│┌┐└┘┤┬▶▸‹›·…“”‘’„–—−×▲▼●■◆◉✓█▒░▏▁▂▃▄▅▆▇→↑\uFFFD";
static const char ascii_signs[] = "-|++++]+>><>.~\"\"''\"---x^vo#*@x#=:|_.-:=*#>^?";
G_STATIC_ASSERT(G_N_ELEMENTS(signs) == G_N_ELEMENTS(ascii_signs));

Rect rect_take_top(Rect *rect, int lines)
{
    Rect top = {rect->y, rect->x, CLAMP(lines, 0, rect->height), rect->width};
    rect->y += top.height;
    rect->height -= top.height;
    return top;
}

Rect rect_take_bottom(Rect *rect, int lines)
{
    lines = CLAMP(lines, 0, rect->height);
    rect->height -= lines;
    return (Rect){rect->y + rect->height, rect->x, lines, rect->width};
}

Rect rect_inset(Rect rect, int columns)
{
    return (Rect){rect.y, rect.x + columns, rect.height, MAX(rect.width - 2 * columns, 0)};
}

Style style_of_series(guint series)
{
    return STYLE_SERIES + series % SERIES_STYLES;
}

Style style_of_operation(char operation)
{
    if (operation == 'S')
        return STYLE_SUBSTITUTED;
    if (operation == 'D')
        return STYLE_DELETED;
    return operation == 'I' ? STYLE_INSERTED : STYLE_PLAIN;
}

static gboolean is_set(const char *variable)
{
    const char *value = g_getenv(variable);
    return value && *value;
}

/* The program itself always runs in UTF-8, so this asks what the user's locale was. */
static gboolean wants_ascii(void)
{
    if (is_set("MISHEARD_ASCII") || g_str_has_prefix(termname(), "vt"))
        return TRUE;
    locale_t locale = newlocale(LC_CTYPE_MASK, "", (locale_t)0);
    if (!locale)
        return FALSE;
    gboolean unicode = g_str_equal(nl_langinfo_l(CODESET, locale), "UTF-8");
    freelocale(locale);
    return !unicode;
}

void canvas_init(Canvas *canvas)
{
    *canvas = (Canvas){.ascii = wants_ascii()};
    gboolean coloured =
        !is_set("NO_COLOR") && has_colors() && start_color() == OK && use_default_colors() == OK;
    for (int role = STYLE_MUTED; role < STYLE_ROLES; role++) {
        if (coloured)
            init_pair(role, COLORS >= 256 ? palette[role].of_256 : palette[role].of_8,
                      DEFAULT_COLOUR);
        canvas->attributes[role] = coloured ? COLOR_PAIR(role) : palette[role].without_colour;
    }
    canvas->attributes[STYLE_CURSOR] |= A_REVERSE | A_BOLD;
}

void canvas_clear(Canvas *canvas)
{
    array_free(&canvas->spots);
}

Rect canvas_size(void)
{
    return (Rect){0, 0, LINES, COLS};
}

void canvas_begin(Canvas *canvas)
{
    canvas_drop_spots(canvas);
    erase();
}

void canvas_show(void)
{
    refresh();
}

void canvas_forget_screen(void)
{
    clearok(curscr, TRUE);
}

void canvas_drop_spots(Canvas *canvas)
{
    canvas->spots.count = 0;
}

void canvas_add_spot(Canvas *canvas, Rect area, ClickKind kind, guint a, guint b)
{
    array_push(&canvas->spots, (ClickTarget){area, kind, a, b});
}

const ClickTarget *canvas_find_spot(const Canvas *canvas, int y, int x)
{
    for (gsize i = canvas->spots.count; i-- > 0;) {
        Rect area = canvas->spots.items[i].area;
        if (y >= area.y && y < area.y + area.height && x >= area.x && x < area.x + area.width)
            return &canvas->spots.items[i];
    }
    return NULL;
}

void canvas_erase(Canvas *canvas, Rect area)
{
    for (int line = 0; line < area.height; line++) {
        Pen pen = pen_at(canvas, area, line);
        pen_repeat(&pen, STYLE_PLAIN, " ", area.width);
    }
}

void canvas_paragraph(Canvas *canvas, Rect *area, Style style, const char *text)
{
    g_auto(GStrv) lines = text_wrap(text, area->width, area->height);
    for (char **line = lines; *line; line++) {
        Pen pen = pen_at(canvas, rect_take_top(area, 1), 0);
        pen_text(&pen, style, *line);
    }
}

void canvas_notice(Canvas *canvas, Rect area, Style style, const char *text)
{
    g_auto(GStrv) paragraphs = g_strsplit(text, "\n", -1);
    int height = 0;
    for (char **paragraph = paragraphs; *paragraph; paragraph++) {
        g_auto(GStrv) lines = text_wrap(*paragraph, rect_inset(area, 1).width, area.height);
        height += (int)g_strv_length(lines);
    }
    Rect notice = rect_take_bottom(&area, height + (height > 1));
    canvas_erase(canvas, notice);
    if (height > 1)
        canvas_rule(canvas, &notice, NULL);
    /* Several lines may be a command, which an indent would break when it is copied. */
    notice = rect_inset(notice, height == 1);
    for (char **paragraph = paragraphs; *paragraph; paragraph++)
        canvas_paragraph(canvas, &notice, style, *paragraph);
}

static void finish_rule(Pen *pen, const char *title)
{
    pen_repeat(pen, STYLE_MUTED, "─", 1);
    if (title)
        pen_printf(pen, STYLE_BOLD, " %s ", title);
    pen_repeat(pen, STYLE_MUTED, "─", pen_room(pen));
}

void canvas_rule(Canvas *canvas, Rect *area, const char *title)
{
    Pen pen = pen_at(canvas, rect_take_top(area, 1), 0);
    finish_rule(&pen, title);
}

Rect canvas_box(Canvas *canvas, Rect area, int height, int width, const char *title)
{
    height = MIN(height + 2, area.height);
    width = MIN(width + 4, area.width);
    Rect box = {area.y + (area.height - height) / 3, area.x + (area.width - width) / 2, height,
                width};
    /* Whole lines are cleared, so that the frame never cuts a wide character in two. */
    canvas_erase(canvas, (Rect){box.y, area.x, height, area.width});
    for (int line = 0; line < height; line++) {
        gboolean top = line == 0, bottom = line == height - 1;
        Pen pen = pen_at(canvas, box, line);
        pen_text(&pen, STYLE_MUTED, top ? "┌" : bottom ? "└" : "│");
        pen_text_at_end(&pen, STYLE_MUTED, top ? "┐" : bottom ? "┘" : "│");
        if (top || bottom)
            finish_rule(&pen, top ? title : NULL);
    }
    rect_take_top(&box, 1);
    rect_take_bottom(&box, 1);
    return rect_inset(box, 2);
}

Pen pen_at(Canvas *canvas, Rect area, int line)
{
    gboolean inside = line >= 0 && line < area.height;
    return (Pen){canvas, area.y + line, area.x, area.x + (inside ? MAX(area.width, 0) : 0)};
}

int pen_room(const Pen *pen)
{
    return pen->end - pen->x;
}

void pen_skip(Pen *pen, int columns)
{
    pen->x += CLAMP(columns, 0, pen_room(pen));
}

static attr_t attributes_of(const Canvas *canvas, Style style)
{
    return canvas->attributes[style & ROLE_BITS] | (style & STYLE_BOLD ? A_BOLD : 0) |
           (style & STYLE_UNDERLINE ? A_UNDERLINE : 0) | (style & STYLE_REVERSE ? A_REVERSE : 0);
}

static wchar_t shown_character(const Canvas *canvas, const char *at)
{
    wchar_t character = (wchar_t)g_utf8_get_char(at);
    const wchar_t *sign = canvas->ascii && character > '~' ? wcschr(signs, character) : NULL;
    return sign ? ascii_signs[sign - signs] : character;
}

/* Writes clean text that fits. */
static void put(Pen *pen, Style style, const char *clean)
{
    gboolean backwards = text_has_right_to_left(clean);
    g_autofree char *turned = NULL;
    if (backwards && pen->canvas->visual_order)
        clean = turned = text_in_visual_order(clean);

    g_autofree wchar_t *characters = g_new(wchar_t, strlen(clean) + 1);
    int count = 0;
    for (const char *at = clean; *at; at = g_utf8_next_char(at))
        characters[count++] = shown_character(pen->canvas, at);
    /* This keeps a terminal that orders such text itself from swapping neighbouring fields. */
    if (backwards && !turned)
        characters[count++] = LEFT_TO_RIGHT_MARK;
    attrset(attributes_of(pen->canvas, style));
    mvaddnwstr(pen->y, pen->x, characters, count);
    pen_skip(pen, (int)display_width(clean));
}

void pen_text(Pen *pen, Style style, const char *text)
{
    int room = pen_room(pen);
    if (room <= 0 || !*text)
        return;
    g_autofree char *clean = text_clean(text, room);
    gboolean cut = clean[text_fit(clean, room)] != '\0';
    if (cut)
        clean[text_fit(clean, room - 1)] = '\0';
    put(pen, style, clean);
    pen_repeat(pen, style, "…", cut);
}

void pen_printf(Pen *pen, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    pen_text(pen, style, text);
}

static void put_tail(Pen *field, Style style, const char *text)
{
    int room = pen_room(field);
    g_autofree char *clean = text_clean_tail(text, room);
    gboolean cut = (int)display_width(clean) > room;
    const char *tail = text_fit_tail(clean, room - cut);
    pen_repeat(field, style & ~STYLE_UNDERLINE, " ", room - cut - (int)display_width(tail));
    pen_repeat(field, style, "…", cut);
    pen_text(field, style, tail);
}

void pen_field(Pen *pen, Style style, const char *text, int columns, FieldAlignment alignment)
{
    Pen field = *pen;
    pen_skip(pen, columns);
    field.end = pen->x;
    if (alignment == FIELD_RIGHT)
        put_tail(&field, style, text);
    else
        pen_text(&field, style, text);
    pen_repeat(&field, style & ~STYLE_UNDERLINE, " ", pen_room(&field));
}

void pen_text_at_end(Pen *pen, Style style, const char *text)
{
    Pen last = *pen;
    pen_skip(&last, pen_room(pen) - text_columns(text));
    pen->end = last.x;
    pen_text(&last, style, text);
}

void pen_repeat(Pen *pen, Style style, const char *sign, int count)
{
    count = MIN(count, pen_room(pen));
    if (count <= 0)
        return;
    attr_t attributes = attributes_of(pen->canvas, style);
    cchar_t cell;
    setcchar(&cell, (wchar_t[]){shown_character(pen->canvas, sign), 0}, attributes & ~A_COLOR,
             PAIR_NUMBER(attributes), NULL);
    attrset(A_NORMAL);
    mvhline_set(pen->y, pen->x, &cell, count);
    pen->x += count;
}

void pen_spot(const Pen *pen, int from, ClickKind kind, guint a, guint b)
{
    canvas_add_spot(pen->canvas, (Rect){pen->y, from, 1, pen->x - from}, kind, a, b);
}
