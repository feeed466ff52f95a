/* Pairing by time is the one kind that --overlap changes. This puts a system's slices together
 * again, and pairs them anew. */
#include "read/pairing/methods.h"
#include "read/reader.h"

#include <math.h>

/* The slices of one segment, with a space between them. */
static Segment join_slices(const GPtrArray *slices, Arena *memory)
{
    Segment whole = *(const Segment *)slices->pdata[0];
    g_autoptr(GString) text = g_string_new(NULL);
    ARRAY_OF(TimedWord) words = {0};

    whole.flags &= ~SEGMENT_CONTINUED;
    for (guint i = 0; i < slices->len; i++) {
        const Segment *slice = slices->pdata[i];
        g_string_append_len(text, " ", i > 0);
        for (guint32 k = 0; slice->detail && k < slice->detail->word_count; k++) {
            array_push(&words, slice->detail->words[k]);
            words.items[words.count - 1].offset += text->len;
        }
        g_string_append_len(text, slice->text, slice->length);
    }
    whole.text = arena_string(memory, text->str, text->len);
    whole.length = text->len;
    if (words.count && slices->len > 1) {
        SegmentDetail *detail = segment_edit_detail(&whole, memory);
        detail->words = arena_copy(memory, words.items, words.count * sizeof *words.items);
        detail->word_count = words.count;
        segment_take_times_from_words(&whole);
    }
    array_free(&words);
    return whole;
}

/* A slice that is continued goes on from the last one of its channel. */
static void gather_output(const Passage *passages, gsize count, Transcript *output)
{
    g_autoptr(GPtrArray) segments =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    g_autoptr(GHashTable) last_of_channel = g_hash_table_new(g_str_hash, g_str_equal);

    for (gsize i = 0; i < count; i++) {
        for (guint32 k = 0; k < passages[i].hyp_count; k++) {
            const Segment *slice = &passages[i].hyp[k];
            const char *channel = segment_channel(slice) ? segment_channel(slice) : "";
            GPtrArray *slices = g_hash_table_lookup(last_of_channel, channel);
            if (!slices || !(slice->flags & SEGMENT_CONTINUED)) {
                g_ptr_array_add(segments, slices = g_ptr_array_new());
                g_hash_table_insert(last_of_channel, (char *)channel, slices);
            }
            g_ptr_array_add(slices, (Segment *)slice);
        }
    }
    for (guint i = 0; i < segments->len; i++)
        array_push(&output->segments, join_slices(segments->pdata[i], &output->memory));
}

/* `passages` are those of one recording, and `by_utterance` has the passage of each of theirs. */
static void pair_recording(Pairing pairing, const Recording *recording, const Passage *passages,
                           gsize count, const Passage *const *by_utterance)
{
    Hypothesis *hypothesis = pairing.hypothesis;
    Transcript reference = {0}, output = {0};
    Hypothesis anew = {.transcript = &output};
    guint32 *numbers = arena_alloc(&output.memory, (gsize)2 * recording->count * sizeof *numbers);

    for (guint32 i = recording->first; i < recording->first + recording->count; i++) {
        Segment utterance = pairing.reference->segments.items[i];
        /* The words of an ignored stretch are gone, but it still keeps its neighbours apart. */
        if (by_utterance[i] && utterance.flags & SEGMENT_AFTER_IGNORED) {
            Segment gap = {"",
                           .recording = utterance.recording,
                           .detail = utterance.detail,
                           .start = -INFINITY,
                           .end = -INFINITY,
                           .flags = SEGMENT_IGNORED};
            array_push(&reference.segments, gap);
        }
        numbers[reference.segments.count] = i;
        if (by_utterance[i])
            array_push(&reference.segments, utterance);
    }
    gather_output(passages, count, &output);
    pairing.reference = &reference;
    pairing.numbers = numbers;
    pairing.hypothesis = &anew;
    pair_by_time(&pairing, (SegmentRange){0, reference.segments.count},
                 (SegmentRange){0, output.segments.count});
    for (gsize i = 0; i < anew.passages.count; i++) {
        Passage passage = anew.passages.items[i];
        passage.attributes = by_utterance[passage.utterances[0]]->attributes;
        array_push(&hypothesis->passages, passage);
    }
    arena_adopt(&hypothesis->transcript->memory, &output.memory);
    array_free(&anew.passages);
    array_free(&reference.segments);
    array_free(&output.segments);
}

static void pair_system(const Transcript *reference, Hypothesis *hypothesis,
                        const ComparisonOptions *options)
{
    Passages old = hypothesis->passages;
    g_autofree const Passage **by_utterance = g_new0(const Passage *, reference->segments.count);
    Pairing pairing = {.reference = reference, .options = options, .hypothesis = hypothesis};

    hypothesis->passages = (Passages){0};
    for (gsize r = 0, first = 0; r < reference->recordings.count; r++) {
        const Recording *recording = &reference->recordings.items[r];
        gsize end = passages_count_before(&old, recording->first + recording->count);
        gboolean is_sliced = FALSE;
        for (gsize i = first; i < end; i++) {
            is_sliced |= passage_is_sliced(&old.items[i], hypothesis);
            for (guint32 k = 0; k < old.items[i].utterance_count; k++)
                by_utterance[old.items[i].utterances[k]] = &old.items[i];
        }
        if (is_sliced)
            pair_recording(pairing, recording, old.items + first, end - first, by_utterance);
        for (; first < end; first++)
            if (!is_sliced)
                array_push(&hypothesis->passages, old.items[first]);
    }
    array_free(&old);
}

void comparison_pair_again(Comparison *comparison, const ComparisonOptions *options)
{
    for (gsize i = 0; i < comparison->hypotheses.count; i++)
        if (comparison->hypotheses.items[i].pairing == PAIR_TIME)
            pair_system(comparison->reference, &comparison->hypotheses.items[i], options);
}
