#include "base/language_code.h"

#include <string.h>
#include <unicode/uloc.h>

/* Codes that ICU leaves as they are: the libraries' variants, and Mandarin's own. */
static const char *const aliases[][2] = {
    {"dut", "nl"}, {"ger", "de"}, {"fre", "fr"}, {"chi", "zh"}, {"cmn", "zh"}, {"mandarin", "zh"},
};

static char *code_of_english_name(const char *name)
{
    for (const char *const *code = uloc_getISOLanguages(); *code; code++) {
        UChar english[ULOC_FULLNAME_CAPACITY];
        UErrorCode status = U_ZERO_ERROR;
        if (strlen(*code) != 2)
            continue;
        int length = uloc_getDisplayLanguage(*code, "en", english, G_N_ELEMENTS(english), &status);
        g_autofree char *text =
            U_SUCCESS(status) ? g_utf16_to_utf8(english, length, NULL, NULL, NULL) : NULL;
        if (text && g_ascii_strcasecmp(text, name) == 0)
            return g_strdup(*code);
    }
    return NULL;
}

char *language_code_of(const char *name)
{
    g_autofree char *stem = g_ascii_strdown(name, (gssize)strcspn(name, "-_"));
    gsize length = strlen(stem);

    for (gsize i = 0; i < G_N_ELEMENTS(aliases); i++)
        if (g_str_equal(stem, aliases[i][0]))
            return g_strdup(aliases[i][1]);
    if (length > 3)
        return code_of_english_name(stem);
    if (length < 2 || strspn(stem, G_CSET_a_2_z) < length ||
        g_strv_contains((const char *[]){"und", "mul", "zxx", NULL}, stem))
        return NULL;
    char code[ULOC_LANG_CAPACITY] = "";
    UErrorCode status = U_ZERO_ERROR;
    uloc_getLanguage(stem, code, sizeof code, &status);
    return g_strdup(code);
}
