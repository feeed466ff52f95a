/* ELAN's annotation format. */
#include "read/formats.h"
#include "read/formats/tiers.h"
#include "read/odd_times.h"
#include "read/xml/xml.h"

enum { LONGEST_REFERENCE_CHAIN = 64 };

typedef struct {
    Tier *tier;
    WordId parent; /* the annotation whose times it shares; or NO_WORD */
    TierInterval interval;
} EafAnnotation;

typedef struct {
    Reader *reader;
    XmlParser parser;
    double units_per_second;
    Tiers *tiers;
    const char *parents[MOST_TIERS]; /* by tier: the name of its parent, or NULL */
    Vocabulary *slot_ids;
    ARRAY_OF(double) slots;
    gsize unaligned; /* how many of the last slots have no value */
    Vocabulary *annotation_ids;
    ARRAY_OF(guint32) places; /* by id: 1 + the index of its annotation, or 0 */
    ARRAY_OF(EafAnnotation) annotations;
    GString *value; /* of the last annotation */
    gboolean in_value;
    Arena values;
} Eaf;

static gboolean fits_eaf(Span text)
{
    return xml_root_is(text, "ANNOTATION_DOCUMENT");
}

/* Slots stand in the order of time. Like ELAN, spreads those without a value evenly up to `end`. */
static void spread_unaligned(const Eaf *eaf, double end)
{
    for (gsize i = 1; i <= eaf->unaligned; i++) {
        double *slot = &eaf->slots.items[eaf->slots.count - i];
        *slot += fmax(0, end - *slot) * (1 - (double)i / (double)(eaf->unaligned + 1));
    }
}

/* The schema allows the frames of two standards of video. */
static void start_header(Eaf *eaf, Attributes attributes)
{
    static const double per_second[] = {1000, 25, 30000.0 / 1001};
    Span name = xml_attribute(attributes, "TIME_UNITS");
    int units = name.length ? span_rank(name, "milliseconds PAL-frames NTSC-frames") : 0;
    if (units < 0)
        xml_stop(&eaf->parser, _("TIME_UNITS must be milliseconds, PAL-frames or NTSC-frames"));
    else
        eaf->units_per_second = per_second[units];
}

/* A slot whose value is unreadable is placed like one that has none. */
static void start_slot(Eaf *eaf, Attributes attributes)
{
    Span id = xml_attribute(attributes, "TIME_SLOT_ID");
    Span value = xml_attribute(attributes, "TIME_VALUE");
    double before = eaf->slots.count ? eaf->slots.items[eaf->slots.count - 1] : 0;
    double time = stated_time(value, span_number(value) / eaf->units_per_second);
    if (time < 0)
        odd_times_count(eaf->reader->transcript, xml_line(&eaf->parser));
    if (time >= 0)
        spread_unaligned(eaf, time);
    eaf->unaligned = time >= 0 ? 0 : eaf->unaligned + 1;
    if (vocabulary_intern(eaf->slot_ids, id.text, id.length) != eaf->slots.count)
        xml_stop(&eaf->parser, _("a time slot needs an id of its own"));
    else
        array_push(&eaf->slots, time >= 0 ? time : before);
}

static double slot_time(const Eaf *eaf, Span id)
{
    WordId slot = vocabulary_find(eaf->slot_ids, id.text, id.length);
    return slot < eaf->slots.count ? eaf->slots.items[slot] : ODD_TIME;
}

static void start_tier(Eaf *eaf, Attributes attributes)
{
    Reader *reader = eaf->reader;
    Tier *tier = tiers_add(eaf->tiers, reader, xml_attribute(attributes, "TIER_ID"),
                           xml_line(&eaf->parser), &eaf->parser.error);
    if (!tier) {
        xml_stop(&eaf->parser, NULL);
        return;
    }
    tier->participant = reader_name(reader, span_trim(xml_attribute(attributes, "PARTICIPANT")));
    tier->type = reader_name(reader, xml_attribute(attributes, "LINGUISTIC_TYPE_REF"));
    tier->language = reader_name(reader, xml_attribute(attributes, "LANG_REF"));
    eaf->parents[eaf->tiers->count - 1] =
        reader_name(reader, span_trim(xml_attribute(attributes, "PARENT_REF")));
}

static WordId annotation_id(Eaf *eaf, Span name)
{
    WordId id = vocabulary_intern(eaf->annotation_ids, name.text, name.length);
    if (id == eaf->places.count)
        array_push(&eaf->places, 0);
    return id;
}

static void start_annotation(Eaf *eaf, Attributes attributes, gboolean aligned)
{
    if (!eaf->tiers->count || eaf->annotations.count == MOST_SEGMENTS) {
        xml_stop(&eaf->parser,
                 _("the annotation is outside any tier, or past the limit of utterances"));
        return;
    }
    EafAnnotation annotation = {.tier = &eaf->tiers->items[eaf->tiers->count - 1],
                                .parent = NO_WORD,
                                .interval = {.text = {"", 0}, .line = xml_line(&eaf->parser)}};
    if (aligned) {
        annotation.interval.start = slot_time(eaf, xml_attribute(attributes, "TIME_SLOT_REF1"));
        annotation.interval.end = slot_time(eaf, xml_attribute(attributes, "TIME_SLOT_REF2"));
    } else {
        annotation.parent = annotation_id(eaf, xml_attribute(attributes, "ANNOTATION_REF"));
    }
    array_push(&eaf->annotations, annotation);
    WordId id = annotation_id(eaf, xml_attribute(attributes, "ANNOTATION_ID"));
    eaf->places.items[id] = (guint32)eaf->annotations.count;
}

static void start_type(const Eaf *eaf, Attributes attributes)
{
    const char *type = attributes_get(attributes, "LINGUISTIC_TYPE_ID");
    for (guint i = 0; i < eaf->tiers->count; i++)
        if (g_strcmp0(eaf->tiers->items[i].type, type) == 0)
            eaf->tiers->items[i].coded =
                xml_attribute(attributes, "CONTROLLED_VOCABULARY_REF").length > 0;
}

static void start_element(XmlParser *parser, const char *name, Attributes attributes)
{
    Eaf *eaf = parser->data;
    if (parser->depth == 1 && !g_str_equal(name, "ANNOTATION_DOCUMENT"))
        xml_stop(parser, _("this XML is not an ELAN file; export it as ELAN, TextGrid or CSV"));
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
    else if (g_str_equal(name, "HEADER"))
        start_header(eaf, attributes);
}

static void end_element(XmlParser *parser, const char *name)
{
    Eaf *eaf = parser->data;
    if (!eaf->in_value || !g_str_equal(name, "ANNOTATION_VALUE"))
        return;
    eaf->annotations.items[eaf->annotations.count - 1].interval.text =
        (Span){arena_copy(&eaf->values, eaf->value->str, eaf->value->len), eaf->value->len};
    g_string_truncate(eaf->value, 0);
    eaf->in_value = FALSE;
}

static void add_text(XmlParser *parser, Span text)
{
    const Eaf *eaf = parser->data;
    if (eaf->in_value)
        g_string_append_len(eaf->value, text.text, (gssize)text.length);
}

static const EafAnnotation *find_aligned(const Eaf *eaf, const EafAnnotation *annotation)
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
        const EafAnnotation *annotation = &eaf->annotations.items[i];
        const EafAnnotation *aligned = find_aligned(eaf, annotation);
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
    static const XmlHandlers handlers = {start_element, end_element, add_text};
    g_autoptr(Tiers) tiers = g_new0(Tiers, 1);
    g_autoptr(Vocabulary) slot_ids = vocabulary_new();
    g_autoptr(Vocabulary) annotation_ids = vocabulary_new();
    g_autoptr(GString) value = g_string_new(NULL);
    Eaf eaf = {.reader = reader,
               .parser = {.path = reader->path, .handlers = &handlers, .data = &eaf},
               .units_per_second = 1000,
               .tiers = tiers,
               .slot_ids = slot_ids,
               .annotation_ids = annotation_ids,
               .value = value};
    gboolean done = xml_parse(&eaf.parser, reader->text, error) && fill_tiers(&eaf, error) &&
                    tiers_read(reader, tiers, error);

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
