/* Normalised text to train or test a language model on. */
#pragma once

#include "base/array.h"
#include "base/vocabulary.h"

/* The first ids of every word table and of all sentences. */
enum { MARK_UNKNOWN, MARK_START, MARK_END, MARK_COUNT };

typedef ARRAY_OF(WordId) WordIds;

typedef struct {
    Vocabulary *vocabulary;
    WordIds words; /* each sentence as MARK_START, its words, MARK_END */
} Sentences;

/* A vocabulary that holds the marks, under their names in ARPA files. */
Vocabulary *marked_vocabulary_new(void);

Sentences *sentences_new(void);
/* Adds a sentence unless it is empty. Marks among its words count as unknown words. */
void sentences_add(Sentences *sentences, const WordId *words, gsize count);
/* The length, with both marks, of the sentence that begins at `start`. */
gsize sentence_length(const WordId *start);
void sentences_free(Sentences *sentences);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sentences, sentences_free)
