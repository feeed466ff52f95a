/* One utterance with its systems stacked and wrapped in step, and a cursor in it. */
#pragma once

#include "table/table.h"
#include "tui/state.h"
#include "tui/views/stack.h"

typedef struct {
    const Corpus *corpus;
    const Vocabulary *words;
    guint32 utterance;
    Stack *stack;
    guint line; /* the cursor */
    guint column;
    guint8 *widths; /* by column; 0 until measured */
    int room;       /* for the columns of one block, as last drawn */
    guint top;      /* the first column drawn */
    guint first_system;
} Passage;

/* `systems` holds System pointers. */
Passage *passage_new(const Corpus *corpus, guint32 utterance, const GPtrArray *systems,
                     const Vocabulary *words);
/* With all systems of the corpus, and the cursor on the place. */
Passage *passage_new_at(Place place, const Vocabulary *words);
void passage_free(Passage *passage);
GPtrArray *passage_all_systems(const Corpus *corpus);

gboolean passage_shows(const Passage *passage, Place place);
/* For a whole result, the cursor goes to its first error. */
void passage_go_to_place(Passage *passage, Place place);
/* Moves the cursor to the block before or after (`step` -1 or 1); FALSE if there is none. */
gboolean passage_change_block(Passage *passage, int step);

/* Recording, speaker, time and id. */
char *passage_title(const Passage *passage, const Dataset *dataset);
/* The lines it takes in `width` columns, counted up to `most`. */
int passage_height(Passage *passage, int width, int most);
/* Keeps the cursor in view. If `clickable`, each word has a spot with its line and column. */
void passage_draw(Passage *passage, Browser *browser, Rect area, gboolean clickable);
/* The texts as written, each a paragraph. */
void passage_draw_written(const Passage *passage, Browser *browser, Rect *area);
/* Whether it is drawn from right to left. */
gboolean passage_is_mirrored(const Passage *passage, const Canvas *canvas);
gboolean passage_has_right_to_left(const Passage *passage);
