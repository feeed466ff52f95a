#include "base/optional.h"

#include <gmodule.h>

gboolean optional_load(const char *soname, const OptionalSymbol *symbols, gsize count,
                       GError **error)
{
    /* Its symbols stay visible, since libao's plug-ins look for them there. */
    GModule *library = g_module_open(soname, G_MODULE_BIND_LAZY);
    gboolean loaded = library != NULL;
    for (gsize i = 0; loaded && i < count; i++)
        loaded = g_module_symbol(library, symbols[i].name, symbols[i].pointer);
    return loaded || fail(error, _("cannot load %s: %s"), soname, g_module_error());
}
