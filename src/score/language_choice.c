#include "score/language_choice.h"

#include "base/pack.h"
#include "lang/identify.h"

enum { SAMPLE_BYTES = 16000, SAMPLE_PIECES = 200, SHORT_SAMPLE_BYTES = 200 };

/* Pieces from all through the transcript, so that its opening does not decide. */
static void take_sample(const Transcript *transcript, GString *sample)
{
    gsize count = MIN(transcript->segments.count, SAMPLE_PIECES);

    for (gsize i = 0; i < count; i++) {
        const Segment *segment =
            &transcript->segments.items[i * transcript->segments.count / count];
        const char *end;
        g_utf8_validate_len(segment->text, MIN(segment->length, SAMPLE_BYTES / count), &end);
        g_string_append_c(g_string_append_len(sample, segment->text, end - segment->text), '\n');
    }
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

char *language_choose(const char *asked, const Transcript *transcript, const Transcript *second,
                      char **note)
{
    if (g_strcmp0(asked, "none") == 0)
        return NULL;
    const char *stated = asked ? asked : transcript->lang;
    char *lang = stated ? g_strdup(stated) : identify(transcript, second);
    g_auto(GStrv) packs = pack_languages();

    if (!lang) {
        *note = g_strdup(_("language: unknown, so words get no categories and digits do not match "
                           "spoken numbers; name it with --lang"));
    } else if (!g_strv_contains((const char *const *)packs, lang)) {
        g_autofree char *list = g_strjoinv(", ", packs);
        *note = g_strdup_printf(
            _("language: %s, which has no pack, so words get no categories (packs: %s)"), lang,
            list);
    } else {
        *note = g_strdup_printf(asked    ? _("language: %s")
                                : stated ? _("language: %s, as the file says")
                                         : _("language: %s, judging by the text"),
                                lang);
    }
    return lang;
}
