/* Long tables whose rows are places. They keep a small handle for each row and make its cells on
 * demand, from columns that they pick by name out of one list (listing_columns.c). */
#pragma once

#include "analyses/building/context.h"
#include "analyses/building/request.h"
#include "corpus/annotation_finder.h"
#include "corpus/place.h"

/* A place that the next rows are counted from. */
typedef struct {
    Place place;
    guint32 ref_index;
    guint32 hyp_index;
} Anchor;

/* A pair, or a stretch of words that begins there, by how far it lies past its anchor. */
typedef struct {
    guint32 anchor;
    guint8 pairs;
    guint8 ref_words;
    guint8 hyp_words;
    char op; /* 0 for a whole result */
} Handle;

/* What a row stands for beyond its first pair. */
typedef struct {
    guint32 ref_count;
    guint32 hyp_count;
    guint32 numbers[4]; /* the table's own */
} Extent;

typedef struct Listing Listing;

/* A row, unpacked. */
typedef struct {
    const Listing *listing;
    Spot spot;
    Extent extent;
    GString *scratch;
    SortedWords *words; /* if set, a cell of words leaves them here in the place of spelling them */
} ListedRow;

typedef struct {
    Column column;
    Cell (*cell)(ListedRow *row);
} ListedColumn;

struct Listing {
    const Dataset *dataset;
    ARRAY_OF(Anchor) anchors;
    ARRAY_OF(Handle) handles;
    ARRAY_OF(Extent) extents; /* empty, or one for each handle */
    ARRAY_OF(const ListedColumn *) columns;
    GStrv attributes;  /* the columns after those; or NULL */
    Vocabulary *texts; /* for cells that are worked out when their row is added */
    GString *scratch;  /* for doing so */
    Gazetteer *gazetteer;
    AnnotationFinder *annotations;
    GPtrArray *other_turns; /* by corpus, if the table has columns of them */
};

Listing *listing_new(const Dataset *dataset);

/* The id of a copy in `texts`. */
WordId listing_keep_text(Listing *listing, const char *text);

/* Adds a row for the spot's pair. */
static inline void listing_add_pair(Listing *listing, const Spot *spot)
{
    guint32 pair = spot->op ? spot->pair : NO_PAIR;
    gsize count = listing->anchors.count;
    const Anchor *last = count ? &listing->anchors.items[count - 1] : &(const Anchor){0};
    if (last->place.result != spot->result ||
        ((pair - last->place.pair) | (spot->ref_index - last->ref_index) |
         (spot->hyp_index - last->hyp_index)) > G_MAXUINT8) {
        array_push(&listing->anchors,
                   (Anchor){spot_place(spot, pair), spot->ref_index, spot->hyp_index});
        last = &listing->anchors.items[count++];
    }
    array_push(&listing->handles,
               (Handle){count - 1, pair - last->place.pair, spot->ref_index - last->ref_index,
                        spot->hyp_index - last->hyp_index, spot->op});
}

/* Adds a row for more than a pair; a spot past its last pair stands for the whole result. */
static inline void listing_add(Listing *listing, const Spot *spot, Extent extent)
{
    listing_add_pair(listing, spot);
    array_push(&listing->extents, extent);
}

/* Makes the table, which takes the listing. `names` lists its columns with spaces between them, a
 * question mark after each secondary one. They are looked up in `own`, which ends in a zeroed one
 * and may be NULL, and then among the common ones. */
Table *listing_finish(Listing *listing, const TableRequest *request, const char *names,
                      const ListedColumn *own);
/* Adds a secondary column for each attribute. */
void listing_add_attributes(Table *table);

/* The common columns, ending in a zeroed one. */
const ListedColumn *listing_columns(void);

/* A word of the dataset, which may be NO_WORD. */
Cell listed_word(const ListedRow *row, WordId word);
/* Likewise a recording's or speaker's name. */
Cell listed_name(const ListedRow *row, WordId name);
/* The words that the row stands for on each side. */
Cell listed_ref(ListedRow *row);
Cell listed_hyp(ListedRow *row);

/* Whether the column heeds a row's `words`. */
gboolean listed_column_has_words(const ListedColumn *column);

/* Defines a `cell` function that is one expression of `row`. */
#define LISTED_CELL(name, expression)                                                              \
    static Cell name(ListedRow *row)                                                               \
    {                                                                                              \
        return expression;                                                                         \
    }
