#include "query/terms/term_keys.h"

#include "query/terms/mentions.h"

gboolean term_key_open(Key *key, const Query *query, GError **error)
{
    key->state = mention_finder_new(key->dataset, query, error);
    return key->state != NULL;
}

void term_key_free(void *state)
{
    mention_finder_free(state);
}

static const Mention *find_mention(Key *key, const Spot *spot)
{
    return spot->mention ? spot->mention : mention_at(key->state, spot);
}

guint32 term_code(Key *key, Spot *spot)
{
    const Mention *mention = find_mention(key, spot);
    return mention ? key_code_of_text(key, mention->term) : NO_CODE;
}

guint32 term_class_code(Key *key, Spot *spot)
{
    const Mention *mention = find_mention(key, spot);
    return mention ? key_code_of_text(key, mention->class) : NO_CODE;
}

guint32 term_outcome_code(Key *key, Spot *spot)
{
    const Mention *mention = find_mention(key, spot);
    return mention ? mention->outcome : MENTION_NONE;
}

guint32 term_has_pair(Key *key, Spot *spot)
{
    return find_mention(key, spot) != NULL;
}

gboolean term_has_any_pair(Key *key, Spot *spot)
{
    gsize count;
    mentions_find(key->state, spot, &count);
    return count > 0;
}
