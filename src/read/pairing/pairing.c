#include "read/pairing/pairing.h"

#include "read/pairing/methods.h"
#include "read/partners.h"

typedef struct {
    SegmentRange reference;
    SegmentRange hypothesis; /* empty where the system lacks the recording */
} Couple;

typedef ARRAY_OF(Couple) Couples;

static SegmentRange all_of(const Transcript *transcript)
{
    return (SegmentRange){0, (guint32)transcript->segments.count};
}

static SegmentRange range_of(const Recording *recording)
{
    return (SegmentRange){recording->first, recording->count};
}

/* Whether it is one file whose recordings, if it has several, are only our reading of its ids. */
static gboolean is_one_text(const Transcript *transcript)
{
    return !transcript->is_folder &&
           (transcript->recording_source != NAMED_IN_TEXT || transcript->recordings.count == 1);
}

/* Returns how many recordings have a partner. */
static gsize couple_recordings(Pairing *pairing, Couples *couples)
{
    const Transcript *reference = pairing->reference;
    const Transcript *output = pairing->hypothesis->transcript;
    g_autofree guint32 *partners = partners_find(reference, output);
    g_autofree gboolean *taken = g_new0(gboolean, output->recordings.count);
    gsize count = 0;

    for (gsize i = 0; i < reference->recordings.count; i++) {
        Couple couple = {.reference = range_of(&reference->recordings.items[i])};
        if (partners[i] != NO_PARTNER && !output->is_blank) {
            couple.hypothesis = range_of(&output->recordings.items[partners[i]]);
            taken[partners[i]] = TRUE;
            count++;
        }
        array_push(couples, couple);
    }
    for (gsize i = 0; i < output->recordings.count && !output->is_blank; i++)
        if (!taken[i])
            leftovers_add(&pairing->unpaired, output->recordings.items[i].name);
    return count;
}

static gboolean all_couples(const Pairing *pairing, const Couples *couples,
                            gboolean (*agree)(const Pairing *, SegmentRange, SegmentRange))
{
    for (gsize i = 0; i < couples->count; i++) {
        const Couple *couple = &couples->items[i];
        if (couple->hypothesis.count && !agree(pairing, couple->reference, couple->hypothesis))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_one_line(const Pairing *pairing, SegmentRange reference,
                            SegmentRange hypothesis G_GNUC_UNUSED)
{
    const Segment *segments = pairing->reference->segments.items + reference.first;
    return segments[0].line && segments[0].line == segments[reference.count - 1].line;
}

static gboolean times_agree(const Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    return channels_agree(pairing, reference, hypothesis) ||
           segments_agree(pairing, reference, hypothesis);
}

static void pair_timed(Pairing *pairing, SegmentRange reference, SegmentRange hypothesis)
{
    if (!channels_agree(pairing, reference, hypothesis) &&
        segments_agree(pairing, reference, hypothesis))
        pair_by_segment(pairing, reference, hypothesis);
    else
        pair_by_time(pairing, reference, hypothesis);
}

static PairMode choose_mode(const Pairing *pairing, const Couples *couples)
{
    const Transcript *reference = pairing->reference;
    gboolean cut_lines = reference->segments.count > reference->recordings.count &&
                         all_couples(pairing, couples, is_one_line);
    if (reference->in_lines && pairing->hypothesis->transcript->in_lines && !cut_lines &&
        all_couples(pairing, couples, lines_correspond))
        return PAIR_LINE;
    return transcript_is_timed(reference) && all_couples(pairing, couples, times_agree)
               ? PAIR_TIME
               : PAIR_WHOLE;
}

static gboolean check_mode(const Pairing *pairing, const Couples *couples, GError **error)
{
    const Transcript *reference = pairing->reference;
    const Transcript *output = pairing->hypothesis->transcript;
    PairMode mode = pairing->hypothesis->pairing;
    if (mode == PAIR_TIME && !(transcript_is_timed(reference) && transcript_is_timed(output)))
        return fail_at(error, transcript_is_timed(reference) ? output->path : reference->path, 0,
                       _("it has no times to pair by; leave out --pair"));
    for (gsize i = 0; mode == PAIR_LINE && i < couples->count; i++) {
        const Couple *couple = &couples->items[i];
        if (couple->hypothesis.count &&
            !lines_agree(pairing, couple->reference, couple->hypothesis))
            return fail(
                error, _("%s and %s do not have equally many lines; leave out --pair line"),
                transcript_segment_path(reference,
                                        &reference->segments.items[couple->reference.first]),
                transcript_segment_path(output, &output->segments.items[couple->hypothesis.first]));
    }
    return TRUE;
}

static void pair_couples(Pairing *pairing, const Couples *couples)
{
    static void (*const methods[])(Pairing *, SegmentRange,
                                   SegmentRange) = {[PAIR_ID] = pair_by_id,
                                                    [PAIR_LINE] = pair_by_line,
                                                    [PAIR_TIME] = pair_timed,
                                                    [PAIR_WHOLE] = pair_whole};
    PairMode mode = pairing->hypothesis->pairing;
    for (gsize i = 0; i < couples->count; i++) {
        SegmentRange range = couples->items[i].reference;
        if (couples->items[i].hypothesis.count || mode == PAIR_ID) {
            methods[mode](pairing, range, couples->items[i].hypothesis);
            continue;
        }
        leftovers_add(&pairing->missing, pairing->reference->segments.items[range.first].recording);
        for (guint32 k = 0; k < range.count; k++)
            pairing_add_missing(pairing, range.first + k);
    }
}

static gboolean fail_to_pair(const Pairing *pairing, gboolean by_id, GError **error)
{
    const Transcript *reference = pairing->reference;
    const Transcript *output = pairing->hypothesis->transcript;
    const Segment *ours = reference->segments.items, *theirs = output->segments.items;
    if (by_id)
        return fail(error,
                    _("nothing in %s pairs with %s: their ids, such as “%s” and “%s”, all differ; "
                      "make them agree, or use --pair line"),
                    output->path, reference->path, theirs->id, ours->id);
    return fail(error,
                _("nothing in %s pairs with %s: their recordings, such as “%s” and “%s”, all "
                  "differ; rename them, or say which part of a file's name counts, as in "
                  "--recording '(.*)_(doctor|patient)'"),
                output->path, reference->path, theirs->recording, ours->recording);
}

/* Returns the share of the hypothesis's segments that found their id. */
static double try_ids(Pairing *pairing)
{
    const Transcript *reference = pairing->reference;
    const Transcript *output = pairing->hypothesis->transcript;
    Couples couples = {0};
    gsize paired = 0;

    if (reference->ids_repeat || output->ids_repeat)
        couple_recordings(pairing, &couples);
    else
        array_push(&couples, (Couple){all_of(reference), all_of(output)});
    pairing->hypothesis->pairing = PAIR_ID;
    pair_couples(pairing, &couples);
    array_free(&couples);
    for (gsize i = 0; i < pairing->hypothesis->passages.count; i++)
        paired += !pairing->hypothesis->passages.items[i].missing;
    return (double)paired / (double)MIN(output->segments.count, reference->segments.count);
}

static gboolean pair_recordings(Pairing *pairing, GError **error)
{
    const Transcript *reference = pairing->reference;
    const Transcript *output = pairing->hypothesis->transcript;
    PairMode mode = pairing->options->pair;
    gboolean two_files = !reference->is_folder && !output->is_folder;
    Couples couples = {0};
    gsize coupled = couple_recordings(pairing, &couples);

    if (!output->is_blank &&
        ((is_one_text(reference) && is_one_text(output) && (!coupled || mode == PAIR_LINE)) ||
         (two_files && !coupled && reference->in_lines && output->in_lines &&
          lines_agree(pairing, all_of(reference), all_of(output))))) {
        couples.count = coupled = 1;
        couples.items[0] = (Couple){all_of(reference), all_of(output)};
        pairing->unpaired = (Leftovers){0};
    }
    if (output->is_blank)
        pairing->hypothesis->pairing = PAIR_WHOLE;
    else
        pairing->hypothesis->pairing = mode == PAIR_AUTO ? choose_mode(pairing, &couples) : mode;
    gboolean done = (coupled || output->is_blank || fail_to_pair(pairing, FALSE, error)) &&
                    check_mode(pairing, &couples, error);
    if (done)
        pair_couples(pairing, &couples);
    array_free(&couples);
    return done;
}

gboolean pairing_run(Pairing *pairing, GError **error)
{
    const Transcript *reference = pairing->reference;
    const Transcript *output = pairing->hypothesis->transcript;
    PairMode mode = pairing->options->pair;
    gboolean ids = reference->has_ids && output->has_ids;

    if (mode == PAIR_ID && !ids && !output->is_blank)
        return fail_at(error, reference->has_ids ? output->path : reference->path, 0,
                       _("it has no ids to pair by; name its format, or leave out --pair"));
    if (!ids || (mode != PAIR_AUTO && mode != PAIR_ID))
        return pair_recordings(pairing, error);
    double share = try_ids(pairing);
    /* Two segmentations of a recording may share a few ids by chance. */
    if (mode == PAIR_ID || share >= 0.5 || !transcript_is_timed(reference) ||
        !transcript_is_timed(output))
        return share > 0 || fail_to_pair(pairing, TRUE, error);
    pairing->hypothesis->passages.count = 0;
    pairing->missing = pairing->unpaired = (Leftovers){0};
    return pair_recordings(pairing, error);
}
