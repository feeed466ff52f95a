/* Peels the fields off a text's records, until only their words are left. */
#pragma once

#include "read/guess/records.h"
#include "read/reader.h"

enum { MOST_FIELDS = 16 };

/* One field of every record. */
typedef struct {
    Span *values;    /* empty where a record lacks it */
    double *seconds; /* NULL unless it holds numbers or times */
    Edge edge;
    GapMarks mark;         /* that sets a label off */
    TimeSpelling spelling; /* of most of its numbers */
    gboolean optional;     /* it is left out where a speaker goes on */
} TypedField;

typedef struct {
    TypedField
        items[MOST_FIELDS]; /* those before the words, then those after; each from the edge */
    guint count;
    gboolean has_time; /* some of their numbers were taken for times */
} TypedFields;

/* Leaves in each record only its words. */
void fields_peel(Reader *reader, Records *records, TypedFields *fields);
void fields_clear(TypedFields *fields);
