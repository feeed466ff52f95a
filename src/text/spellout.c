#include "text/spellout.h"

#include <string.h>
#include <unicode/unum.h>
#include <unicode/ustring.h>

/* A double holds this many digits exactly. */
enum { MOST_DIGITS = 15, BUFFER_LENGTH = 512, SOFT_HYPHEN = 0xAD };

struct Spellout {
    const char *lang; /* NULL once opening was tried */
    UNumberFormat *format;
};

Spellout *spellout_new(const char *lang)
{
    Spellout *spellout = g_new0(Spellout, 1);
    spellout->lang = lang;
    return spellout;
}

void spellout_free(Spellout *spellout)
{
    g_clear_pointer(&spellout->format, unum_close);
    g_free(spellout);
}

/* For a language that it lacks, ICU falls back on the user's own; that gives NULL here. */
static UNumberFormat *open_format(const char *lang)
{
    UErrorCode status = U_ZERO_ERROR;
    UNumberFormat *format = unum_open(UNUM_SPELLOUT, NULL, 0, lang, NULL, &status);
    const char *found = unum_getLocaleByType(format, ULOC_VALID_LOCALE, &status);
    gsize length = strcspn(lang, "-_");
    if (U_FAILURE(status) || strcspn(found, "_") != length || strncmp(found, lang, length) != 0)
        g_clear_pointer(&format, unum_close);
    return format;
}

static char *plain_words(const UChar *words, int32_t length)
{
    UChar kept[BUFFER_LENGTH];
    glong count = 0;
    for (int32_t at = 0; at < length; at++)
        if (words[at] != SOFT_HYPHEN && words[at] != ',')
            kept[count++] = words[at] == '-' ? ' ' : g_unichar_tolower(words[at]);
    return g_utf16_to_utf8(kept, count, NULL, NULL, NULL);
}

char *spellout_number(Spellout *spellout, const char *rule_set, const char *number)
{
    if (spellout->lang)
        spellout->format = open_format(g_steal_pointer(&spellout->lang));
    if (!spellout->format || strlen(number) > MOST_DIGITS)
        return NULL;

    g_autofree char *decimal = g_strdelimit(g_strdup(number), ",", '.');
    char *end;
    double value = g_ascii_strtod(decimal, &end);
    UErrorCode status = *end || end == decimal ? U_ILLEGAL_ARGUMENT_ERROR : U_ZERO_ERROR;
    UChar buffer[BUFFER_LENGTH];
    int32_t length = 0;
    u_strFromUTF8(buffer, BUFFER_LENGTH, &length, rule_set, -1, &status);
    unum_setTextAttribute(spellout->format, UNUM_DEFAULT_RULESET, buffer, length, &status);
    length = unum_formatDouble(spellout->format, value, buffer, BUFFER_LENGTH, NULL, &status);
    return U_SUCCESS(status) ? plain_words(buffer, length) : NULL;
}
