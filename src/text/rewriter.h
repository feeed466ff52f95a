/* Applies a user's equivalents to normalised words. */
#pragma once

#include "text/equivalents.h"
#include "text/normalizer.h"

enum { MAX_EQUIVALENT_WORDS = 64 };

/* Compiled equivalents. Read-only, so threads share them. */
typedef struct Rewrites Rewrites;

/* Turns the entries into words by `rules`, which must have no equivalents yet. Fails, naming the
 * line, on broken markup and past MAX_EQUIVALENT_WORDS. */
Rewrites *rewrites_compile(const Equivalents *equivalents, const TextRules *rules, GError **error);
void rewrites_free(Rewrites *compiled);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Rewrites, rewrites_free)

/* One thread's use of them. The arguments must outlive it. */
typedef struct Rewriter Rewriter;

Rewriter *rewriter_new(const Rewrites *compiled, Vocabulary *vocabulary);
void rewriter_free(Rewriter *rewriter);

/* Appends the words of `from`, replacing at each place the longest spelling that fits. */
void rewriter_append(Rewriter *rewriter, const Wording *from, Wording *wording);
