/* What the tests and fuzzers of reading share: short descriptions of what was read, which also
 * check the promises of transcript.h and comparison.h. */
#pragma once

#include "read/comparison.h"

#include <math.h>

static inline void check_segment(const Segment *segment)
{
    g_assert_nonnull(segment->recording);
    g_assert_true(g_utf8_validate(segment->recording, -1, NULL));
    g_assert_true(g_utf8_validate_len(segment->text, segment->length, NULL));
    g_assert_true(!segment->speaker || g_utf8_validate(segment->speaker, -1, NULL));
    g_assert_true(!segment->id || g_utf8_validate(segment->id, -1, NULL));
    for (guint32 i = 0; segment->detail && i < segment->detail->word_count; i++) {
        const TimedWord *word = &segment->detail->words[i];
        g_assert_cmpuint(word->offset, <, segment->length);
        g_assert_true(i == 0 || word[-1].offset < word->offset);
    }
}

/* Channels are left out, as they would only crowd the tests of pairing. */
static inline void outline_attributes(GString *out, Attributes attributes)
{
    for (; attributes && *attributes; attributes += 2)
        if (!g_str_equal(attributes[0], "channel"))
            g_string_append_printf(out, " {%s=%s}", attributes[0], attributes[1]);
}

/* "#id @speaker start-end text {key=value}" for each segment, with " | " between them. */
static inline char *outline_transcript(const Transcript *transcript)
{
    GString *out = g_string_new(NULL);
    g_assert_cmpuint(transcript->segments.count, >, 0);
    for (gsize i = 0; i < transcript->segments.count; i++) {
        const Segment *segment = &transcript->segments.items[i];
        check_segment(segment);
        g_string_append(out, i ? " | " : "");
        if (segment->id)
            g_string_append_printf(out, "#%s ", segment->id);
        if (segment->speaker)
            g_string_append_printf(out, "@%s ", segment->speaker);
        if (!isnan(segment->start))
            g_string_append_printf(out, "%g-%g ", segment->start, segment->end);
        g_string_append_len(out, segment->text, segment->length);
        outline_attributes(out, segment->detail ? segment->detail->attributes : NULL);
    }
    return g_string_free(out, FALSE);
}

static inline void outline_passage(GString *out, const Transcript *reference,
                                   const Passage *passage)
{
    g_assert_cmpuint(passage->utterance_count, >, 0);
    for (guint32 i = 0; i < passage->utterance_count; i++) {
        g_assert_cmpuint(passage->utterances[i], <, reference->segments.count);
        g_assert_true(i == 0 || passage->utterances[i - 1] < passage->utterances[i]);
        const Segment *segment = &reference->segments.items[passage->utterances[i]];
        g_assert_nonnull(segment->id);
        g_assert_false(segment->flags & SEGMENT_IGNORED);
        g_string_append_printf(out, "%s%.*s", i ? "+" : "", (int)segment->length, segment->text);
        outline_attributes(out, segment->detail ? segment->detail->attributes : NULL);
    }
    g_string_append(out, passage->missing ? " missing" : " =");
    for (guint32 i = 0; i < passage->hyp_count; i++) {
        check_segment(&passage->hyp[i]);
        if (passage->hyp[i].length)
            g_string_append_printf(out, " %.*s", (int)passage->hyp[i].length, passage->hyp[i].text);
    }
    outline_attributes(out, passage->attributes);
}

/* "mode: utterance+utterance = hypothesis | ..." for each system, with " || " between them. */
static inline char *outline_comparison(const Comparison *comparison)
{
    GString *out = g_string_new(NULL);
    for (gsize h = 0; h < comparison->hypotheses.count; h++) {
        const Hypothesis *hypothesis = &comparison->hypotheses.items[h];
        g_autofree guint8 *seen = g_new0(guint8, comparison->reference->segments.count);
        g_string_append_printf(out, "%s%s: ", h ? " || " : "",
                               pair_mode_names[hypothesis->pairing]);
        for (gsize i = 0; i < hypothesis->passages.count; i++) {
            const Passage *passage = &hypothesis->passages.items[i];
            g_string_append(out, i ? " | " : "");
            outline_passage(out, comparison->reference, passage);
            g_assert_true(i == 0 || passage[-1].utterances[0] < passage->utterances[0]);
            for (guint32 k = 0; k < passage->utterance_count; k++)
                g_assert_cmpint(seen[passage->utterances[k]]++, ==, 0);
        }
    }
    return g_string_free(out, FALSE);
}

/* An expectation that begins with "!" is a part of the error's message. */
static inline void assert_outcome(const char *outline, const GError *error, const char *expected)
{
    if (expected[0] != '!')
        g_assert_cmpstr(error ? error->message : outline, ==, expected);
    else if (!error || !strstr(error->message, expected + 1))
        g_assert_cmpstr(error ? error->message : outline, ==, expected);
}
