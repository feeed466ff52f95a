#include "score/language_choice.h"

#include "base/comma_list.h"
#include "base/language_code.h"
#include "base/pack.h"
#include "base/vocabulary.h"
#include "lang/identify.h"

enum { SAMPLE_BYTES = 16000, SAMPLE_PIECES = 200, SHORT_SAMPLE_BYTES = 200 };
/* A column with more values than this holds something other than languages. */
enum { MOST_STATED_LANGUAGES = 1000, ROW_SAMPLE_BYTES = 4000 };

static void add_piece(GString *sample, const Segment *segment, gsize most)
{
    const char *end;
    g_utf8_validate_len(segment->text, MIN(segment->length, most), &end);
    g_string_append_c(g_string_append_len(sample, segment->text, end - segment->text), '\n');
}

/* Pieces from all through the transcript, so that its opening does not decide. */
static void take_sample(const Transcript *transcript, GString *sample)
{
    gsize count = MIN(transcript->segments.count, SAMPLE_PIECES);
    for (gsize i = 0; i < count; i++)
        add_piece(sample, &transcript->segments.items[i * transcript->segments.count / count],
                  SAMPLE_BYTES / count);
}

static char *identify(const Transcript *transcript, const Transcript *second)
{
    g_autoptr(GString) sample = g_string_new(NULL);
    take_sample(transcript, sample);
    char *lang = language_identify(sample->str);
    if (lang || !second || sample->len > SHORT_SAMPLE_BYTES)
        return lang;
    take_sample(second, sample);
    return language_identify(sample->str);
}

static gboolean has_pack(const char *lang)
{
    g_auto(GStrv) packs = pack_languages();
    return lang && g_strv_contains((const char *const *)packs, lang);
}

/* `how` is the note for a language with a pack. */
static char *make_note(const char *lang, const char *how)
{
    if (!lang)
        return g_strdup(_("language: unknown, so words get no categories and digits do not match "
                          "spoken numbers; name it with --lang"));
    if (has_pack(lang))
        return g_strdup_printf(how, lang);
    g_auto(GStrv) packs = pack_languages();
    g_autofree char *list = g_strjoinv(", ", packs);
    return g_strdup_printf(
        _("language: %s, which has no pack, so words get no categories (packs: %s)"), lang, list);
}

char *language_choose(const char *asked, const Transcript *transcript, const Transcript *second,
                      char **note)
{
    if (g_strcmp0(asked, "none") == 0)
        return NULL;
    asked = g_strcmp0(asked, MIXED_LANGUAGES) == 0 ? NULL : asked;
    const char *stated = asked ? asked : transcript->lang;
    char *lang = stated ? g_strdup(stated) : identify(transcript, second);
    *note = make_note(lang, asked    ? _("language: %s")
                            : stated ? _("language: %s, as the file says")
                                     : _("language: %s, judging by the text"));
    return lang;
}

static const char *stated_language(const Segment *segment)
{
    return attributes_state_language(segment->detail ? segment->detail->attributes : NULL);
}

/* The language of rows that state `value`. The column may give the speaker's mother tongue, so
 * enough text in a language with a pack overrules it. */
static char *settle_language(const char *value, const GString *sample)
{
    char *stated = has_pack(value) ? g_strdup(value) : language_code_of(value);
    if (stated && sample->len <= SHORT_SAMPLE_BYTES)
        return stated;
    g_autofree char *found = language_identify(sample->str);
    if (stated && !has_pack(found))
        return stated;
    g_free(stated);
    return g_steal_pointer(&found);
}

static gboolean are_equal(const void *one, const void *other)
{
    return g_strcmp0(one, other) == 0;
}

static void free_string(void *string)
{
    g_string_free(string, TRUE);
}

/* Fills `rows`, and says whether there is a column of languages. */
static gboolean read_row_languages(const Transcript *reference, RowLanguages *rows)
{
    gboolean has_column = FALSE;
    gsize count = reference->segments.count;
    for (gsize i = 0; i < count && !has_column; i++)
        has_column = stated_language(&reference->segments.items[i]) != NULL;
    if (!has_column)
        return FALSE;

    g_autoptr(Vocabulary) values = vocabulary_new();
    g_autoptr(GPtrArray) samples = g_ptr_array_new_with_free_func(free_string);
    rows->by_row = g_new(guint16, count);
    for (gsize i = 0; i < count; i++) {
        const char *value = stated_language(&reference->segments.items[i]);
        value = value ? value : "";
        WordId number = rows->by_row[i] = vocabulary_intern(values, value, strlen(value));
        if (number == MOST_STATED_LANGUAGES)
            return FALSE;
        if (number == samples->len)
            g_ptr_array_add(samples, g_string_new(NULL));
        GString *sample = samples->pdata[number];
        if (sample->len < ROW_SAMPLE_BYTES)
            add_piece(sample, &reference->segments.items[i], ROW_SAMPLE_BYTES);
    }

    guint settled[MOST_STATED_LANGUAGES] = {0};
    rows->codes = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GStrvBuilder) settings = g_strv_builder_new();
    for (WordId number = 0; number < samples->len; number++) {
        const char *value = vocabulary_text(values, number);
        g_autofree char *code = settle_language(value, samples->pdata[number]);
        g_autofree char *setting = g_strconcat(SETTING_ROW_LANGUAGE, value, NULL);
        if (!g_str_equal(value, code ? code : ""))
            g_strv_builder_add_many(settings, setting, code ? code : "", NULL);
        if (g_ptr_array_find_with_equal_func(rows->codes, code, are_equal, &settled[number]))
            continue;
        settled[number] = rows->codes->len;
        g_ptr_array_add(rows->codes, g_steal_pointer(&code));
    }
    for (gsize i = 0; i < count; i++)
        rows->by_row[i] = settled[rows->by_row[i]];
    rows->settings = g_strv_builder_end(settings);
    return TRUE;
}

/* A system's text for several rows at once can be normalised in only one language. */
static gboolean passages_mix(const Comparison *comparison, const guint16 *by_row)
{
    for (gsize i = 0; i < comparison->hypotheses.count; i++) {
        const Hypothesis *hypothesis = &comparison->hypotheses.items[i];
        for (gsize j = 0; j < hypothesis->passages.count; j++) {
            const Passage *passage = &hypothesis->passages.items[j];
            for (guint32 k = 1; k < passage->utterance_count; k++)
                if (by_row[passage->utterances[k]] != by_row[passage->utterances[0]])
                    return TRUE;
        }
    }
    return FALSE;
}

char *language_choose_by_rows(const char *asked, const Comparison *comparison, RowLanguages *rows,
                              char **note)
{
    gboolean has_column = (!asked || g_str_equal(asked, MIXED_LANGUAGES)) &&
                          read_row_languages(comparison->reference, rows);
    if (has_column && rows->codes->len > 1 && !passages_mix(comparison, rows->by_row)) {
        g_autoptr(GString) list = g_string_new(NULL);
        for (guint i = 0; i < rows->codes->len; i++)
            comma_list_add(list, rows->codes->pdata[i] ? rows->codes->pdata[i] : _("unknown"));
        *note = g_strdup_printf(_("languages: %s, as each row says; --by lang shows them apart"),
                                list->str);
        return g_strdup(MIXED_LANGUAGES);
    }
    char *lang = has_column && rows->codes->len == 1 ? g_strdup(rows->codes->pdata[0]) : NULL;
    row_languages_clear(rows);
    if (!lang)
        return language_choose(asked, comparison->reference,
                               comparison->hypotheses.items[0].transcript, note);
    *note = make_note(lang, _("language: %s"));
    return lang;
}

void row_languages_clear(RowLanguages *rows)
{
    g_clear_pointer(&rows->codes, g_ptr_array_unref);
    g_clear_pointer(&rows->by_row, g_free);
    g_clear_pointer(&rows->settings, g_strfreev);
}
