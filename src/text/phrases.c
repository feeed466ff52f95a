#include "text/phrases.h"

#include <string.h>

enum { LONGEST_GAP = 8, MOST_SUSPENDED = 4, SHORTEST_COMPOUND = 6 };

typedef struct {
    Speller *speller;
    const char *text;
    guint32 text_offset;
    const Wording *from;
} PhraseText;

static const char *written_text(const PhraseText *passage, gsize at)
{
    if (at >= passage->from->words.count || word_is_bracket(passage->from->words.items[at]))
        return "";
    return vocabulary_text(speller_vocabulary(passage->speller),
                           passage->from->origins.items[at].written);
}

/* What parts two written forms: " " for spaces or nothing, "-" for a dash, "/", or else NULL. */
static const char *gap_between(const PhraseText *passage, const Origin *first, const Origin *second)
{
    guint32 end = first->offset + first->length;
    if (second->offset <= end)
        return " ";
    if (second->offset - end > LONGEST_GAP)
        return NULL;
    const char *at = passage->text + (end - passage->text_offset);
    const char *stop = passage->text + (second->offset - passage->text_offset);
    gunichar code = g_utf8_get_char(at);
    if (g_utf8_next_char(at) == stop && code == '/')
        return "/";
    if (g_utf8_next_char(at) == stop && (code == '-' || code == U'–' || code == U'‑'))
        return "-";
    while (at < stop && g_unichar_isspace(g_utf8_get_char(at)))
        at = g_utf8_next_char(at);
    return at == stop ? " " : NULL;
}

/* Takes as many forms from index `end` on into `origin` as are read with it. Returns their end. */
static gsize join_number(const PhraseText *passage, Origin *origin, gsize end)
{
    for (; end < passage->from->words.count; end = wording_form_end(passage->from, end)) {
        const Origin *next = &passage->from->origins.items[end];
        if (!(speller_traits(passage->speller, next->written) & FORM_FOLLOWER) ||
            next->flags != origin->flags)
            break;
        const char *gap = gap_between(passage, origin, next);
        WordId joined =
            gap ? speller_join(passage->speller, origin->written, gap, next->written) : NO_WORD;
        if (joined == NO_WORD)
            break;
        origin->written = joined;
        origin->length = next->offset + next->length - origin->offset;
    }
    return end;
}

/* Whether the word at `at` can be the compound that completes a suspended one. */
static gboolean is_compound(const PhraseText *passage, gsize at)
{
    const char *word = written_text(passage, at);
    if (rules_find(speller_rules(passage->speller), LIST_SETTINGS, "closed-compounds") &&
        g_utf8_strlen(word, -1) >= SHORTEST_COMPOUND)
        return TRUE;
    if (!*word)
        return FALSE;
    gsize next = wording_form_end(passage->from, at);
    const Origin *origins = passage->from->origins.items;
    return *written_text(passage, next) &&
           g_strcmp0(gap_between(passage, &origins[at], &origins[next]), "-") == 0;
}

static gboolean is_suspended(const PhraseText *passage, gsize at)
{
    const char *word = written_text(passage, at);
    gsize stem = strlen(word) - 1;
    gsize next = at + 1;
    while (next - at < MOST_SUSPENDED && g_str_has_suffix(written_text(passage, next), "-"))
        next++;
    const char *conjunction = written_text(passage, next);
    return stem > 1 &&
           rules_find(speller_rules(passage->speller), LIST_CONJUNCTIONS, conjunction) &&
           strncmp(word, conjunction, stem) != 0 &&
           strncmp(word, written_text(passage, next + 1), stem) != 0 &&
           is_compound(passage, next + 1);
}

void phrases_append(Speller *speller, const char *text, const Wording *from, Wording *wording)
{
    PhraseText passage = {speller, text, wording->text_length, from};
    gsize copied = 0;
    for (gsize at = 0, end; at < from->words.count; at = end) {
        Origin origin = from->origins.items[at];
        guint traits = speller_traits(speller, origin.written);
        end = wording_form_end(from, at);
        if (traits & FORM_SYMBOLIC) {
            end = join_number(&passage, &origin, end);
        } else if (traits & FORM_BROKEN_OFF && is_suspended(&passage, at)) {
            const char *word = written_text(&passage, at);
            origin.written = vocabulary_intern(speller_vocabulary(speller), word, strlen(word) - 1);
        } else if (traits & FORM_BROKEN_OFF && speller_rules(speller)->profile == PROFILE_HUB5) {
            origin.flags |= ORIGIN_OPTIONAL;
        }
        if (origin.written != from->origins.items[at].written ||
            origin.flags != from->origins.items[at].flags) {
            wording_copy(wording, from, copied, at);
            speller_append(speller, origin, wording);
            copied = end;
        }
    }
    wording_copy(wording, from, copied, from->words.count);
}
