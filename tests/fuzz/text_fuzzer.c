/* The first byte picks the options; a line end parts the reference from the hypothesis. */
#include "fuzz/fuzz.h"
#include "score/respelling/respeller.h"

#include <string.h>

static gboolean normalize(Normalizer *normalizer, const char *text, gboolean markup,
                          Wording *wording)
{
    if (!normalizer_append(normalizer, text, strlen(text), markup, wording, NULL))
        return FALSE;
    for (gsize at = 0; at < wording->origins.count; at++) {
        const Origin *origin = &wording->origins.items[at];
        g_assert(origin->offset + origin->length < wording->text_length);
        g_assert(g_utf8_validate_len(text + origin->offset, origin->length, NULL));
    }
    return TRUE;
}

static void score(const TextRules *rules, const char *ref_text, const char *hyp_text,
                  gboolean markup)
{
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    g_autoptr(Normalizer) normalizer = normalizer_new(rules, vocabulary);
    MatchOptions options = {.forgive = markup ? FORGIVE_FRAGMENTS | FORGIVE_OPTIONAL : 0};
    g_autoptr(Matcher) matcher = matcher_new(&options, vocabulary, NULL);
    Respeller *respeller = respeller_new(rules, normalizer, matcher);
    Wording ref = {0};
    Wording hyp = {0};
    Pairs pairs = {0};
    if (normalize(normalizer, ref_text, markup, &ref) &&
        normalize(normalizer, hyp_text, markup, &hyp) &&
        matcher_align(matcher, &(MatchInput){.ref = &ref, .hyp = &hyp}, &pairs, NULL) && respeller)
        respeller_revise(respeller, &ref, &hyp, &pairs);
    for (WordId word = 0; word < vocabulary_count(vocabulary); word++)
        g_assert(vocabulary_length(vocabulary, word) > 0 &&
                 g_utf8_validate(vocabulary_text(vocabulary, word), -1, NULL));
    g_clear_pointer(&respeller, respeller_free);
    wording_clear(&ref);
    wording_clear(&hyp);
    array_free(&pairs);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const languages[] = {"en", "nl", "de", "fr", "es", "zh", "tr", NULL};
    static const Profile profiles[] = {PROFILE_STANDARD, PROFILE_HUB5, PROFILE_BASIC, PROFILE_CASE};
    if (size == 0)
        return 0;
    TextOptions options = {.lang = languages[data[0] & 7],
                           .profile = data[0] & 64 ? PROFILE_WHISPER : profiles[data[0] >> 3 & 3],
                           .with_spaces = size % 2,
                           .by_character = data[0] >> 7};
    g_autoptr(TextRules) rules = text_rules_load(&options, NULL);
    g_autofree char *text = g_utf8_make_valid((const char *)data + 1, (gssize)size - 1);
    char *hyp = text;
    const char *ref = strsep(&hyp, "\n");
    score(rules, ref, hyp ? hyp : "", data[0] >> 5 & 1);
    return 0;
}
