/* A dialog that asks for one line of text, or for yes or no. */
#pragma once

#include "tui/state.h"

typedef struct {
    const Hint *hints;
    /* A question takes y for yes, and any other key for no. */
    gboolean is_question;
    /* Called once the prompt has left the screen. If it fails, the prompt is back with the error.
     */
    gboolean (*accept)(Browser *browser, const char *text, void *data, GError **error);
    /* The others are optional. */
    void (*changed)(Browser *browser, const char *text, void *data);
    void (*cancelled)(Browser *browser, void *data);
    GDestroyNotify free;
    /* Tab moves on to the next thing to ask for. It replaces the label and the note. */
    void (*tabbed)(void *data, char **label, char **note);
} PromptClass;

/* `note`, which may be NULL, stands above the line. Takes `data`. */
void prompt_show(Browser *browser, const PromptClass *class, const char *label, const char *note,
                 void *data);
/* Puts a text into the prompt that was just shown, to be edited. */
void prompt_fill(Browser *browser, const char *text);
