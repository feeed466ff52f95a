#include "text/word_classes.h"

#include "base/pack.h"

#include <string.h>

gboolean word_classes_open(const char *lang, WordClassFile **dictionary, GError **error)
{
    g_autofree char *path = pack_find_file(lang, "text/dictionary.txt");
    *dictionary = path ? g_mapped_file_new(path, FALSE, error) : NULL;
    return !path || *dictionary;
}

static WordClasses read_classes(const char *at, const char *end)
{
    static const char letters[] = {'f', 'n', 'v', 'a', 'p', 'm', 'i', 'x'};
    WordClasses classes = 0;
    for (gsize bit = 0; bit < sizeof letters; bit++)
        classes |= memchr(at, letters[bit], end - at) ? 1U << bit : 0;
    return classes;
}

WordClasses word_classes_find(WordClassFile *dictionary, const char *word, gsize length)
{
    const char *low = dictionary ? g_mapped_file_get_contents(dictionary) : NULL;
    if (!low)
        return 0;
    for (const char *high = low + g_mapped_file_get_length(dictionary); low < high;) {
        const char *line = low + (high - low) / 2;
        while (line > low && line[-1] != '\n')
            line--;
        const char *end = line;
        while (end < high && *end != '\n')
            end++;
        const char *tab = memchr(line, '\t', end - line);
        gsize listed = (tab ? tab : end) - line;
        int order = memcmp(word, line, MIN(length, listed));
        if (order == 0 && length == listed)
            return read_classes(line + listed, end);
        if (order < 0 || (order == 0 && length < listed))
            high = line;
        else
            low = end + (end < high);
    }
    return 0;
}
