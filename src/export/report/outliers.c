/* A recording is an outlier by Iglewicz and Hoaglin's modified z-score (1993), which measures its
 * WER's distance from the median in median absolute deviations. That alone would flag any short
 * clip with a few errors, so the recording must also matter to the system's whole WER. */
#include "export/report/outliers.h"

#include "table/table_private.h"

enum { FEWEST_RECORDINGS = 5, FEWEST_EXCESS_ERRORS = 10 };
static const double LEAST_SCORE = 3.5, DEVIATIONS_PER_SIGMA = 0.6745;
static const double LEAST_TIMES_MEDIAN = 2, LEAST_SHARE_OF_WER = 0.05;

static int compare_numbers(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static double sort_for_median(double *values, gsize count)
{
    qsort(values, count, sizeof *values, compare_numbers);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* The rows from `first` to before `end` are one system's. */
static void judge_system(const Table *summary, guint first, guint end, GArray *outliers)
{
    g_autofree double *values = g_new(double, end - first);
    gsize count = 0;
    double all_errors = 0, all_words = 0;
    for (guint row = first; row < end; row++) {
        all_errors += table_named_number(summary, row, "errors");
        all_words += table_named_number(summary, row, "ref_words");
        if (!isnan(table_named_number(summary, row, "wer")))
            values[count++] = table_named_number(summary, row, "wer");
    }
    if (count < FEWEST_RECORDINGS)
        return;
    double median = sort_for_median(values, count);
    for (gsize i = 0; i < count; i++)
        values[i] = fabs(values[i] - median);
    double limit =
        MAX(LEAST_TIMES_MEDIAN * median,
            median + LEAST_SCORE * sort_for_median(values, count) / DEVIATIONS_PER_SIGMA);

    for (guint row = first; row < end; row++) {
        double errors = table_named_number(summary, row, "errors");
        double words = table_named_number(summary, row, "ref_words");
        Outlier outlier = {table_named_text(summary, row, "system"),
                           table_named_text(summary, row, "recording"),
                           table_named_number(summary, row, "wer"), all_errors / all_words,
                           (all_errors - errors) / (all_words - words)};
        if (outlier.wer > limit && outlier.without <= (1 - LEAST_SHARE_OF_WER) * outlier.with &&
            errors - words * outlier.without >= FEWEST_EXCESS_ERRORS)
            g_array_append_val(outliers, outlier);
    }
}

static int compare_effects(gconstpointer a, gconstpointer b)
{
    const Outlier *x = a, *y = b;
    return compare_numbers(&(double){x->without / x->with}, &(double){y->without / y->with});
}

GArray *outliers_find(const Table *summary)
{
    GArray *outliers = g_array_new(FALSE, FALSE, sizeof(Outlier));
    for (guint first = 0, end = 0; first < summary->row_count; first = end) {
        const char *system = table_named_text(summary, first, "system");
        while (end < summary->row_count &&
               g_str_equal(table_named_text(summary, end, "system"), system))
            end++;
        judge_system(summary, first, end, outliers);
    }
    g_array_sort(outliers, compare_effects);
    return outliers;
}
