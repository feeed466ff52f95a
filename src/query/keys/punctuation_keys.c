#include "query/keys/punctuation_keys.h"

PairDress spot_dress(const Spot *spot, PunctuationReader *reader)
{
    PairDress pair = {0};
    if (!spot->op)
        return pair;
    ResultDress words = punctuation_read(reader, spot->corpus, spot->result);
    if (spot->op != 'I')
        pair.ref = words.ref[spot->ref_index];
    if (spot->op != 'D')
        pair.hyp = words.hyp[spot->hyp_index];
    if (!pair.ref.initial || !pair.hyp.initial)
        pair.ref.initial = pair.hyp.initial = INITIAL_UNCASED;
    return pair;
}

gboolean punctuation_key_open(Key *key, G_GNUC_UNUSED const Query *query,
                              G_GNUC_UNUSED GError **error)
{
    key->state = punctuation_reader_new(key->dataset);
    return TRUE;
}

void punctuation_key_free(void *state)
{
    punctuation_reader_free(state);
}

guint32 ref_mark_code(Key *key, Spot *spot)
{
    return spot_dress(spot, key->state).ref.mark;
}

guint32 hyp_mark_code(Key *key, Spot *spot)
{
    return spot_dress(spot, key->state).hyp.mark;
}

guint32 ref_capital_code(Key *key, Spot *spot)
{
    return spot_dress(spot, key->state).ref.initial;
}

guint32 hyp_capital_code(Key *key, Spot *spot)
{
    return spot_dress(spot, key->state).hyp.initial;
}
