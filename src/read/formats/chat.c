/* TalkBank's CHAT: @headers, *SPEAKER: lines, and %tiers that comment on those. */
#include "read/formats.h"
#include "read/formats/chat_words.h"
#include "read/formats/tiers.h"

typedef struct {
    Reader *reader;
    GHashTable *details; /* a speaker's name → the SegmentDetail with their attributes */
    gboolean left_out;   /* by --tier */
} Chat;

static gboolean fits_chat(Span text)
{
    return span_among(span_take_word(&text), "@UTF8 @Begin @Font: @Languages: @Participants:");
}

/* @ID: language|corpus|code|age|sex|group|ethnicity and status|role|education| */
static void read_id(const Chat *chat, Span fields)
{
    static const char *const keys[] = {"age", "sex", "group", "ses", "role", "education"};
    const char *pairs[2 * G_N_ELEMENTS(keys) + 1] = {0};
    Arena *memory = &chat->reader->transcript->memory;
    Segment holder = {0};
    gsize count = 0;

    span_take_until(&fields, '|');
    span_take_until(&fields, '|');
    const char *speaker = reader_name(chat->reader, span_trim(span_take_until(&fields, '|')));
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++) {
        const char *value = reader_name(chat->reader, span_trim(span_take_until(&fields, '|')));
        if (value) {
            pairs[count++] = keys[i];
            pairs[count++] = value;
        }
    }
    segment_edit_detail(&holder, memory)->attributes = arena_copy(memory, pairs, sizeof pairs);
    g_hash_table_insert(chat->details, (gpointer)speaker, (gpointer)holder.detail);
}

static gboolean read_entry(Chat *chat, Span entry, guint line, GError **error)
{
    Reader *reader = chat->reader;
    gboolean labelled = span_has(entry, ':');
    Span label = span_trim(span_take_until(&entry, ':'));
    if (span_among(label, "@Languages")) {
        Span first = span_take_until(&entry, ',');
        reader_set_language(reader, span_take_word(&first));
    } else if (span_among(label, "@ID")) {
        read_id(chat, entry);
    } else if (span_starts(label, "*") && labelled && !span_has(label, '\t')) {
        Segment segment = reader_segment(reader, line);
        segment.speaker = reader_name(reader, span_after(label, 1));
        segment.detail = g_hash_table_lookup(chat->details, segment.speaker);
        if (reader->request.options->tiers &&
            !tier_is_named(reader->request.options, segment.speaker))
            chat->left_out = TRUE;
        else
            chat_add_utterance(reader, entry, segment);
    } else if (!span_starts(label, "@") && !span_starts(label, "%")) {
        return fail_at(error, reader->path, line,
                       _("a CHAT line must begin with @, %%, a speaker as in “*CHI:”, or a tab if "
                         "it continues the line before"));
    }
    return TRUE;
}

static gboolean continues(Span line)
{
    Span text = span_trim(line);
    return !text.length || line.text[0] == '\t' ||
           (line.text[0] == ' ' && !strchr("*@%", text.text[0]));
}

static gboolean read_chat(Reader *reader, GError **error)
{
    g_autoptr(GHashTable) details = g_hash_table_new(NULL, NULL);
    Chat chat = {reader, details, FALSE};
    Lines lines = {reader->text, 0};

    for (Span entry, line; !reader->overflowed && lines_next_filled(&lines, &entry);) {
        guint number = lines.number;
        for (Lines ahead = lines; lines_next(&ahead, &line) && continues(line); lines = ahead)
            entry = span_between(entry.text, span_end(line));
        if (!read_entry(&chat, entry, number, error))
            return FALSE;
    }
    return reader->transcript->segments.count || !chat.left_out ||
           fail_at(error, reader->path, 0,
                   _("--tier names none of its speakers; “misheard show” lists them"));
}

const Format chat_format = {
    .name = "chat", .extensions = "cha", .fits = fits_chat, .signed_text = TRUE, .read = read_chat};
