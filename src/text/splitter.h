/* Splits text into its words as written: the profiles none, case and basic. */
#pragma once

#include "text/rules.h"

typedef struct {
    const char *text; /* NUL-terminated; valid until the next call */
    gsize length;
    gsize start; /* the bytes that it came from */
    gsize end;
    guint8 flags; /* OriginFlags */
} WrittenWord;

/* The signs that `standard` gives as words of their own, as they may be spoken. */
#define SPOKEN_SIGNS "+<>=*~#@×÷±≤≥≠≈§√"

typedef struct Splitter Splitter;

/* `rules` must outlive it. */
Splitter *splitter_new(const TextRules *rules);
void splitter_free(Splitter *splitter);

/* Starts on valid UTF-8, which must last until the last word is taken. */
void splitter_start(Splitter *splitter, const char *text, gsize length);
/* Returns FALSE after the last word. */
gboolean splitter_next(Splitter *splitter, WrittenWord *word);
