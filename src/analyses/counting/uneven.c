#include "analyses/counting/uneven.h"

#include "base/sorting.h"

enum { MAX_PHRASE_WORDS = 4 };

static void add_run(PhraseFinder *finder, const Spot *spot, guint group, GString *scratch)
{
    const Run *run = &spot->run;
    guint32 longer = MAX(run->ref_count, run->hyp_count);
    if (MIN(run->ref_count, run->hyp_count) != 1 || longer == 1 || longer > MAX_PHRASE_WORDS)
        return;
    const Alignment *alignment = spot->result->alignment;
    const Token *tokens[] = {alignment->ref + run->ref_first, alignment->hyp + run->hyp_first};
    guint side = run->hyp_count > 1;
    const char *text = spell_tokens(scratch, finder->request.dataset, tokens[side], longer);
    Uneven one = {tokens[!side]->word,
                  vocabulary_intern(finder->phrases, text, scratch->len),
                  tokens[side]->word,
                  side,
                  group,
                  .count = 1,
                  .plain = 1,
                  .use = NO_ID};
    for (guint32 i = 0; i < longer; i++)
        one.plain &= !token_is_talk(tokens[side][i]);
    array_push(&finder->found, one);
}

/* Brings equal ones together, by group, and adds them up. A filler that is dropped beside a
 * misheard word is not part of the confusion, so those that mostly hold one are left out. */
static void add_up_phrases(PhraseFinder *finder)
{
    guint count = finder->found.count;
    g_autofree Uneven *all = finder->found.items;
    g_autofree guint *order = number_rows(count);
    for (guint pass = 0; pass < 2; pass++) {
        guint64 *keys = g_new(guint64, count + 1);
        for (guint i = 0; i < count; i++) {
            const Uneven *one = &all[order[i]];
            keys[i] = pass ? one->group * 2 + one->side : (guint64)one->phrase << 32 | one->word;
        }
        sort_by_keys(&order, keys, count, FALSE);
    }
    memset(&finder->found, 0, sizeof finder->found);
    for (guint i = 0; i < count;) {
        Uneven sum = all[order[i++]];
        for (; i < count && memcmp(&sum, &all[order[i]], offsetof(Uneven, count)) == 0; i++) {
            sum.count++;
            sum.plain += all[order[i]].plain;
        }
        if (sum.plain * 2 > sum.count)
            array_push(&finder->found, sum);
    }
}

void find_phrases(void *context)
{
    PhraseFinder *finder = context;
    g_autoptr(GString) scratch = g_string_new(NULL);
    Scan scan = request_scan(&finder->request);
    while (scan_next_result(&scan)) {
        guint group = groups_find(finder->groups, &scan.spot);
        Counts counts = scan.spot.result->counts;
        for (spot_first_pair(&scan.spot); counts.sub && counts.del + counts.ins &&
                                          filter_next_run(finder->request.filter, &scan.spot);)
            add_run(finder, &scan.spot, group, scratch);
    }
    add_up_phrases(finder);
}
