#include "lang/han_splitter.h"

#include "base/array.h"

#include <unicode/ubrk.h>
#include <unicode/ustring.h>

struct HanSplitter {
    UBreakIterator *breaks;
    ARRAY_OF(UChar) run;
    gint32 split_to; /* 0 while the run is being added */
};

static void check(UErrorCode status)
{
    /* As for any allocation: it fails only without memory or with a broken ICU. */
    if (U_FAILURE(status))
        g_error("ICU cannot split words: %s", u_errorName(status));
}

HanSplitter *han_splitter_new(void)
{
    HanSplitter *splitter = g_new0(HanSplitter, 1);
    UErrorCode status = U_ZERO_ERROR;
    splitter->breaks = ubrk_open(UBRK_WORD, "zh", NULL, 0, &status);
    check(status);
    return splitter;
}

void han_splitter_free(HanSplitter *splitter)
{
    ubrk_close(splitter->breaks);
    array_free(&splitter->run);
    g_free(splitter);
}

void han_splitter_add(HanSplitter *splitter, gunichar character)
{
    if (splitter->split_to)
        splitter->run.count = splitter->split_to = 0;
    array_reserve(&splitter->run, U16_MAX_LENGTH);
    U16_APPEND_UNSAFE(splitter->run.items, splitter->run.count, character);
}

gsize han_splitter_next(HanSplitter *splitter)
{
    gint32 from = splitter->split_to;
    if (!from) {
        UErrorCode status = U_ZERO_ERROR;
        ubrk_setText(splitter->breaks, splitter->run.items, (gint32)splitter->run.count, &status);
        check(status);
    }
    splitter->split_to = ubrk_next(splitter->breaks);
    return u_countChar32(splitter->run.items + from, splitter->split_to - from);
}
