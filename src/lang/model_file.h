/* The container of every trained model. It is mapped, not read, so that it loads at once.
 *
 * Layout, in the byte order of the machine that wrote it:
 *    0  "MISHEARD"
 *    8  CRC-32 of all bytes from offset 12 on
 *   12  0x01020304, which shows the byte order
 *   16  the kind, padded with NULs to 16 bytes
 *   32  the version of that kind's layout, 32 bits
 *   36  the number of sections, 32 bits
 *   40  each section's size in bytes, 64 bits
 * The sections follow in order, each at the next multiple of 64 bytes. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *kind; /* at most 15 bytes, such as "tagger" */
    guint32 version;
    guint32 section_count;
} ModelFormat;

typedef struct {
    const void *bytes;
    gsize size;
} ModelSection;

/* Writes the format's number of `sections`. The file appears whole or not at all. */
gboolean model_file_write(const char *path, const ModelFormat *format, const ModelSection *sections,
                          GError **error);

/* Whether the file starts like a model file of this kind, whatever its version or state. */
gboolean model_file_has_kind(const char *path, const char *kind);

/* Read-only, so threads share it. */
typedef struct ModelFile ModelFile;

/* Refuses a file that is foreign, of another kind or version, truncated or altered. A checksum can
 * be forged, so the caller still checks every size and index that it takes from a section. */
ModelFile *model_file_open(const char *path, const ModelFormat *format, GError **error);
void model_file_free(ModelFile *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ModelFile, model_file_free)

/* Aligned to 64 bytes and valid as long as the file. */
ModelSection model_file_section(const ModelFile *file, guint index);
guint32 model_file_checksum(const ModelFile *file);
/* Sets the error for sections that make no sense, and returns FALSE. */
gboolean model_file_damaged(const ModelFile *file, GError **error);
