/* Loads the bytes as a file of equivalents, and applies it to themselves. */
#include "fuzz/fuzz.h"
#include "text/normalizer.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    TextOptions options = {.profile = size % 2 ? PROFILE_CASE : PROFILE_BASIC,
                           .equivalents = fuzz_file("equivalents.txt", data, size)};
    g_autoptr(TextRules) rules = text_rules_load(&options, NULL);
    if (!rules)
        return 0;
    g_autoptr(Vocabulary) vocabulary = vocabulary_new();
    g_autoptr(Normalizer) normalizer = normalizer_new(rules, vocabulary);
    g_autofree char *text = g_utf8_make_valid(size ? (const char *)data : "", (gssize)size);
    Wording wording = {0};
    normalizer_append(normalizer, text, strlen(text), FALSE, &wording, NULL);
    wording_clear(&wording);
    return 0;
}
