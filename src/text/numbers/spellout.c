#include "text/numbers/spellout.h"

#include <string.h>
#include <unicode/udat.h>
#include <unicode/unum.h>
#include <unicode/unumberformatter.h>
#include <unicode/ustring.h>

/* A double holds this many digits exactly. */
enum { MOST_DIGITS = 15, BUFFER_LENGTH = 512, RULE_SETS_LENGTH = 4096, MONTHS = 12 };

struct Spellout {
    const char *lang;
    gboolean opened;
    UNumberFormat *format; /* NULL if ICU cannot spell the language */
    char *rule_set;        /* the one that `format` is set to */
    GStrv rule_sets;
    UDateFormat *dates;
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
    g_clear_pointer(&spellout->dates, udat_close);
    g_strfreev(spellout->rule_sets);
    g_free(spellout->rule_set);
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

/* Adds the words in `text`, without its digits and punctuation, if it has any. */
static void add_words(const UChar *text, int32_t length, UErrorCode status, GPtrArray *readings)
{
    g_autoptr(GString) words = g_string_new(NULL);
    for (int32_t at = 0; U_SUCCESS(status) && at < length; at++) {
        gunichar code = text[at] == U'ʼ' || text[at] == U'’' ? '\'' : text[at];
        if (g_unichar_isalpha(code) || g_unichar_ismark(code) || code == '\'' || code == U'〇')
            g_string_append_unichar(words, g_unichar_tolower(code));
        else if (g_unichar_type(code) != G_UNICODE_FORMAT && words->len > 0)
            g_string_append_c(words, ' ');
    }
    if (*g_strchomp(words->str) &&
        !g_ptr_array_find_with_equal_func(readings, words->str, g_str_equal, NULL))
        g_ptr_array_add(readings, g_strdup(words->str));
}

static void spell_number(Spellout *spellout, const char *rule_set, double value,
                         GPtrArray *readings)
{
    UErrorCode status = U_ZERO_ERROR;
    UChar buffer[BUFFER_LENGTH];
    int32_t length = 0;
    if (g_strcmp0(rule_set, spellout->rule_set) != 0) {
        u_strFromUTF8(buffer, BUFFER_LENGTH, &length, rule_set, -1, &status);
        unum_setTextAttribute(spellout->format, UNUM_DEFAULT_RULESET, buffer, length, &status);
        g_free(spellout->rule_set);
        spellout->rule_set = U_SUCCESS(status) ? g_strdup(rule_set) : NULL;
    }
    length = unum_formatDouble(spellout->format, value, buffer, BUFFER_LENGTH, NULL, &status);
    /* Past the reach of its rules, ICU gives digits. */
    for (int32_t at = 0; U_SUCCESS(status) && at < length; at++)
        if (g_unichar_isdigit(buffer[at]))
            return;
    add_words(buffer, length, status, readings);
}

static GStrv list_rule_sets(const UNumberFormat *format)
{
    UErrorCode status = U_ZERO_ERROR;
    UChar buffer[RULE_SETS_LENGTH];
    int32_t length =
        unum_getTextAttribute(format, UNUM_PUBLIC_RULESETS, buffer, RULE_SETS_LENGTH, &status);
    g_autofree char *names =
        g_utf16_to_utf8(buffer, U_SUCCESS(status) ? length : 0, NULL, NULL, NULL);
    return g_strsplit(names, ";", -1);
}

static void read_number(Spellout *spellout, const char *rule, const char *number,
                        GPtrArray *readings)
{
    g_autofree char *decimal = g_strdelimit(g_strdup(number), ",", '.');
    char *end;
    double value = g_ascii_strtod(decimal, &end);
    if (*end || end == decimal || strlen(number) > MOST_DIGITS)
        return;
    if (!g_str_has_suffix(rule, "*")) {
        spell_number(spellout, rule, value, readings);
        return;
    }
    if (!spellout->rule_sets)
        spellout->rule_sets = list_rule_sets(spellout->format);
    for (GStrv name = spellout->rule_sets; *name; name++)
        if (strncmp(*name, rule, strlen(rule) - 1) == 0)
            spell_number(spellout, *name, value, readings);
}

/* `unit` is in the notation of ICU's number skeletons. */
static void read_unit_name(const char *lang, const char *unit, GPtrArray *readings)
{
    /* Between them, these amounts call for every plural form. */
    static const double amounts[] = {5, 1, 2, 3, 20, 100, 1.5};
    g_autofree char *skeleton = g_strconcat(unit, " unit-width-full-name .#", NULL);
    UErrorCode status = U_ZERO_ERROR;
    UChar buffer[BUFFER_LENGTH];
    u_strFromUTF8(buffer, BUFFER_LENGTH, NULL, skeleton, -1, &status);
    UNumberFormatter *formatter = unumf_openForSkeletonAndLocale(buffer, -1, lang, &status);
    UFormattedNumber *result = unumf_openResult(&status);
    for (gsize at = 0; U_SUCCESS(status) && at < G_N_ELEMENTS(amounts); at++) {
        unumf_formatDouble(formatter, amounts[at], result, &status);
        int32_t length = unumf_resultToString(result, buffer, BUFFER_LENGTH, &status);
        add_words(buffer, length, status, readings);
    }
    unumf_closeResult(result);
    unumf_close(formatter);
}

static void read_month(Spellout *spellout, const char *number, GPtrArray *readings)
{
    static const UDateFormatSymbolType forms[] = {UDAT_MONTHS, UDAT_STANDALONE_MONTHS};
    guint64 month = g_ascii_strtoull(number, NULL, 10);
    UErrorCode status = U_ZERO_ERROR;
    if (!spellout->dates) {
        g_autofree char *locale = g_strconcat(spellout->lang, "@calendar=gregorian", NULL);
        spellout->dates =
            udat_open(UDAT_PATTERN, UDAT_PATTERN, locale, u"UTC", -1, u"M", -1, &status);
    }
    for (gsize at = 0; spellout->dates && month - 1 < MONTHS && at < G_N_ELEMENTS(forms); at++) {
        UChar buffer[BUFFER_LENGTH];
        int32_t length = udat_getSymbols(spellout->dates, forms[at], (int32_t)month - 1, buffer,
                                         BUFFER_LENGTH, &status);
        add_words(buffer, length, status, readings);
    }
}

static gboolean is_decimal_sign(const char *lang, const char *text)
{
    UErrorCode status = U_ZERO_ERROR;
    UChar sign[BUFFER_LENGTH];
    g_autofree char *locale = g_strconcat(lang, "@numbers=latn", NULL);
    UNumberFormat *format = unum_open(UNUM_DECIMAL, NULL, 0, locale, NULL, &status);
    unum_getSymbol(format, UNUM_DECIMAL_SEPARATOR_SYMBOL, sign, BUFFER_LENGTH, &status);
    unum_close(format);
    return U_SUCCESS(status) && sign[0] == g_utf8_get_char(text);
}

void spellout_read(Spellout *spellout, const char *rule, const char *text, GPtrArray *readings)
{
    if (!spellout->opened && spellout->lang)
        spellout->format = open_format(spellout->lang);
    spellout->opened = TRUE;
    if (!spellout->format)
        return;
    if (strchr(rule, '/'))
        read_unit_name(spellout->lang, rule + 1, readings);
    else if (g_str_equal(rule, "%month"))
        read_month(spellout, text, readings);
    else if (!g_str_equal(rule, "%decimal-sign"))
        read_number(spellout, rule, text, readings);
    else if (is_decimal_sign(spellout->lang, text))
        g_ptr_array_add(readings, g_strdup(""));
}
