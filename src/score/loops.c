#include "score/loops.h"

gboolean loop_find_next(const WordId *words, gsize count, Loop *loop)
{
    gsize longest = MIN(LOOP_LONGEST_PHRASE, count / LOOP_FEWEST_SAYINGS);
    gsize at = loop->first + loop->count;

    for (gsize length = MAX(loop->phrase_length, 1); length <= longest; length++, at = 0) {
        for (at = MAX(at, length); at < count; at++) {
            gsize first = at;
            while (at < count && words[at] == words[at - length])
                at++;
            if (at - first >= length * (LOOP_FEWEST_SAYINGS - 1)) {
                *loop = (Loop){length, first, at - first};
                return TRUE;
            }
        }
    }
    return FALSE;
}
