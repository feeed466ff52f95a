#include "query/keys/code_key.h"

#include "corpus/annotation_finder.h"

typedef struct {
    AnnotationFinder *finder;
    const Result *result; /* that `by_pair` is of */
    const Annotation *const *by_pair;
} CodeKey;

gboolean code_key_open(Key *key, G_GNUC_UNUSED const Query *query, G_GNUC_UNUSED GError **error)
{
    key->state =
        g_memdup2(&(CodeKey){.finder = annotation_finder_new(key->dataset)}, sizeof(CodeKey));
    return TRUE;
}

void code_key_free(void *state)
{
    annotation_finder_free(((CodeKey *)state)->finder);
    g_free(state);
}

guint32 code_key_code(Key *key, Spot *spot)
{
    CodeKey *codes = key->state;
    if (codes->result != spot->result)
        codes->by_pair =
            annotation_finder_list(codes->finder, spot->corpus, spot->system, spot->result);
    codes->result = spot->result;
    const Annotation *annotation = codes->by_pair && spot->op ? codes->by_pair[spot->pair] : NULL;
    return annotation ? key_code_of_text(key, annotation_get(annotation, ANNOTATION_CODE))
                      : NO_CODE;
}
