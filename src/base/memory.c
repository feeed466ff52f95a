#include "base/memory.h"

#include <sys/mman.h>
#include <unistd.h>

enum { HUGE_PAGE = 1 << 21 };

void *memory_resize(void *block, gsize count, gsize item_size)
{
    char *resized = g_realloc_n(block, count, item_size);
#ifdef MADV_HUGEPAGE
    if (count * item_size >= HUGE_PAGE) {
        gsize into_page = (guintptr)resized % sysconf(_SC_PAGESIZE);
        madvise(resized - into_page, into_page + count * item_size, MADV_HUGEPAGE);
    }
#endif
    return resized;
}
