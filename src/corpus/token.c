#include "corpus/token.h"

#include <glib/gi18n.h>

const char *const pos_names[] = {"",      "ADJ",  "ADP",  "ADV",  "AUX",  "CCONJ", "DET",
                                 "INTJ",  "NOUN", "NUM",  "PART", "PRON", "PROPN", "PUNCT",
                                 "SCONJ", "SYM",  "VERB", "X",    NULL};

const char *const category_names[] = {"", N_("function"), N_("content"), N_("conversational"),
                                      NULL};

const char *const phenomenon_names[] = {"",
                                        N_("hesitation"),
                                        N_("backchannel"),
                                        N_("discourse"),
                                        N_("interjection"),
                                        N_("fragment"),
                                        N_("reduction"),
                                        N_("repetition"),
                                        N_("answer"),
                                        N_("repair"),
                                        NULL};

G_STATIC_ASSERT(G_N_ELEMENTS(pos_names) == POS_COUNT + 1);
G_STATIC_ASSERT(G_N_ELEMENTS(category_names) == CATEGORY_COUNT + 1);
G_STATIC_ASSERT(G_N_ELEMENTS(phenomenon_names) == PHENOMENON_COUNT + 1);
G_STATIC_ASSERT(POS_COUNT <= 1 << POS_WIDTH && CATEGORY_COUNT <= 1 << CATEGORY_WIDTH &&
                PHENOMENON_COUNT <= 1 << PHENOMENON_WIDTH);
