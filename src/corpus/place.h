/* The name of a place in a transcript, by which evidence, codes and corrections refer to it:
 *
 *     talk/call7/u12#31:home              the word written at character 31 of that utterance
 *     talk/call7/u12#40.2:25              the second word that was scored for "25"
 *     talk/call7/u12#31:home+whisper+1    the first word that whisper inserted before "home"
 *     talk/call7/u12#end+whisper+1        and after the utterance's last word
 *
 * It rests on the reference as written, not on row numbers or on what normalising made of the text,
 * so it outlives rescoring, merging and replacing. The letters after the colon are those at that
 * character: if the text was edited, the place is gone rather than another word's. Names are
 * percent-encoded, so that a spreadsheet takes the whole for text, and a list for one value. */
#pragma once

#include "base/error.h"
#include "corpus/word_sources.h"

typedef struct {
    char *corpus;
    char *recording;
    char *utterance;
    guint32 position; /* in characters from 1; 0 for the end */
    guint32 part;     /* from 1 */
    char *letters;
    char *system;      /* NULL unless it is an inserted word */
    guint32 insertion; /* from 1 */
} PlaceName;

/* Fills a zeroed name, which must be cleared whether or not this succeeds. */
gboolean place_name_parse(const char *text, PlaceName *name, GError **error);
void place_name_clear(PlaceName *name);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PlaceName, place_name_clear)

/* Makes and finds names in a dataset with PART_WORDS and PART_TEXT, which must outlive it. It works
 * on an utterance when first asked about it. Threads may share one. */
typedef struct Gazetteer Gazetteer;

Gazetteer *gazetteer_new(const Dataset *dataset);
void gazetteer_free(Gazetteer *gazetteer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gazetteer, gazetteer_free)

/* Replaces `out` with the name of a result's pair, before which lie `ref_index` reference words. */
const char *gazetteer_name(Gazetteer *gazetteer, GString *out, const Corpus *corpus,
                           const System *system, const Result *result, guint32 pair,
                           guint32 ref_index);

/* A name's utterance, if that exists and still has the name's letters at its position; or NULL. */
const Utterance *gazetteer_find_utterance(Gazetteer *gazetteer, const PlaceName *name,
                                          const Corpus **corpus);
/* The named word among the tokens of that utterance, and its index; NULL if it is not scored. */
const WordSource *gazetteer_find_word(Gazetteer *gazetteer, const PlaceName *name,
                                      const Corpus *corpus, const Utterance *utterance,
                                      guint32 *index);
/* The named pair in a system's result for that utterance; FALSE if it has none. */
gboolean gazetteer_find_pair(Gazetteer *gazetteer, const PlaceName *name, const Corpus *corpus,
                             const System *system, const Result *result, guint32 *pair);
