#include "read/formats/tiers.h"

#include "base/comma_list.h"
#include "read/formats/tier_roles.h"
#include "read/odd_times.h"

void tiers_free(Tiers *tiers)
{
    for (guint i = 0; i < tiers->count; i++)
        array_free(&tiers->items[i].intervals);
    g_free(tiers);
}

Tier *tiers_add(Tiers *tiers, Reader *reader, Span name, guint line, GError **error)
{
    if (tiers->count == MOST_TIERS) {
        fail_at(error, reader->path, line, _("the file has more than the limit of %d tiers"),
                MOST_TIERS);
        return NULL;
    }
    tiers->items[tiers->count] = (Tier){.name = reader_copy(reader, span_trim(name))};
    return &tiers->items[tiers->count++];
}

void tier_add_interval(Reader *reader, Tier *tier, TierInterval interval)
{
    reader->overflowed |= tier->intervals.count == MOST_SEGMENTS;
    if (reader->overflowed)
        return;
    interval.text = span_trim(interval.text);
    /* Intervals are sorted by their start, so one without a start follows the one before. */
    if (interval.start == ODD_TIME) {
        const TierInterval *items = tier->intervals.items;
        interval.start = tier->intervals.count ? fmax(0, items[tier->intervals.count - 1].end) : 0;
        interval.end = ODD_TIME;
    }
    if (interval.text.length > strlen("<sil>") ||
        (interval.text.length && !span_among(interval.text, "sil sp <sil> <eps> <p:> # _")))
        array_push(&tier->intervals, interval);
}

gboolean tier_is_named(const ReadOptions *options, const char *name)
{
    g_autofree char *folded = name ? g_utf8_casefold(name, -1) : NULL;
    for (GStrv pattern = options->tiers; folded && *pattern; pattern++) {
        g_autofree char *wanted = g_utf8_casefold(*pattern, -1);
        if (g_pattern_match_simple(g_strstrip(wanted), folded))
            return TRUE;
    }
    return FALSE;
}

static int compare_intervals(gconstpointer left, gconstpointer right, gpointer data G_GNUC_UNUSED)
{
    const TierInterval *a = left, *b = right;
    return (a->start > b->start) - (a->start < b->start);
}

/* Who speaks in the middle of `interval`, by a tier of names; `otherwise` if there is no such tier.
 * `*next` is the first of its intervals that may hold this one or a later one. */
static const char *speaker_in(Reader *reader, const Tier *names, gsize *next,
                              const TierInterval *interval, const char *otherwise)
{
    double middle = (interval->start + interval->end) / 2;
    if (!names)
        return otherwise;
    while (*next + 1 < names->intervals.count && names->intervals.items[*next + 1].start <= middle)
        ++*next;
    return reader_name(reader, names->intervals.items[*next].text);
}

static void add_words(Reader *reader, const Tier *tier, const Tier *names, Segment run)
{
    for (gsize i = 0, next_name = 0; i < tier->intervals.count; i++) {
        const TierInterval *word = &tier->intervals.items[i];
        const char *speaker = speaker_in(reader, names, &next_name, word, run.speaker);
        if (speaker != run.speaker)
            draft_add_run(reader, run);
        run.speaker = speaker;
        reader->line = word->line;
        draft_word(reader, word->text, word->start, word->end, NAN);
    }
    draft_add_run(reader, run);
}

/* Times the draft's words by the intervals of `words` from `*next` on that end by `end`. */
static void time_words(Reader *reader, const Tier *words, gsize *next, double end)
{
    gsize place = 0;
    for (; *next < words->intervals.count && words->intervals.items[*next].start < end; ++*next) {
        const TierInterval *word = &words->intervals.items[*next];
        draft_time_word(reader, word->text, (WordTime){(float)word->start, (float)word->end, NAN},
                        &place);
    }
}

static const Tier *find_word_tier(const Tiers *tiers, const Tier *tier)
{
    for (guint i = 0; i < tiers->count; i++)
        if (!tiers->items[i].parent && tier_subdivides(&tiers->items[i], tier) &&
            tier_holds_words(&tiers->items[i]) && !tiers->items[i].coded)
            return &tiers->items[i];
    return NULL;
}

static void add_tier(Reader *reader, const Tiers *tiers, const Tier *tier, const Tier *names)
{
    const TierInterval *intervals = tier->intervals.items;
    Segment segment = reader_segment(reader, intervals[0].line);
    segment.speaker = reader_name(reader, tier_speaker(tier));
    if (tier->language && !reader->transcript->lang)
        reader_set_language(reader, span_of(tier->language));
    if (tier_holds_words(tier)) {
        add_words(reader, tier, names, segment);
        return;
    }
    const Tier *words = find_word_tier(tiers, tier);
    for (gsize i = 0, next_word = 0, next_name = 0; i < tier->intervals.count; i++) {
        segment.start = intervals[i].start;
        segment.end = intervals[i].end;
        segment.line = intervals[i].line;
        segment.speaker = speaker_in(reader, names, &next_name, &intervals[i], segment.speaker);
        draft_text(reader, intervals[i].text);
        if (words)
            time_words(reader, words, &next_word, segment.end);
        draft_add_segment(reader, segment);
    }
}

/* The names of the tiers with labels that are not chosen. The caller frees them. */
static char *list_others(const Tiers *tiers, const gboolean *chosen)
{
    GString *list = g_string_new(NULL);
    for (guint i = 0; i < tiers->count; i++)
        if (!chosen[i] && tiers->items[i].intervals.count)
            g_string_append_printf(comma_list_next(list), "“%.*s”",
                                   SPAN_QUOTED(span_of(tiers->items[i].name)));
    return g_string_free(list, FALSE);
}

/* Returns whether any tier is chosen. A participant's name stands for their speech alone. */
static gboolean choose(const ReadOptions *options, const Tiers *tiers, gboolean *chosen)
{
    gboolean any = FALSE;
    tiers_find_speech(tiers, chosen);
    for (guint i = 0; i < tiers->count; i++) {
        if (options->tiers)
            chosen[i] = tier_is_named(options, tiers->items[i].name) ||
                        (chosen[i] && tier_is_named(options, tiers->items[i].participant));
        any |= chosen[i];
    }
    return any;
}

gboolean tiers_read(Reader *reader, Tiers *tiers, GError **error)
{
    const ReadOptions *options = reader->request.options;
    gboolean chosen[MOST_TIERS];
    for (guint i = 0; i < tiers->count; i++)
        g_qsort_with_data(tiers->items[i].intervals.items, (gint)tiers->items[i].intervals.count,
                          sizeof(TierInterval), compare_intervals, NULL);
    gboolean any = choose(options, tiers, chosen);
    g_autofree char *others = list_others(tiers, chosen);
    if (!any && *others)
        return fail_at(error, reader->path, 0,
                       options->tiers ? _("--tier names none of its tiers, which are %s")
                                      : _("no tier seems to hold speech; pick with --tier from %s"),
                       others);
    if (*others && !options->tiers) {
        g_autofree char *note = g_strdup_printf(
            _("These tiers were not read as speech, which --tier can change: %s."), others);
        transcript_note(reader->transcript, note);
    }
    for (guint i = 0; i < tiers->count; i++)
        if (chosen[i] && tiers->items[i].intervals.count)
            add_tier(reader, tiers, &tiers->items[i],
                     tiers_find_names(tiers, chosen, &tiers->items[i]));
    return TRUE;
}
