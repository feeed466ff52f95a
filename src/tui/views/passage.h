/* One utterance with its systems stacked and wrapped in step, and a cursor in it. */
#pragma once

#include "corpus/stack.h"
#include "table/table.h"
#include "tui/screen/names.h"
#include "tui/state.h"

typedef struct {
    const Corpus *corpus;
    const Dataset *dataset;
    const Vocabulary *words; /* the dataset's */
    guint32 utterance;
    Stack *stack;
    guint line; /* the cursor */
    guint column;
    guint16 *widths; /* by column; 0 until measured */
    int room;        /* for the columns of one block, as last drawn */
    guint top;       /* the first column drawn */
    guint first_system;
    const char **names; /* by line */
} StackedUtterance;

/* `systems` holds System pointers. */
StackedUtterance *passage_new(const Corpus *corpus, guint32 utterance, const GPtrArray *systems,
                              const Dataset *dataset);
/* With all systems of the corpus, and the cursor on the place. */
StackedUtterance *passage_new_at(Place place, const Dataset *dataset);
void passage_free(StackedUtterance *passage);
GPtrArray *passage_all_systems(const Corpus *corpus);

gboolean passage_shows(const StackedUtterance *passage, Place place);
/* For a whole result, the cursor goes to its first error. */
void passage_go_to_place(StackedUtterance *passage, Place place);
/* The cursor's place. Where its line has no word, that is the place of the first system that has
 * one in its column, or else the whole result. FALSE if no stacked system was scored here. */
gboolean passage_locate(const StackedUtterance *passage, Place *place);
/* Moves the cursor to the block before or after (`step` -1 or 1); FALSE if there is none. */
gboolean passage_change_block(StackedUtterance *passage, int step);

/* Moves the cursor to the line above or below in its block; FALSE if there is none. */
gboolean passage_change_line(StackedUtterance *passage, int step);
/* Puts the cursor on the last line of its block. */
void passage_go_to_last_line(StackedUtterance *passage);
/* The systems that are folded into the cursor's line, with commas between them; or NULL. */
char *passage_list_folded(StackedUtterance *passage);
NameSet passage_names(const StackedUtterance *passage);

/* Recording, speaker, time and id. */
char *passage_title(const StackedUtterance *passage, const Dataset *dataset);
/* The lines of the cursor's block in `width` columns. */
int passage_block_height(StackedUtterance *passage, int width);
/* The lines it takes in `width` columns, counted up to `most`. */
int passage_height(StackedUtterance *passage, int width, int most);
/* Keeps the cursor in view. If `clickable`, each word has a spot with its line and column. */
void passage_draw(StackedUtterance *passage, Browser *browser, Rect area, gboolean clickable);
/* The texts as written, each a paragraph. */
void passage_draw_written(const StackedUtterance *passage, Browser *browser, Rect *area);
/* Whether it is drawn from right to left. */
gboolean passage_is_mirrored(const StackedUtterance *passage, const Canvas *canvas);
gboolean passage_has_right_to_left(const StackedUtterance *passage);

/* Whether the system gave the cell's word to the wrong speaker. */
gboolean passage_has_wrong_speaker(const StackedUtterance *passage, guint line, StackCell cell);
