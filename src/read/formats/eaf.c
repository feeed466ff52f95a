/* ELAN's annotation format. */
#include "read/formats.h"
#include "read/formats/tiers.h"

#include <expat.h>

enum { DEEPEST_ELEMENT = 64, LONGEST_REFERENCE_CHAIN = 64, HEAD_BYTES = 4096 };

typedef struct {
    Tier *tier;
    WordId parent; /* the annotation whose times it shares; or NO_WORD */
    TierInterval interval;
} Annotation;

typedef struct {
    Reader *reader;
    XML_Parser parser;
    GError *error;
    guint depth;
    Tiers *tiers;
    const char *parents[MOST_TIERS]; /* by tier: the name of its parent, or NULL */
    Vocabulary *slot_ids;
    ARRAY_OF(double) slots;
    gsize unaligned; /* how many of the last slots have no value */
    Vocabulary *annotation_ids;
    ARRAY_OF(guint32) places; /* by id: 1 + the index of its annotation, or 0 */
    ARRAY_OF(Annotation) annotations;
    GString *value; /* of the last annotation */
    gboolean in_value;
    Arena values;
} Eaf;

static gboolean fits_eaf(Span text)
{
    text = span_trim(text);
    return span_starts(text, "<") &&
           span_find((Span){text.text, MIN(text.length, HEAD_BYTES)}, "<ANNOTATION_DOCUMENT");
}

static guint current_line(const Eaf *eaf)
{
    return (guint)XML_GetCurrentLineNumber(eaf->parser);
}

static void stop(Eaf *eaf, const char *message)
{
    if (!eaf->error)
        fail_at(&eaf->error, eaf->reader->path, current_line(eaf), "%s", message);
    XML_StopParser(eaf->parser, XML_FALSE);
}

static Span attribute(const XML_Char **attributes, const char *name)
{
    const char *value = attributes_get(attributes, name);
    return span_of(value ? value : "");
}

/* Slots stand in the order of time. Like ELAN, spreads those without a value evenly up to `end`. */
static void spread_unaligned(const Eaf *eaf, double end)
{
    for (gsize i = 1; i <= eaf->unaligned; i++) {
        double *slot = &eaf->slots.items[eaf->slots.count - i];
        *slot += fmax(0, end - *slot) * (1 - (double)i / (double)(eaf->unaligned + 1));
    }
}

static void start_slot(Eaf *eaf, const XML_Char **attributes)
{
    Span id = attribute(attributes, "TIME_SLOT_ID"), value = attribute(attributes, "TIME_VALUE");
    double before = eaf->slots.count ? eaf->slots.items[eaf->slots.count - 1] : 0;
    double time = value.length ? span_number(value) / 1000 : before;
    if (value.length && !eaf->error)
        spread_unaligned(eaf, time);
    eaf->unaligned = value.length ? 0 : eaf->unaligned + 1;
    if (isnan(time) || vocabulary_intern(eaf->slot_ids, id.text, id.length) != eaf->slots.count)
        stop(eaf, _("a time slot needs an id of its own and a time in milliseconds"));
    else
        array_push(&eaf->slots, time);
}

static double slot_time(Eaf *eaf, Span id)
{
    WordId slot = vocabulary_find(eaf->slot_ids, id.text, id.length);
    if (slot < eaf->slots.count)
        return eaf->slots.items[slot];
    stop(eaf, _("the annotation refers to a time slot that the file lacks; save it again in ELAN"));
    return 0;
}

static void start_tier(Eaf *eaf, const XML_Char **attributes)
{
    Reader *reader = eaf->reader;
    Tier *tier = tiers_add(eaf->tiers, reader, attribute(attributes, "TIER_ID"), current_line(eaf),
                           &eaf->error);
    if (!tier) {
        XML_StopParser(eaf->parser, XML_FALSE);
        return;
    }
    tier->participant = reader_name(reader, span_trim(attribute(attributes, "PARTICIPANT")));
    tier->type = reader_name(reader, attribute(attributes, "LINGUISTIC_TYPE_REF"));
    tier->language = reader_name(reader, attribute(attributes, "LANG_REF"));
    eaf->parents[eaf->tiers->count - 1] =
        reader_name(reader, span_trim(attribute(attributes, "PARENT_REF")));
}

static WordId annotation_id(Eaf *eaf, Span name)
{
    WordId id = vocabulary_intern(eaf->annotation_ids, name.text, name.length);
    if (id == eaf->places.count)
        array_push(&eaf->places, 0);
    return id;
}

static void start_annotation(Eaf *eaf, const XML_Char **attributes, gboolean aligned)
{
    if (!eaf->tiers->count || eaf->annotations.count == MOST_SEGMENTS) {
        stop(eaf, _("the annotation is outside any tier, or past the limit of utterances"));
        return;
    }
    Annotation annotation = {.tier = &eaf->tiers->items[eaf->tiers->count - 1],
                             .parent = NO_WORD,
                             .interval = {.text = {"", 0}, .line = current_line(eaf)}};
    if (aligned) {
        annotation.interval.start = slot_time(eaf, attribute(attributes, "TIME_SLOT_REF1"));
        annotation.interval.end = slot_time(eaf, attribute(attributes, "TIME_SLOT_REF2"));
    } else {
        annotation.parent = annotation_id(eaf, attribute(attributes, "ANNOTATION_REF"));
    }
    array_push(&eaf->annotations, annotation);
    WordId id = annotation_id(eaf, attribute(attributes, "ANNOTATION_ID"));
    eaf->places.items[id] = (guint32)eaf->annotations.count;
}

static void start_type(const Eaf *eaf, const XML_Char **attributes)
{
    const char *type = attributes_get(attributes, "LINGUISTIC_TYPE_ID");
    for (guint i = 0; i < eaf->tiers->count; i++)
        if (g_strcmp0(eaf->tiers->items[i].type, type) == 0)
            eaf->tiers->items[i].coded =
                attribute(attributes, "CONTROLLED_VOCABULARY_REF").length > 0;
}

static void start_element(void *data, const XML_Char *name, const XML_Char **attributes)
{
    Eaf *eaf = data;
    if (eaf->error)
        return;
    if (++eaf->depth > DEEPEST_ELEMENT)
        stop(eaf, _("elements are nested deeper than the limit of 64"));
    else if (eaf->depth == 1 && !g_str_equal(name, "ANNOTATION_DOCUMENT"))
        stop(eaf, _("this XML is not an ELAN file; export it as ELAN, TextGrid or CSV"));
    else if (g_str_equal(name, "TIME_SLOT"))
        start_slot(eaf, attributes);
    else if (g_str_equal(name, "ALIGNABLE_ANNOTATION") || g_str_equal(name, "REF_ANNOTATION"))
        start_annotation(eaf, attributes, name[0] == 'A');
    else if (g_str_equal(name, "ANNOTATION_VALUE"))
        eaf->in_value = eaf->annotations.count > 0;
    else if (g_str_equal(name, "TIER"))
        start_tier(eaf, attributes);
    else if (g_str_equal(name, "LINGUISTIC_TYPE"))
        start_type(eaf, attributes);
}

static void end_element(void *data, const XML_Char *name)
{
    Eaf *eaf = data;
    eaf->depth--;
    if (!eaf->in_value || !g_str_equal(name, "ANNOTATION_VALUE"))
        return;
    eaf->annotations.items[eaf->annotations.count - 1].interval.text =
        (Span){arena_copy(&eaf->values, eaf->value->str, eaf->value->len), eaf->value->len};
    g_string_truncate(eaf->value, 0);
    eaf->in_value = FALSE;
}

static void add_characters(void *data, const XML_Char *text, int length)
{
    const Eaf *eaf = data;
    if (eaf->in_value)
        g_string_append_len(eaf->value, text, length);
}

/* Where a document type is in another file, expat would pass over an entity in silence. */
static void refuse_entity(void *data, const XML_Char *name G_GNUC_UNUSED,
                          int is_parameter G_GNUC_UNUSED)
{
    stop(data, _("XML entities and other declarations are not read; remove the DOCTYPE"));
}

/* ELAN writes no document type, and without one there are no entities to expand. */
static void refuse_doctype(void *data, const XML_Char *name G_GNUC_UNUSED,
                           const XML_Char *system G_GNUC_UNUSED,
                           const XML_Char *public G_GNUC_UNUSED, int has_declarations)
{
    if (has_declarations)
        refuse_entity(data, NULL, FALSE);
}

static gboolean parse(Eaf *eaf, GError **error)
{
    enum { PIECE = 1 << 26 };
    enum XML_Status status = XML_STATUS_OK;
    Span rest = eaf->reader->text;
    guint skipped = line_number_at(rest.text, span_trim(rest).text) - 1;

    rest = span_trim(rest);
    XML_SetUserData(eaf->parser, eaf);
    XML_SetElementHandler(eaf->parser, start_element, end_element);
    XML_SetCharacterDataHandler(eaf->parser, add_characters);
    XML_SetStartDoctypeDeclHandler(eaf->parser, refuse_doctype);
    XML_SetSkippedEntityHandler(eaf->parser, refuse_entity);
    do {
        gsize length = MIN(rest.length, PIECE);
        status = XML_Parse(eaf->parser, rest.text, (int)length, length == rest.length);
        rest = span_after(rest, length);
    } while (status == XML_STATUS_OK && rest.length);
    if (eaf->error) {
        g_propagate_error(error, eaf->error);
        return FALSE;
    }
    return status == XML_STATUS_OK ||
           fail_at(error, eaf->reader->path, current_line(eaf) + skipped,
                   _("this is not valid XML (%s); save the file again in ELAN"),
                   XML_ErrorString(XML_GetErrorCode(eaf->parser)));
}

static const Annotation *find_aligned(const Eaf *eaf, const Annotation *annotation)
{
    for (int i = 0; i < LONGEST_REFERENCE_CHAIN; i++) {
        if (annotation->parent == NO_WORD)
            return annotation;
        guint32 place = eaf->places.items[annotation->parent];
        if (!place)
            break;
        annotation = &eaf->annotations.items[place - 1];
    }
    return NULL;
}

static gboolean fill_tiers(const Eaf *eaf, GError **error)
{
    Tiers *tiers = eaf->tiers;
    for (guint i = 0; i < tiers->count; i++)
        for (guint k = 0; k < tiers->count; k++)
            if (g_strcmp0(eaf->parents[i], tiers->items[k].name) == 0)
                tiers->items[i].parent = &tiers->items[k];
    for (gsize i = 0; i < eaf->annotations.count; i++) {
        const Annotation *annotation = &eaf->annotations.items[i];
        const Annotation *aligned = find_aligned(eaf, annotation);
        TierInterval interval = annotation->interval;
        if (!aligned)
            return fail_at(error, eaf->reader->path, interval.line,
                           _("the annotation depends on one that the file lacks; save it again in "
                             "ELAN"));
        interval.start = aligned->interval.start;
        interval.end = aligned->interval.end;
        tier_add_interval(eaf->reader, annotation->tier, interval);
    }
    return TRUE;
}

static gboolean read_eaf(Reader *reader, GError **error)
{
    g_autoptr(Tiers) tiers = g_new0(Tiers, 1);
    g_autoptr(Vocabulary) slot_ids = vocabulary_new();
    g_autoptr(Vocabulary) annotation_ids = vocabulary_new();
    g_autoptr(GString) value = g_string_new(NULL);
    Eaf eaf = {.reader = reader,
               .parser = XML_ParserCreate("UTF-8"),
               .tiers = tiers,
               .slot_ids = slot_ids,
               .annotation_ids = annotation_ids,
               .value = value};
    gboolean done =
        parse(&eaf, error) && fill_tiers(&eaf, error) && tiers_read(reader, tiers, error);

    XML_ParserFree(eaf.parser);
    array_free(&eaf.slots);
    array_free(&eaf.places);
    array_free(&eaf.annotations);
    arena_clear(&eaf.values);
    return done;
}

const Format eaf_format = {.name = "eaf",
                           .extensions = "eaf",
                           .aliases = "elan",
                           .fits = fits_eaf,
                           .signed_text = TRUE,
                           .read = read_eaf};
