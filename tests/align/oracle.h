/* The plain full matrix that the kernels are checked against, and texts to check them on. */
#pragma once

#include "score/matching/matcher.h"
#include "score/matching/matcher_words.h"

/* Compared field by field; lower is better. Under NIST costs only `errors` is used, for the cost.
 */
typedef struct {
    gint64 errors;
    gint64 wrong; /* minus the correct reference words */
    gint64 unlikeness;
} Rank;

int rank_compare(Rank a, Rank b);
Rank rank_add(Rank a, Rank b);
#define assert_ranks_equal(a, b)                                                                   \
    G_STMT_START                                                                                   \
    {                                                                                              \
        Rank first_ = (a), second_ = (b);                                                          \
        g_assert_cmpint(first_.errors, ==, second_.errors);                                        \
        g_assert_cmpint(first_.wrong, ==, second_.wrong);                                          \
        g_assert_cmpint(first_.unlikeness, ==, second_.unlikeness);                                \
    }                                                                                              \
    G_STMT_END

typedef ARRAY_OF(Turn) TurnList;

/* A matcher with a passage to align and seeded random numbers. */
typedef struct {
    MatchOptions options;
    Vocabulary *vocabulary;
    WordFacts *facts;
    Matcher *matcher;
    GRand *random;
    Wording ref;
    Wording hyp;
    TurnList turns;
    TurnList hyp_turns;
    Pairs pairs;
} Bench;

Bench *bench_new(Costs costs, ForgiveFlags forgive);
void bench_free(Bench *bench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Bench, bench_free)

/* From 0 to below `end`. */
guint32 bench_random(Bench *bench, guint32 end);
/* One of `variety` words, the first few of them fillers, fragments and words that complete them. */
WordId bench_random_word(Bench *bench, guint32 variety);
void add_word(Wording *wording, WordId word, guint8 flags);
/* Appends words, with "{", "/" and "}" for alternatives, "(word)" for an optional one and
 * "word*3" for repeats. */
void bench_add_text(Bench *bench, Wording *wording, const char *text);
/* Empties the passage and adds both texts. */
void bench_set_texts(Bench *bench, const char *ref, const char *hyp);
/* A random reference, and a hypothesis with `percent` errors, a few of them long runs. */
void bench_set_random(Bench *bench, guint32 length, guint32 variety, guint32 percent);
Sequence wording_sequence(const Wording *wording);

void bench_align(Bench *bench, gboolean counts_only);
/* Aligns and expects words such as "the -um kittens>mittens +so th-=the": a correct word, a
 * deletion, a substitution, an insertion and a forgiven pair. */
void bench_expect(Bench *bench, const char *expected);
/* The rank of one step, either index being NO_PLACE for a gap. */
Rank bench_rank_step(Bench *bench, const Wording *ref, const Wording *hyp, guint32 r, guint32 h);
/* The rank of `pairs`, having checked the op of each. */
Rank bench_rank_pairs(Bench *bench);
/* Checks that `pairs` hold every word of a passage without alternatives, once and in order. */
void bench_assert_complete(const Bench *bench);

/* The best rank of each cell, row by row, for two wordings without alternatives. */
Rank *oracle_matrix(Bench *bench, const Wording *ref, const Wording *hyp);
Rank oracle_rank(Bench *bench, const Wording *ref, const Wording *hyp);
