#include "text/bracket_habits.h"

#include "text/marks.h"

/* A long remark or a stray bracket among many captions shows no convention. */
enum { MOST_DOUBTFUL_PER_SPOKEN = 4 };

struct BracketHabits {
    const TextRules *rules;
    /* For each transcript, the set of its recordings whose brackets mark overlap. */
    GHashTable *transcripts;
};

BracketHabits *bracket_habits_new(const TextRules *rules)
{
    BracketHabits *habits = g_new(BracketHabits, 1);
    *habits = (BracketHabits){
        rules, g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref)};
    return habits;
}

void bracket_habits_free(BracketHabits *habits)
{
    g_hash_table_unref(habits->transcripts);
    g_free(habits);
}

void bracket_habits_forget(BracketHabits *habits)
{
    g_hash_table_remove_all(habits->transcripts);
}

static const char *file_of(const Transcript *transcript, const Segment *segment)
{
    return transcript->is_folder ? segment->recording : "";
}

/* The segments of one recording stand together. */
static GHashTable *survey(const TextRules *rules, const Transcript *transcript)
{
    GHashTable *with_overlap = g_hash_table_new(g_str_hash, g_str_equal);
    SquareBrackets counts = {0};
    const Segment *end = transcript->segments.items + transcript->segments.count;
    for (const Segment *segment = transcript->segments.items; segment < end; segment++) {
        MarkedText source = marked_text_of(transcript, segment);
        marks_survey(rules, &source, &counts);
        const char *file = file_of(transcript, segment);
        if (segment + 1 < end && g_str_equal(file, file_of(transcript, segment + 1)))
            continue;
        if (counts.spoken > 0 && counts.spoken * MOST_DOUBTFUL_PER_SPOKEN >= counts.doubtful)
            g_hash_table_add(with_overlap, (char *)file);
        counts = (SquareBrackets){0};
    }
    return with_overlap;
}

gboolean bracket_habits_show_overlap(BracketHabits *habits, const Transcript *transcript,
                                     const Segment *segment)
{
    GHashTable *with_overlap = g_hash_table_lookup(habits->transcripts, transcript);
    if (!with_overlap) {
        with_overlap = survey(habits->rules, transcript);
        g_hash_table_insert(habits->transcripts, (void *)transcript, with_overlap);
    }
    return g_hash_table_contains(with_overlap, file_of(transcript, segment));
}
