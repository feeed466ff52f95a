/* Two systems' errors side by side, in the units that a test takes. */
#pragma once

#include "analyses/counting/tally.h"
#include "analyses/counting/versus.h"

typedef enum { TEST_WILCOXON, TEST_SIGN, TEST_MCNEMAR, TEST_MAPSSWE, TEST_COUNT } PairedTest;

/* Untranslated, ending in NULL. */
extern const char *const test_names[];

/* An utterance, a segment of one, or all utterances of a speaker or recording. */
typedef struct {
    Place place;         /* system A's, in the first utterance */
    const Result *other; /* system B's result there */
    const System *other_system;
    guint32 ref_first; /* the reference words of an utterance or segment */
    guint32 ref_count;
    guint group;
    guint32 person;                   /* from people_find() */
    guint32 words[2];                 /* of an utterance's reference, under the filter */
    guint32 errors[2][MEASURE_COUNT]; /* of A and B, under the filter */
} Paired;

typedef ARRAY_OF(Paired) PairedList;

/* The utterances that both systems have, by group in the order of `groups`, which may be NULL. */
void paired_collect(SharedScan *scan, SystemPair pair, Groups *groups, PairedList *utterances);

/* The options that say which tests to run. */
typedef struct {
    guint tests;    /* a bit for each Test; 0 to choose by the unit */
    guint measures; /* a bit for each Measure */
    Unit unit;      /* UNIT_COUNT to choose by the data */
} TestPlan;

gboolean test_plan_read(TestPlan *plan, const TableRequest *request, GError **error);
/* The plan's unit, or the one that suits these utterances. */
Unit test_plan_unit(const TestPlan *plan, const Paired *utterances, gsize count);

/* Replaces `units` with what the test takes: segments for TEST_MAPSSWE, utterances for
 * TEST_MCNEMAR, else the sums for each `unit`. */
void paired_make_units(const TableRequest *request, const Paired *utterances, gsize count,
                       PairedTest test, Unit unit, PairedList *units);
/* Whether the test uses this unit, and if so the difference B − A that it sees. */
gboolean paired_difference(const Paired *unit, PairedTest test, Measure measure,
                           gint64 *difference);
/* The untranslated name of what paired_make_units() makes. */
const char *paired_unit_name(PairedTest test, Unit unit);
