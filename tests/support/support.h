/* What the C tests share. */
#pragma once

#include <glib.h>

/* Starts GLib's test framework with a UTF-8 locale, the source tree's data and scratch folders of
 * each test's own. */
void test_start(int *argc, char ***argv);

/* A path in this test's scratch folder, whose parents exist. Freed when the test ends. */
const char *test_path(const char *name);
/* Writes `text` to test_path(name) and returns that path. */
const char *test_file(const char *name, const char *text);
/* Writes a file of the user's own language pack, for this test only, and returns its path. */
const char *test_pack_file(const char *lang, const char *name, const char *text);
/* A path below the top of the source tree. Freed when the test ends. */
const char *test_source_path(const char *name);
