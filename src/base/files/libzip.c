#include "base/files/libzip.h"

#include "base/optional.h"

#include <pthread.h>

static LibZip functions;
static GError *failure;

static void load(void)
{
#define LIBZIP_SYMBOL(name) {"zip_" #name, (void *)&functions.name},
    const OptionalSymbol symbols[] = {LIBZIP_FUNCTIONS(LIBZIP_SYMBOL)};
    optional_load(LIBZIP_SONAME, symbols, G_N_ELEMENTS(symbols), &failure);
}

const LibZip *libzip_load(GError **error)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (failure)
        g_propagate_error(error, g_error_copy(failure));
    return failure ? NULL : &functions;
}
