#include "analyses/availability.h"

#include "base/error.h"
#include "blame/blame.h"

const char *lacks_categories(const Dataset *dataset)
{
    for (gsize i = 0; i < dataset->corpora.count; i++)
        if (dataset->corpora.items[i].has_categories)
            return NULL;
    return N_("needs a language pack");
}

const char *lacks_language_model(const Dataset *dataset)
{
    for (gsize i = 0; i < dataset->corpora.count; i++)
        if (dataset->corpora.items[i].has_surprisal)
            return NULL;
    return N_("needs a language model");
}

const char *lacks_second_system(const Dataset *dataset)
{
    for (gsize i = 0; i < dataset->corpora.count; i++)
        if (dataset->corpora.items[i].systems.count > 1)
            return NULL;
    return N_("needs two systems in one corpus");
}

const char *lacks_decoder_scores(const Dataset *dataset)
{
    for (gsize i = 0; i < dataset->corpora.count; i++)
        for (gsize j = 0; j < dataset->corpora.items[i].systems.count; j++)
            if (blame_possible_causes(&dataset->corpora.items[i].systems.items[j]))
                return NULL;
    return dataset->parts & PART_COUNTS ? N_("needs a decoder's scores") : NULL;
}

const char *lacks_speakers(const Dataset *dataset)
{
    for (gsize i = 0; i < dataset->corpora.count; i++)
        for (gsize j = 0; j < dataset->corpora.items[i].systems.count; j++)
            if (system_names_speakers(&dataset->corpora.items[i].systems.items[j]))
                return NULL;
    return dataset->parts & PART_WORDS ? N_("needs output with speakers") : NULL;
}
