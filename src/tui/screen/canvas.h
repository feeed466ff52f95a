/* Draws on the open terminal, and remembers what a click on each part means. */
#pragma once

#include "base/array.h"
#include "tui/screen/keymap.h"

typedef struct {
    int y;
    int x;
    int height;
    int width;
} Rect;

/* Cut lines off a rectangle, as many as it has, and return them. */
Rect rect_take_top(Rect *rect, int lines);
Rect rect_take_bottom(Rect *rect, int lines);
/* Without `columns` on the left and on the right. */
Rect rect_inset(Rect rect, int columns);

/* One role, and any of the flags. No meaning may rest on a style alone. */
typedef enum {
    STYLE_PLAIN,
    STYLE_MUTED,
    STYLE_ACCENT,
    STYLE_WARNING,
    STYLE_CURSOR,
    STYLE_SERIES, /* the first of SERIES_STYLES */
    STYLE_SUBSTITUTED = STYLE_SERIES,
    STYLE_DELETED,
    STYLE_INSERTED,
    STYLE_FORGIVEN,
    STYLE_ROLES,
    STYLE_BOLD = 1 << 4,
    STYLE_UNDERLINE = 1 << 5,
    STYLE_REVERSE = 1 << 6,
} Style;
enum { SERIES_STYLES = STYLE_ROLES - STYLE_SERIES };

Style style_of_series(guint series);
/* For 'C', 'S', 'D' or 'I'. */
Style style_of_operation(char operation);

typedef enum {
    CLICK_KEY,    /* as if key `a` were pressed */
    CLICK_VIEW,   /* the view knows what `a` and `b` mean */
    CLICK_DIALOG, /* likewise the dialog */
    CLICK_CRUMB,  /* step `a` of the history */
    CLICK_TERM,   /* term `a` of the filter */
} ClickKind;

typedef struct {
    Rect area;
    ClickKind kind;
    guint a;
    guint b;
} ClickTarget;

typedef struct {
    gboolean ascii;        /* our own signs are drawn in ASCII */
    gboolean visual_order; /* we, not the terminal, turn right-to-left text around */
    guint32 attributes[STYLE_ROLES];
    ARRAY_OF(ClickTarget) spots;
} Canvas;

/* Picks colours and signs to suit the terminal and the environment. */
void canvas_init(Canvas *canvas);
void canvas_clear(Canvas *canvas);
Rect canvas_size(void);
/* Starts an empty picture. */
void canvas_begin(Canvas *canvas);
void canvas_show(void);
/* Makes the next canvas_show() send everything again. */
void canvas_forget_screen(void);

/* Clicks no longer reach what was drawn so far. */
void canvas_drop_spots(Canvas *canvas);
void canvas_add_spot(Canvas *canvas, Rect area, ClickKind kind, guint a, guint b);
/* The one drawn last at that position, or NULL. */
const ClickTarget *canvas_find_spot(const Canvas *canvas, int y, int x);

void canvas_erase(Canvas *canvas, Rect area);
/* Wraps the text into the top of `area`, and cuts off the lines used. */
void canvas_paragraph(Canvas *canvas, Rect *area, Style style, const char *text);
/* Covers the bottom of `area` with the text, whose line ends count. */
void canvas_notice(Canvas *canvas, Rect area, Style style, const char *text);
/* A line across the top of `area`, which is cut off; the title may be NULL. */
void canvas_rule(Canvas *canvas, Rect *area, const char *title);
/* An empty framed box in the middle of `area`, as large as fits. Returns its inside. */
Rect canvas_box(Canvas *canvas, Rect area, int height, int width, const char *title);

/* Writes along one line and never past its end. It takes any text, even users'. */
typedef struct {
    Canvas *canvas;
    int y;
    int x;
    int end;
} Pen;

typedef enum {
    FIELD_LEFT,
    FIELD_RIGHT, /* text that is too long loses its start */
} FieldAlignment;

/* A line outside `area` gives a pen without room. */
Pen pen_at(Canvas *canvas, Rect area, int line);
int pen_room(const Pen *pen);
void pen_skip(Pen *pen, int columns);
/* Text that is cut short ends in "…". */
void pen_text(Pen *pen, Style style, const char *text);
void pen_printf(Pen *pen, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
/* Fills exactly `columns`. */
void pen_field(Pen *pen, Style style, const char *text, int columns, FieldAlignment alignment);
/* Writes at the far end and makes the line shorter. */
void pen_text_at_end(Pen *pen, Style style, const char *text);
/* `sign` is one character of our own, one column wide. */
void pen_repeat(Pen *pen, Style style, const char *sign, int count);
/* Makes what was written since column `from` answer to clicks. */
void pen_spot(const Pen *pen, int from, ClickKind kind, guint a, guint b);
