#include "read/html_entity.h"

enum { LONGEST_REFERENCE = 10 };

/* HTML names an accented letter after its parts, as in "eacute". */
static gboolean read_accented(Span name, gunichar *code)
{
    static const gunichar accents[] = {0x300, 0x301, 0x302, 0x303, 0x308, 0x30A, 0x30C, 0x327};
    int accent = name.length
                     ? span_rank(span_after(name, 1), "grave acute circ tilde uml ring caron cedil")
                     : -1;
    return accent >= 0 && g_unichar_compose((guchar)name.text[0], accents[accent], code);
}

static gboolean read_named(Span name, gunichar *code)
{
    static const char *const characters[] = {"&", "<", ">", "\"", "'", " ", "",  "",  "",  "‘",
                                             "’", "“", "”", "«",  "»", "…", "–", "—", "¿", "¡",
                                             "€", "£", "ß", "æ",  "œ", "ø", "°", "×", "÷", "±",
                                             "−", "§", "²", "³",  "½", "¢", "¥", "©"};
    int known =
        span_rank(name, "amp lt gt quot apos nbsp lrm rlm shy lsquo rsquo ldquo rdquo laquo raquo "
                        "hellip ndash mdash iquest iexcl euro pound szlig aelig oelig oslash "
                        "deg times divide plusmn minus sect sup2 sup3 frac12 cent yen copy");
    if (known < 0)
        return read_accented(name, code);
    *code = g_utf8_get_char(characters[known]);
    if (g_ascii_isupper(*name.text))
        *code = g_unichar_toupper(*code);
    return TRUE;
}

/* `name` is followed by a semicolon, which ends the number. */
static gboolean read_numbered(Span name, gunichar *code)
{
    gboolean hexadecimal = g_ascii_tolower(name.text[1]) == 'x';
    char *end;
    guint64 number = g_ascii_strtoull(name.text + 1 + hexadecimal, &end, hexadecimal ? 16 : 10);
    *code = number < ' ' ? ' ' : (gunichar)number;
    return end == span_end(name) && number > 0 && number <= G_MAXUINT32 &&
           g_unichar_validate(*code);
}

gsize html_entity_read(Span text, gunichar *code)
{
    const char *close = memchr(text.text, ';', MIN(text.length, LONGEST_REFERENCE));
    if (!close || *text.text != '&')
        return 0;
    Span name = span_between(text.text + 1, close);
    gboolean known = span_starts(name, "#") ? read_numbered(name, code) : read_named(name, code);
    return known ? name.length + 2 : 0;
}
