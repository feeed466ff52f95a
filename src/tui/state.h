/* What the parts of the browser share. Only the browser's own thread touches it. */
#pragma once

#include "tui/browser.h"
#include "tui/jobs.h"
#include "tui/screen/canvas.h"
#include "tui/screen/terminal.h"

typedef struct View View;
typedef struct Dialog Dialog;
typedef struct Playback Playback;
typedef struct Coding Coding;

/* A key and what it does, for the bar of keys. A list ends in a zeroed one. */
typedef struct {
    gunichar key;
    const char *word; /* marked for translation */
} Hint;

typedef struct {
    /* `area` is the view's, and below it the line for messages. */
    void (*draw)(Dialog *dialog, Canvas *canvas, Rect area);
    void (*press)(Browser *browser, Dialog *dialog, gunichar code);
    /* Optional: a click on one of its spots. */
    void (*point)(Browser *browser, Dialog *dialog, guint spot);
    void (*free)(Dialog *dialog);
} DialogClass;

/* Something in front of the view that takes all keys. */
struct Dialog {
    const DialogClass *class;
    const Hint *hints;
};

/* What a filter lets through and hides. */
typedef struct {
    char *filter; /* identifies it */
    guint64 shown;
    guint64 *hidden; /* by term; NULL until counted */
} FilterEffect;

struct Browser {
    const BrowserOptions *options;
    Terminal *terminal;
    Canvas canvas;
    Jobs *jobs;
    Dataset *outline; /* corpora, systems and totals, there from the start */
    Dataset *dataset; /* everything, once it is loaded */
    /* After a correction: what takes the place of those two, before the next key. */
    Dataset *next_outline;
    Dataset *next_dataset;

    GPtrArray *history; /* of View; empty until the first is built */
    guint position;
    Dialog *dialog; /* or NULL */
    char *message;  /* shown until the next key; or NULL */
    Style message_style;

    FilterEffect effect;
    GRegex *pattern;         /* of the last search, or NULL */
    GPtrArray *marked;       /* of Query: the tables to export at once */
    Coding *coding;          /* NULL until the user codes or corrects */
    Playback *playback;      /* NULL until sound is needed */
    const Token *heard_word; /* the reference word that is being played; or NULL */
    gboolean hides_pane;
    gboolean as_written;
    gboolean done;
    GError *failure; /* why it is done, unless the user asked */
};

/* The current view, or NULL before there is one. */
View *browser_view(const Browser *browser);
/* The fullest dataset so far. */
const Dataset *browser_dataset(const Browser *browser);
void browser_say(Browser *browser, Style style, const char *format, ...) G_GNUC_PRINTF(3, 4);
void browser_warn(Browser *browser, const GError *error);
/* Ends the browser, and takes the error. */
void browser_fail(Browser *browser, GError *error);
/* Takes `dialog`, which may be NULL, and frees the one before. */
void browser_set_dialog(Browser *browser, Dialog *dialog);
