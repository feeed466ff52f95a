#include "cli/command.h"
#include "cli/train_language_model.h"
#include "lm/train/kneser_ney.h"

typedef struct {
    int order;
    int prune;
} NgramSettings;

static gboolean check(void *data, GError **error)
{
    const NgramSettings *settings = data;
    return train_check_range("order", settings->order, 1, NGRAM_MAX_ORDER, error) &&
           train_check_range("prune", settings->prune, 0, G_MAXINT, error);
}

static gboolean train(void *data, LanguageModel *model, const WordIds *text,
                      G_GNUC_UNUSED GError **error)
{
    const NgramSettings *settings = data;
    KneserNeyOptions options = {settings->order, (guint)settings->prune + 1};
    model->ngram = kneser_ney_estimate(text, model->table->modelled, &options);
    return TRUE;
}

gboolean command_train_ngram(GStrv *arguments, GError **error)
{
    NgramSettings settings = {.order = 3};
    const GOptionEntry entries[] = {
        {"order", 0, 0, G_OPTION_ARG_INT, &settings.order,
         N_("The length of the longest n-grams (3)"), "N"},
        {"prune", 0, 0, G_OPTION_ARG_INT, &settings.prune,
         N_("Leave out the longest n-grams if seen at most this often (0)"), "N"},
        G_OPTION_ENTRY_NULL,
    };
    LanguageModelTrainer trainer = {
        .summary = _("Trains a Kneser-Ney n-gram model on transcripts or CoNLL-U treebanks.\n"
                     "A name that ends in .arpa gets the ARPA format."),
        .entries = entries,
        .min_count = 1,
        .writes_arpa = TRUE,
        .check = check,
        .train = train,
        .settings = &settings,
    };
    return train_language_model(&trainer, arguments, error);
}
