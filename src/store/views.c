/* The views unpack the blobs in plain SQL, so they need no extension. Every column of a table is
 * named with its table, so that one that a user adds makes nothing ambiguous.
 *
 * packed_step has a row for each pair, and packed_pair decodes it. SQLite works out only the
 * columns that a query uses. It parses all of this whenever the file is opened, so length here
 * costs every command time. */
#include "store/views.h"

#include "store/packing.h"

// clang-format off

/* SQL has no way from a byte to a number, but it can find one in a blob of all 256, or look up the
 * digits of hex(). `at` counts from 1, and the numbers are little-endian. */
#define BYTE(at) "(instr(bytes,substr(x," #at ",1))-1)"
#define DIGIT(hex, at) "instr('123456789ABCDEF',substr(" hex "," #at ",1))"
#define UINT16(a, b, c, d) \
    "(16*" DIGIT("x", a) "+" DIGIT("x", b) "+4096*" DIGIT("x", c) "+256*" DIGIT("x", d) ")"
/* Works `value` out once, however often `body` uses it as x. */
#define WITH_X(value, body) "(SELECT " body " FROM (SELECT " value " AS x))"
/* Of four bytes or of their digits. NULL where there are none. */
#define BLOB_NUMBER(blob) \
    WITH_X(blob, BYTE(1) "+256*" BYTE(2) "+CASE substr(x,3) WHEN x'0000' THEN 0 WHEN x'' THEN NULL" \
                 " ELSE 65536*" BYTE(3) "+16777216*" BYTE(4) " END")
#define HEX_NUMBER(hex) \
    WITH_X(hex, UINT16(1, 2, 3, 4) "+CASE substr(x,5,4) WHEN '0000' THEN 0 WHEN '' THEN NULL" \
                " ELSE 65536*" UINT16(5, 6, 7, 8) " END")

/* SQLite copies a whole blob to take out one byte, so reading pairs straight from the blobs takes
 * time in the square of their length. It is still the quickest way for a short result. */
#define IS_SHORT "p.correct + p.sub + p.del + p.ins <= 256"
#define ONE_FOR_EACH(count, text) "replace(hex(zeroblob(" count ")), '00', " text " || ',')"
#define AS_ARRAY(list) "'[' || rtrim(" list ", ',') || ']'"
/* The words of one side before the pair: all but those that it lacks. */
#define BEFORE(count, lacking) \
    "iif(p." count ",length(replace(substr(p.ops,1,step.key),'" lacking "','')),step.key)"

/* A pair of a long result is one string. After its position come its operation; the hypothesis
 * token; the reference word's time; the times of the hypothesis word before and of its own; the five
 * reference tokens before, its own and five more; its piece; and the number of the hypothesis's
 * spelling where a forgiven stretch begins. Absent ones are blank. */
#define PAIR_FORMAT "'%10d%s%-16s%-24s%-48s%-176s'"
#define NO_TOKEN "ffffffff00000000"
/* Some bytes of a short result's blob as digits, or else those of the long one's pair at `at`. */
#define DIGITS(blob, from, count, at) \
    "iif(is_short, hex(substr(" blob ", " from ", " #count ")), rtrim(substr(pair, " at ", 2*" #count ")))"
/* The same for four bytes as a number. */
#define NUMBER(blob, from, at) \
    "iif(is_short, " BLOB_NUMBER("substr(" blob ", " from ", 4)") ", " \
    HEX_NUMBER("rtrim(substr(pair, " at ", 8))") ")"
#define WORD(number) "(SELECT w.text FROM word AS w WHERE w.id = (p.corpus_id << 32) + " number ")"
#define REF_WORD(offset) WORD(NUMBER("ref_tokens", "8*(r+" offset ")+1", "180+16*(" offset ")"))
#define CONTEXT(first) \
    "(SELECT group_concat(" REF_WORD("c.at") ", ' ') FROM (SELECT " first " + column1 AS at" \
    " FROM (VALUES (0), (1), (2), (3), (4))) AS c" \
    " WHERE NOT is_short OR r + c.at BETWEEN 0 AND ref_words - 1)"
#define TIME_FIELD(blob, from, at) "nullif(" NUMBER(blob, from, at) ", 0xFFFFFFFF)"
#define SPELLING \
    "iif(is_short, (SELECT hex(substr(stretches, 16 * max(s.key) + 13, 4))" \
    " FROM json_each(" AS_ARRAY(ONE_FOR_EACH("length(stretches) / 16", "0")) ") AS s" \
    " WHERE hex(substr(stretches, 16 * s.key + 1, 4)) = printf('%02X000000', position - 1))," \
    " substr(pair, 286))"

/* The words in the first half of a span's operations: all but those that this side lacks. */
#define HALF "length(ops) / 2"
#define FIRST_WORDS(lacking) "length(replace(substr(ops, 1, " HALF "), '" lacking "', ''))"

/* Halves a long result again and again, down to single pairs. A span's reference tokens begin five
 * words early and end five late, and its hypothesis times begin one early. */
#define IS_WANTED "(NOT only_errors.value OR ltrim(ops, 'C') != '')"
#define SPANS \
    "span(first, ops, ref, hyp, ref_time, hyp_time) AS (" \
    " SELECT 0, CAST(p.ops AS TEXT)," \
    "  CAST(x'" NO_TOKEN NO_TOKEN NO_TOKEN NO_TOKEN NO_TOKEN "' || p.ref_tokens AS BLOB)," \
    "  p.hyp_tokens, p.ref_times, CAST(substr(p.hyp_times, 1, 12) || p.hyp_times AS BLOB)" \
    " UNION ALL SELECT first, substr(ops, 1, " HALF ")," \
    "  substr(ref, 1, 8 * " FIRST_WORDS("I") " + 80), substr(hyp, 1, 8 * " FIRST_WORDS("D") ")," \
    "  substr(ref_time, 1, 12 * " FIRST_WORDS("I") ")," \
    "  substr(hyp_time, 1, 12 * " FIRST_WORDS("D") " + 12)" \
    "  FROM span WHERE length(ops) > 1 AND " IS_WANTED \
    " UNION ALL SELECT first + " HALF ", substr(ops, " HALF " + 1)," \
    "  substr(ref, 8 * " FIRST_WORDS("I") " + 1), substr(hyp, 8 * " FIRST_WORDS("D") " + 1)," \
    "  substr(ref_time, 12 * " FIRST_WORDS("I") " + 1)," \
    "  substr(hyp_time, 12 * " FIRST_WORDS("D") " + 1)" \
    "  FROM span WHERE length(ops) > 1 AND " IS_WANTED ")"
#define STRETCHES \
    "stretch(number, record) AS (SELECT 0, '' UNION ALL" \
    " SELECT number + 1, hex(substr(p.forgiven, 16 * number + 1, 16)) FROM stretch" \
    " WHERE number < length(p.forgiven) / 16)"

/* Reads Alignment.joined, which stands first in the extras, a byte at a time. Its numbers are the
 * list's size in bytes, its length, and then twice the step to each pair; see store/extras.c. */
#define SO_FAR "(total + ((byte & 127) << shift))"
#define JOINED \
    "joined(rest, byte, number, shift, total, last) AS NOT MATERIALIZED (" \
    " SELECT p.extras, 0, -1, 0, 0, 0 WHERE substr(p.extras, 1, 1) = x'01' UNION ALL" \
    " SELECT iif(number = 1 AND byte < 128, substr(rest, 2, " SO_FAR " - 1), substr(rest, 2))," \
    "  16 * " DIGIT("hex(substr(rest, 1, 1))", 1) " + " DIGIT("hex(substr(rest, 1, 1))", 2) "," \
    "  number + (byte < 128), iif(byte < 128, 0, shift + 7)," \
    "  iif(byte < 128 AND number < 3, 0, " SO_FAR ")," \
    "  iif(byte < 128 AND number > 2, " SO_FAR ", last)" \
    " FROM joined WHERE length(rest) > 0)"
#define FROM_JOINED_PAIRS " FROM joined WHERE number > 2 AND byte < 128"

/* For each pair of a short result, how many up to it are joined to the one before. */
#define SHORT_PAIRS \
    AS_ARRAY("iif(substr(p.extras, 1, 1) = x'01', (SELECT group_concat(" \
             ONE_FOR_EACH("(" SO_FAR " - last) / 2", "(number - 3)") ", '') || " \
             ONE_FOR_EACH("length(p.ops) - max(" SO_FAR ") / 2", "count(*)") FROM_JOINED_PAIRS "), " \
             ONE_FOR_EACH("length(p.ops)", "0") ")")

/* Sorts the pairs of a long result together with the stretches and the joined pairs. Of several
 * stretches that begin at one pair, only the last has reference words. */
#define LONG_PAIRS \
    "(SELECT json_group_array(pair) FROM (" \
    " SELECT max(pair) || printf('%10d', first + 1 - sum(sum(joins)) OVER (ORDER BY first))" \
    "  || substr(max(spelling), 11) AS pair FROM (" \
    "  SELECT first, printf(" PAIR_FORMAT ", first + 1, ops, hex(hyp), hex(ref_time)," \
    "   hex(hyp_time), hex(ref)) AS pair, '' AS spelling, 0 AS joins" \
    "   FROM span WHERE length(ops) = 1 AND " IS_WANTED \
    "  UNION ALL SELECT " HEX_NUMBER("record") ", NULL," \
    "   printf('%10d%s', number, substr(record, 25)), 0 FROM stretch" \
    "   WHERE number > 0 AND NOT only_errors.value" \
    "  UNION ALL SELECT " SO_FAR " / 2, NULL, '', 1" FROM_JOINED_PAIRS ")" \
    " GROUP BY first) WHERE pair NOT NULL)"

#define PAIR_COLUMNS \
    "corpus, system, recording, utterance, speaker, op, ref, hyp, ref_pos, ref_category," \
    " ref_phenomenon, hyp_pos, hyp_category, hyp_phenomenon, lang, kind, utterance_number, position,"
#define LATER_PAIR_COLUMNS \
    " forgiven, overlap, confidence, iif(forgiven = 'yes', spelling, hyp) AS hyp_written, piece"

static const struct {
    const char *name;
    const char *query;
} views[] = {
    {"summary",
     "SELECT c.name AS corpus, c.lang, s.name AS system, s.kind, s.utterances, s.missing,"
     " s.correct + s.sub + s.del AS ref_words, s.correct + s.sub + s.ins AS hyp_words, s.correct,"
     " s.sub, s.del, s.ins, 1.0 * (s.sub + s.del + s.ins) / (s.correct + s.sub + s.del) AS wer"
     " FROM corpus AS c JOIN system AS s ON s.corpus = c.id"},

    /* The rows differ anyway. DISTINCT keeps SQLite from merging this view into a query, so that for
     * a join it lists the names once and indexes them. A condition on them still limits the work. */
    {"packed_names",
     "SELECT DISTINCT c.id AS corpus_id, r.id AS result_id, c.name AS corpus, c.lang,"
     " s.name AS system, s.kind, u.recording, u.name AS utterance, u.speaker,"
     " (u.id & 0xFFFFFFFF) + 1 AS utterance_number, instr(c.settings, '\"rules\":') AS has_pieces"
     " FROM corpus AS c CROSS JOIN system AS s ON s.corpus = c.id"
     " CROSS JOIN result AS r ON r.id BETWEEN s.id << 32 AND (s.id << 32) + 0xFFFFFFFF"
     " CROSS JOIN utterance AS u ON u.id = (c.id << 32) + (r.id & 0xFFFFFFFF)"},

    {"packed_result",
     "SELECT n.*, u.start, u.end,"
     " u.text AS ref_text, r.text AS hyp_text, r.correct, r.sub, r.del, r.ins, r.flags,"
     " r.decode_time, u.attributes AS utterance_attributes, r.attributes AS result_attributes,"
     " r.ops, coalesce(r.ref_tokens, u.tokens) AS ref_tokens, r.tokens AS hyp_tokens, r.forgiven,"
     " iif(r.ref_tokens IS NULL, u.times, NULL) AS ref_times, r.times AS hyp_times,"
     " r.packed_extras AS extras"
     " FROM packed_names AS n CROSS JOIN result AS r ON r.id = n.result_id"
     " CROSS JOIN utterance AS u ON u.id = (n.corpus_id << 32) + (n.result_id & 0xFFFFFFFF)"},

    {"utterances",
     "SELECT corpus, system, recording, utterance, speaker, ref_text AS ref, hyp_text AS hyp,"
     " correct + sub + del AS ref_words, correct, sub, del, ins,"
     " 1.0 * (sub + del + ins) / (correct + sub + del) AS wer, decode_time,"
     " rtrim({flags}, ',') AS flags, lang, kind, utterance_number, start, end, json_patch("
     "  coalesce((SELECT a.text FROM attribute_set AS a"
     "            WHERE a.id = (p.corpus_id << 32) + p.utterance_attributes), '{}'),"
     "  coalesce((SELECT a.text FROM attribute_set AS a"
     "            WHERE a.id = (p.corpus_id << 32) + p.result_attributes), '{}')) AS attributes"
     " FROM packed_result AS p"},

    /* The pairs come from a subquery so that a condition on the result still limits the work. They
     * are here twice: a query chooses by `only_errors`, which spares a long result's correct spans. */
    {"packed_step",
     "SELECT p.corpus_id, p.corpus, p.lang, p.system, p.kind, p.recording, p.utterance, p.speaker,"
     " p.has_pieces, p.utterance_number, p.start, p.ref_tokens, p.hyp_tokens, p.ref_times,"
     " p.hyp_times, p.forgiven AS stretches, p.correct + p.sub + p.del AS ref_words,"
     " only_errors.value AS only_errors, " IS_SHORT " AS is_short, step.value AS pair,"
     BEFORE("ins", "I") " AS r, " BEFORE("del", "D") " AS h, x'{bytes}' AS bytes,"
     " iif(" IS_SHORT ", step.key + 1, CAST(substr(step.value, 1, 10) AS INTEGER)) AS position,"
     " iif(" IS_SHORT ", CAST(substr(p.ops, step.key + 1, 1) AS TEXT), substr(step.value, 11, 1)) AS op"
     " FROM packed_result AS p CROSS JOIN json_each(iif(p.sub + p.del + p.ins, '[0,1]', '[0]'))"
     " AS only_errors CROSS JOIN json_each((WITH RECURSIVE " SPANS ", " STRETCHES ", " JOINED
     "  SELECT iif(" IS_SHORT ", " SHORT_PAIRS ", " LONG_PAIRS "))) AS step"},

    /* An inserted word is in overlap if the reference word before it is, or else the one after. */
    {"packed_pair",
     "SELECT only_errors, corpus, system, recording, utterance, speaker, op, lang, kind,"
     " utterance_number, position, iif(op != 'I', " REF_WORD("0") ", NULL) AS ref,"
     " iif(op != 'D', " WORD(NUMBER("hyp_tokens", "8*h+1", "12")) ", NULL) AS hyp,"
     " a.pos AS ref_pos, a.category AS ref_category, a.phenomenon AS ref_phenomenon,"
     " b.pos AS hyp_pos, b.category AS hyp_category, b.phenomenon AS hyp_phenomenon,"
     " iif(op = 'C', b.forgiven, 'no') AS forgiven, coalesce(a.overlap,"
     "  (SELECT l.overlap FROM packed_label AS l WHERE l.digits = "
     DIGITS("ref_tokens", "max(8*r-3,5)", 2, "iif(substr(pair,164,8)='FFFFFFFF',188,172)") "),"
     "  b.overlap) AS overlap,"
     " iif(op != 'D' AND hyp_times NOT NULL, " TIME_FIELD("hyp_times", "12*h+9", "92") " / 1e6, NULL)"
     " AS confidence, nullif(" WORD(HEX_NUMBER(SPELLING)) ", '') AS spelling,"
     " iif(has_pieces, iif(is_short, position - pair, CAST(substr(pair, 276, 10) AS INTEGER)), NULL)"
     " AS piece, " CONTEXT("-5") " AS \"left\", " CONTEXT("(op != 'I')") " AS \"right\", coalesce("
     "  iif(op != 'I' AND ref_times NOT NULL, " TIME_FIELD("ref_times", "12*r+1", "28") " / 1e3, NULL),"
     "  iif(hyp_times NOT NULL, "
     TIME_FIELD("hyp_times", "12*max(h-(op='D'),0)+1", "iif(op='D',52,76)") " / 1e3, NULL), start)"
     " AS time FROM packed_step AS p"
     " LEFT JOIN packed_label AS a ON a.digits = iif(op != 'I', " DIGITS("ref_tokens", "8*r+5", 2, "188") ", NULL)"
     " LEFT JOIN packed_label AS b ON b.digits = iif(op != 'D', " DIGITS("hyp_tokens", "8*h+5", 2, "20") ", NULL)"},

    {"alignment",
     "SELECT " PAIR_COLUMNS LATER_PAIR_COLUMNS " FROM packed_pair WHERE NOT only_errors"},
    {"errors",
     "SELECT " PAIR_COLUMNS " \"left\", \"right\", time," LATER_PAIR_COLUMNS
     " FROM packed_pair WHERE only_errors AND op != 'C'"},
};

// clang-format on

static void list_bytes(GString *sql)
{
    g_autoptr(GString) digits = g_string_new(NULL);
    for (guint byte = 0; byte <= G_MAXUINT8; byte++)
        g_string_append_printf(digits, "%02x", byte);
    g_string_replace(sql, "{bytes}", digits->str, 0);
}

static void name_flags(GString *sql)
{
    g_autoptr(GString) flags = g_string_new("''");
    for (guint bit = 0; result_flag_names[bit]; bit++)
        g_string_append_printf(flags, " || iif(flags & %u, '%s,', '')", 1U << bit,
                               result_flag_names[bit]);
    g_string_replace(sql, "{flags}", flags->str, 0);
}

static gboolean add_label(const Database *database, sqlite3_stmt *insert, guint number,
                          GError **error)
{
    guint flags = number % 4, pos = number / 4 % POS_COUNT, kind = number / 4 / POS_COUNT;
    Token token = {.traits = flags * TOKEN_OVERLAP};
    token_set_labels(&token, pos, kind % CATEGORY_COUNT, kind / CATEGORY_COUNT);
    guint16 stored = GUINT16_TO_LE(pack_labels(token));

    sqlite3_bind_blob(insert, 1, &stored, sizeof stored, SQLITE_STATIC);
    bind_text(insert, 2, pos_names[pos]);
    bind_text(insert, 3, category_names[token_category(token)]);
    bind_text(insert, 4, phenomenon_names[token_phenomenon(token)]);
    bind_text(insert, 5, token.traits & TOKEN_OVERLAP ? "yes" : "no");
    bind_text(insert, 6, token.traits & TOKEN_FORGIVEN ? "yes" : "no");
    return database_finish(database, insert, error);
}

/* The names of all labels that a token can have, by their digits. Labels are only ever added. */
static gboolean refresh_labels(const Database *database, GError **error)
{
    enum { LABEL_COUNT = 4 * POS_COUNT * CATEGORY_COUNT * PHENOMENON_COUNT };
    gint64 count;
    if (!database_run(database,
                      "CREATE TABLE IF NOT EXISTS packed_label (digits TEXT PRIMARY KEY, pos,"
                      " category, phenomenon, overlap, forgiven) WITHOUT ROWID",
                      0, error) ||
        !database_find(database, "SELECT count(*) FROM packed_label", 0, NULL, &count, error))
        return FALSE;
    g_autoptr(sqlite3_stmt) insert = database_prepare(
        database,
        "INSERT OR IGNORE INTO packed_label"
        " VALUES (hex(?1), nullif(?2, ''), nullif(?3, ''), nullif(?4, ''), ?5, ?6)",
        0, error);
    gboolean done = insert != NULL;
    for (guint number = 0; done && count < LABEL_COUNT && number < LABEL_COUNT; number++)
        done = add_label(database, insert, number, error);
    return done;
}

gboolean views_refresh(const Database *database, GError **error)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        g_autofree char *drop = g_strconcat("DROP VIEW IF EXISTS ", views[i].name, NULL);
        gint64 is_there;
        g_string_printf(sql, "CREATE VIEW %s AS %s", views[i].name, views[i].query);
        list_bytes(sql);
        name_flags(sql);
        if (!database_find(database, "SELECT 1 FROM sqlite_schema WHERE sql = ?2", 0, sql->str,
                           &is_there, error) ||
            !(is_there ||
              database_run_all(database, (const char *[]){drop, sql->str, NULL}, error)))
            return FALSE;
    }
    return refresh_labels(database, error);
}
