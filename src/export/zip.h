/* Writes a ZIP archive, the container of xlsx, without dates. */
#pragma once

#include "export/writer.h"

typedef struct Zip Zip;

/* `out` must outlive it. NULL if libzip cannot be loaded. */
Zip *zip_new(const Sink *out, GError **error);
void zip_free(Zip *zip);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Zip, zip_free)

/* Ends the member before and starts one, whose content goes to zip_sink(). */
gboolean zip_begin_member(Zip *zip, const char *name, GError **error);
const Sink *zip_sink(const Zip *zip);
gboolean zip_finish(Zip *zip, GError **error);
