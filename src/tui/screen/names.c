/* A name is made of parts, such as "whisper", "large", "v" and "3". The parts that most other names
 * have too say least, so they go first. */
#include "tui/screen/names.h"

#include "tui/screen/text.h"

#include <string.h>

enum { NARROWEST_CUT = 5, MOST_OTHERS = 100, MOST_PARTS = 24 };

static const char SEPARATORS[] = "-_./ ";

/* Each part begins with the separators before it. */
typedef struct {
    const char *starts[MOST_PARTS + 1];
    int count;
} NameParts;

static NameParts split_name(const char *name)
{
    NameParts parts = {{name}, 1};
    for (const char *at = name; *at && at[1] && parts.count < MOST_PARTS; at++)
        if (!strchr(SEPARATORS, *at) &&
            (strchr(SEPARATORS, at[1]) || !g_ascii_isdigit(*at) != !g_ascii_isdigit(at[1])))
            parts.starts[parts.count++] = at + 1;
    parts.starts[parts.count] = name + strlen(name);
    return parts;
}

static gboolean parts_match(const NameParts *a, int part, const NameParts *b, int other)
{
    if (other < 0 || other >= b->count)
        return FALSE;
    gsize length = a->starts[part + 1] - a->starts[part];
    return b->starts[other + 1] == b->starts[other] + length &&
           memcmp(a->starts[part], b->starts[other], length) == 0;
}

/* Parts are counted from either end, as one name may have more of them in its middle. */
static gboolean have_same_part(const NameParts *a, const NameParts *b, int part)
{
    return parts_match(a, part, b, part) || parts_match(a, part, b, part + b->count - a->count);
}

/* `dropped` has a bit for each part to leave out. */
static char *join_parts(const NameParts *parts, guint32 dropped)
{
    GString *text = g_string_new(NULL);
    for (int part = 0; part < parts->count; part++) {
        const char *start = parts->starts[part], *end = parts->starts[part + 1];
        gboolean follows_gap = part > 0 && dropped >> (part - 1) & 1;
        if (dropped >> part & 1) {
            g_string_append(text, follows_gap ? "" : "…");
        } else {
            start += follows_gap ? strspn(start, SEPARATORS) : 0;
            g_string_append_len(text, start, MAX(end - start, 0));
        }
    }
    return g_string_free(text, FALSE);
}

/* The part that most others share and that is not the last difference from any of them; or -1.
 * `differences` has, for each other name, a bit for each part in which it differs. */
static int find_spare_part(int part_count, guint32 dropped, const guint32 *differences, gsize count)
{
    int best = -1;
    gsize most = 0;
    for (int part = 0; part < part_count; part++) {
        gsize sharers = 0;
        gboolean is_needed = dropped >> part & 1;
        for (gsize i = 0; i < count; i++) {
            sharers += !(differences[i] >> part & 1);
            is_needed |= (differences[i] & ~dropped) == 1U << part;
        }
        if (!is_needed && sharers > most) {
            best = part;
            most = sharers;
        }
    }
    return best;
}

static char *drop_shared_parts(const char *name, NameSet others, int columns)
{
    NameParts parts = split_name(name);
    guint32 differences[MOST_OTHERS], dropped = 0;
    gsize count = 0;
    for (gsize i = 0; i < others.count && count < MOST_OTHERS; i++) {
        NameParts other = split_name(others.items[i]);
        differences[count] = 0;
        for (int part = 0; part < parts.count; part++)
            differences[count] |= (guint32)!have_same_part(&parts, &other, part) << part;
        count += differences[count] != 0;
    }
    char *text = g_strdup(name);
    for (int part; text_columns(text) > columns &&
                   (part = find_spare_part(parts.count, dropped, differences, count)) >= 0;) {
        dropped |= 1U << part;
        g_free(text);
        text = join_parts(&parts, dropped);
    }
    return text;
}

char *name_shorten(const char *name, NameSet others, int columns)
{
    g_autofree char *clean = text_clean(name, TEXT_WIDEST);
    if (text_columns(clean) <= columns || columns < NARROWEST_CUT)
        return g_steal_pointer(&clean);
    g_autofree char *text = drop_shared_parts(clean, others, columns);
    if (text_columns(text) <= columns)
        return g_steal_pointer(&text);
    /* The signs for gaps at the ends are worth less than a letter of the name. */
    const char *start = text + (g_str_has_prefix(text, "…") ? strlen("…") : 0);
    g_autofree char *bare =
        g_strndup(start, strlen(start) - (g_str_has_suffix(start, "…") ? strlen("…") : 0));
    if (text_columns(bare) <= columns)
        return g_steal_pointer(&bare);
    int head = (columns - 1) * 2 / 5;
    return g_strdup_printf("%.*s…%s", (int)text_fit(text, head), text,
                           text_fit_tail(text, columns - 1 - head));
}

void pen_name(Pen *pen, Style style, const char *name, NameSet others, int columns)
{
    g_autofree char *text = name_shorten(name, others, MIN(columns, pen_room(pen)));
    pen_field(pen, style, text, columns, FIELD_LEFT);
}
