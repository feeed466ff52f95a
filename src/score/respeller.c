#include "score/respeller.h"

Respeller *respeller_new(G_GNUC_UNUSED const TextRules *rules, G_GNUC_UNUSED Normalizer *normalizer,
                         G_GNUC_UNUSED Vocabulary *vocabulary, G_GNUC_UNUSED Matcher *matcher)
{
    return NULL;
}

void respeller_free(G_GNUC_UNUSED Respeller *respeller)
{
}

void respeller_revise(G_GNUC_UNUSED Respeller *respeller, G_GNUC_UNUSED const Wording *ref,
                      G_GNUC_UNUSED Wording *hyp, G_GNUC_UNUSED Pairs *pairs)
{
}
