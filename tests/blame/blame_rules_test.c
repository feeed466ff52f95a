#include "blame/blame.h"
#include "support/support.h"

#include <math.h>

enum { PATTERNS = 3 * 3 * 3 * 3 * 3 * 3 };

static gboolean has(guint causes, Cause cause)
{
    return (causes >> cause & 1) != 0;
}

/* The rules as published, with conditions numbered from 1. */
static void check_pattern(guint causes, const int *c)
{
    gboolean sound = c[1] >= 0 && c[2] >= 0;
    const gboolean a[] = {c[1] < 0, c[1] * c[2] < 0, c[3] * c[4] < 0, c[2] * c[5] < 0,
                          c[2] * c[6] < 0};
    const gboolean b[] = {c[1] < 0, c[1] >= 0 && c[2] < 0,
                          sound && c[4] >= 0 && c[5] >= 0 && c[6] >= 0 && c[3] < 0,
                          sound && c[5] < 0, sound && c[6] < 0};
    guint expected = 0;
    for (int rule = 0; rule < 5; rule++)
        expected |= a[rule] << (CAUSE_A_AME + rule) | b[rule] << (CAUSE_B_AME + rule);
    expected |= !(a[0] | a[1] | a[2] | a[3] | a[4]) << CAUSE_A_NONE;
    expected |= !(b[0] | b[1] | b[2] | b[3] | b[4]) << CAUSE_B_NONE;
    g_assert_cmphex(causes, ==, expected);
}

static void test_every_sign_pattern(void)
{
    static const double sizes[] = {1, 1e-200, 1e200};
    guint counts[CAUSE_COUNT] = {0};
    for (int pattern = 0; pattern < PATTERNS * 3; pattern++) {
        Margins margins = {.of = {[SCORING_ACOUSTIC] = NAN, [SCORING_TOTAL] = NAN}};
        int signs[7];
        for (int i = 1, rest = pattern; i <= 6; i++, rest /= 3) {
            signs[i] = rest % 3 - 1;
            margins.of[i - 1] = signs[i] * sizes[pattern / PATTERNS];
        }
        guint causes = blame_causes(&margins);
        check_pattern(causes, signs);
        for (Cause cause = 0; pattern < PATTERNS && cause < CAUSE_COUNT; cause++)
            counts[cause] += has(causes, cause);
    }
    g_assert_cmpuint(counts[CAUSE_A_AME], ==, PATTERNS / 3);
    g_assert_cmpuint(counts[CAUSE_A_ASE], ==, PATTERNS * 2 / 9);
    g_assert_cmpuint(counts[CAUSE_B_ASE], ==, 32);
}

static void test_two_scores(void)
{
    /* By the sign of the total margin, then of the acoustic one. */
    static const Cause expected[3][3] = {{CAUSE_ACOUSTIC, CAUSE_LANGUAGE, CAUSE_LANGUAGE},
                                         {CAUSE_ACOUSTIC, CAUSE_LANGUAGE, CAUSE_LANGUAGE},
                                         {CAUSE_SEARCH, CAUSE_SEARCH, CAUSE_SEARCH}};
    for (int total = 0; total < 3; total++) {
        for (int acoustic = 0; acoustic < 3; acoustic++) {
            Margins margins = {
                .of = {NAN, [SCORING_ACOUSTIC] = acoustic - 1, [SCORING_TOTAL] = total - 1}};
            g_assert_cmphex(blame_causes(&margins), ==, 1U << expected[total][acoustic]);
            margins.of[SCORING_ACOUSTIC] = NAN;
            g_assert_cmphex(blame_causes(&margins), ==, 1U << CAUSE_UNSCORED);
        }
    }
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/blame/every-sign-pattern", test_every_sign_pattern);
    g_test_add_func("/blame/two-scores", test_two_scores);
    return g_test_run();
}
