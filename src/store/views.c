/* The views unpack the blobs in plain SQL, so they need no extension. Every column of a table is
 * named with its table, so that one that a user adds makes nothing ambiguous. */
#include "store/views.h"

#include "corpus/dataset.h"

// clang-format off

/* SQL has no way from a byte to a number, but it can look up the digits of hex(). `at` counts
 * digits from 1, and the numbers are little-endian. */
#define DIGIT(hex, at) "instr('123456789ABCDEF',substr(" hex "," at ",1))"
#define BYTE(hex, at) "(16*" DIGIT(hex, at) "+" DIGIT(hex, at "+1") ")"
#define UINT32(hex, at) \
    "(" BYTE(hex, at) "+256*" BYTE(hex, at "+2") "+65536*" BYTE(hex, at "+4") \
    "+16777216*" BYTE(hex, at "+6") ")"

/* A pair is one string, in which these are the places of its fields. After its position come its
 * operation; the hypothesis token; the reference word's time; the times of the hypothesis word
 * before and of its own; the five reference tokens before, its own and five more; its piece; and
 * the number of the hypothesis's spelling where a forgiven stretch begins. Absent ones are blank. */
#define PAIR_FORMAT "'%10d%s%-16s%-24s%-48s%-176s'"
#define AT_OP "11"
#define AT_HYP "12"
#define AT_REF_TIME "28"
#define AT_EARLIER_TIME "52"
#define AT_HYP_TIME "76"
#define AT_CONTEXT "100"
#define AT_EARLIER_REF "164"
#define AT_REF "180"
#define AT_PIECE "276"
#define AT_SPELLING "286"

#define NO_TOKEN "ffffffff00000000"
#define WORD(at) "(SELECT w.text FROM word AS w WHERE w.id = (p.corpus_id << 32) + " UINT32("p.pair", at) ")"
#define HAS_TOKEN(at) "substr(pair," at ",8) NOT IN ('FFFFFFFF','        ')"
/* A field of a word's times, and the parts of a token's labels; see store/packing.h. */
#define TIME_FIELD(at) "iif(" HAS_TOKEN(at) "," UINT32("pair", at) ",NULL)"
#define TAG_BYTE(at) BYTE("pair", at "+8")
#define TRAIT_BYTE(at) BYTE("pair", at "+10")
#define POS(at) TAG_BYTE(at) " & 31"
#define CATEGORY(at) "(" TRAIT_BYTE(at) " & 3) + (" TAG_BYTE(at) " >> 3 & 4)"
#define PHENOMENON(at) "(" TRAIT_BYTE(at) " >> 2 & 7) + (" TAG_BYTE(at) " >> 3 & 8)"
#define IN_OVERLAP(at) DIGIT("pair", at "+10") " & 2"
#define IS_FORGIVEN "op = 'C' AND " DIGIT("pair", AT_HYP "+10") " & 4"
#define CONTEXT(first) \
    "(SELECT group_concat(" WORD("c.at") ", ' ') FROM (SELECT " first " + 16 * column1 AS at" \
    " FROM (VALUES (0), (1), (2), (3), (4))) AS c WHERE " HAS_TOKEN("at") ")"

/* The words in the first half of a span's operations: all but those that this side lacks. */
#define HALF "length(ops) / 2"
#define FIRST_WORDS(lacking) "length(replace(substr(ops, 1, " HALF "), '" lacking "', ''))"

/* Halves a result again and again, down to single pairs. SQLite copies a whole blob to take out one
 * byte, so walking through it would take time in the square of its length. A span's reference
 * tokens begin five words early and end five late, and its hypothesis times begin one early. */
#define SPANS(condition) \
    "span(first, ops, ref, hyp, ref_time, hyp_time) AS (" \
    " SELECT 0, CAST(p.ops AS TEXT)," \
    "  CAST(x'" NO_TOKEN NO_TOKEN NO_TOKEN NO_TOKEN NO_TOKEN "' || p.ref_tokens AS BLOB)," \
    "  p.hyp_tokens, p.ref_times, CAST(substr(p.hyp_times, 1, 12) || p.hyp_times AS BLOB)" \
    " UNION ALL SELECT first, substr(ops, 1, " HALF ")," \
    "  substr(ref, 1, 8 * " FIRST_WORDS("I") " + 80), substr(hyp, 1, 8 * " FIRST_WORDS("D") ")," \
    "  substr(ref_time, 1, 12 * " FIRST_WORDS("I") ")," \
    "  substr(hyp_time, 1, 12 * " FIRST_WORDS("D") " + 12)" \
    "  FROM span WHERE length(ops) > 1" condition \
    " UNION ALL SELECT first + " HALF ", substr(ops, " HALF " + 1)," \
    "  substr(ref, 8 * " FIRST_WORDS("I") " + 1), substr(hyp, 8 * " FIRST_WORDS("D") " + 1)," \
    "  substr(ref_time, 12 * " FIRST_WORDS("I") " + 1)," \
    "  substr(hyp_time, 12 * " FIRST_WORDS("D") " + 1)" \
    "  FROM span WHERE length(ops) > 1" condition ")"
#define STRETCHES \
    "stretch(number, record) AS (SELECT 0, '' UNION ALL" \
    " SELECT number + 1, hex(substr(p.forgiven, 16 * number + 1, 16)) FROM stretch" \
    " WHERE number < length(p.forgiven) / 16)"

/* Reads Alignment.joined, which stands first in the extras, a byte at a time. Its numbers are the
 * list's size in bytes, its length, and then twice the step to each pair; see store/extras.c. */
#define SO_FAR "(total + ((byte & 127) << shift))"
#define JOINED \
    "joined(rest, byte, number, shift, total) AS (" \
    " SELECT p.extras, 0, -1, 0, 0 WHERE substr(p.extras, 1, 1) = x'01' UNION ALL" \
    " SELECT iif(number = 1 AND byte < 128, substr(rest, 2, " SO_FAR " - 1), substr(rest, 2))," \
    "  " BYTE("hex(substr(rest, 1, 1))", "1") ", number + (byte < 128)," \
    "  iif(byte < 128, 0, shift + 7), iif(byte < 128 AND number < 3, 0, " SO_FAR ")" \
    " FROM joined WHERE length(rest) > 0)"

/* The pairs come from a subquery so that a condition on the result still limits the work. It sorts
 * them together with the stretches and the joined pairs. Of several stretches that begin at one
 * pair, only the last has reference words. */
#define PAIRS_VIEW(spans_wanted, stretches_wanted, results_wanted) \
    "SELECT corpus_id, corpus, lang, system, kind, recording, utterance, speaker, has_pieces," \
    " utterance_number, start, step.value AS pair, substr(step.value, " AT_OP ", 1) AS op" \
    " FROM packed_result AS p CROSS JOIN json_each((" \
    "  WITH RECURSIVE " SPANS(" AND " spans_wanted) ", " STRETCHES ", " JOINED \
    "  SELECT json_group_array(pair) FROM (" \
    "   SELECT max(pair) || printf('%10d', first + 1 - sum(sum(joins)) OVER (ORDER BY first))" \
    "    || substr(max(spelling), 11) AS pair FROM (" \
    "    SELECT first, printf(" PAIR_FORMAT ", first + 1, ops, hex(hyp), hex(ref_time)," \
    "     hex(hyp_time), hex(ref)) AS pair, '' AS spelling, 0 AS joins" \
    "     FROM span WHERE length(ops) = 1 AND " spans_wanted \
    "    UNION ALL SELECT " UINT32("record", "1") ", NULL," \
    "     printf('%10d%s', number, substr(record, 25)), 0 FROM stretch WHERE " stretches_wanted \
    "    UNION ALL SELECT " SO_FAR " / 2, NULL, '', 1 FROM joined WHERE number > 2 AND byte < 128)" \
    "   GROUP BY first) WHERE pair NOT NULL)) AS step WHERE " results_wanted

/* {pos} and the like stand for the names of those labels. */
#define LABELS(side, lacking, at) \
    " iif(op != '" lacking "', CASE " POS(at) " {pos} END, NULL) AS " side "_pos," \
    " iif(op != '" lacking "', CASE " CATEGORY(at) " {category} END, NULL) AS " side "_category," \
    " iif(op != '" lacking "', CASE " PHENOMENON(at) " {phenomenon} END, NULL)" \
    " AS " side "_phenomenon,"
#define PAIR_COLUMNS \
    "corpus, system, recording, utterance, speaker, op," \
    " iif(op != 'I', " WORD(AT_REF) ", NULL) AS ref, iif(op != 'D', " WORD(AT_HYP) ", NULL) AS hyp," \
    LABELS("ref", "I", AT_REF) LABELS("hyp", "D", AT_HYP) \
    " lang, kind, utterance_number, CAST(substr(pair, 1, 10) AS INTEGER) AS position"
#define LATER_PAIR_COLUMNS \
    " iif(" IS_FORGIVEN ", 'yes', 'no') AS forgiven," \
    " iif(CASE WHEN op = 'I' AND " HAS_TOKEN(AT_EARLIER_REF) " THEN " IN_OVERLAP(AT_EARLIER_REF) \
    "  WHEN " HAS_TOKEN(AT_REF) " THEN " IN_OVERLAP(AT_REF) \
    "  ELSE " IN_OVERLAP(AT_HYP) " END, 'yes', 'no') AS overlap," \
    " iif(op != 'D', " TIME_FIELD(AT_HYP_TIME "+16") " / 1e6, NULL) AS confidence," \
    " CASE WHEN " IS_FORGIVEN " THEN iif(length(pair) > " AT_SPELLING "," \
    "  nullif(" WORD(AT_SPELLING) ", ''), NULL) WHEN op != 'D' THEN " WORD(AT_HYP) " END" \
    " AS hyp_written, iif(has_pieces, CAST(substr(pair, " AT_PIECE ", 10) AS INTEGER), NULL) AS piece"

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

    {"packed_pair", PAIRS_VIEW("TRUE", "number > 0", "TRUE")},
    {"packed_error", PAIRS_VIEW("ltrim(ops, 'C') != ''", "FALSE", "sub + del + ins > 0")},
    {"alignment", "SELECT " PAIR_COLUMNS "," LATER_PAIR_COLUMNS " FROM packed_pair AS p"},

    {"errors",
     "SELECT " PAIR_COLUMNS ", " CONTEXT(AT_CONTEXT) " AS \"left\","
     CONTEXT(AT_REF " + 16 * (op != 'I')") " AS \"right\","
     " coalesce(iif(op != 'I', " TIME_FIELD(AT_REF_TIME) ", NULL) / 1e3,"
     "  iif(op = 'D', " TIME_FIELD(AT_EARLIER_TIME) ", " TIME_FIELD(AT_HYP_TIME) ") / 1e3,"
     "  start) AS time," LATER_PAIR_COLUMNS " FROM packed_error AS p"},
};

// clang-format on

static void name_labels(GString *sql, const char *placeholder, const char *const *names)
{
    g_autoptr(GString) cases = g_string_new(NULL);
    for (guint i = 1; names[i]; i++)
        g_string_append_printf(cases, " WHEN %u THEN '%s'", i, names[i]);
    g_string_replace(sql, placeholder, cases->str, 0);
}

static void name_flags(GString *sql)
{
    g_autoptr(GString) flags = g_string_new("''");
    for (guint bit = 0; result_flag_names[bit]; bit++)
        g_string_append_printf(flags, " || iif(flags & %u, '%s,', '')", 1U << bit,
                               result_flag_names[bit]);
    g_string_replace(sql, "{flags}", flags->str, 0);
}

gboolean views_refresh(const Database *database, GError **error)
{
    g_autoptr(GString) sql = g_string_new(NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(views); i++) {
        g_autofree char *drop = g_strconcat("DROP VIEW IF EXISTS ", views[i].name, NULL);
        gint64 is_there;
        g_string_printf(sql, "CREATE VIEW %s AS %s", views[i].name, views[i].query);
        name_labels(sql, "{pos}", pos_names);
        name_labels(sql, "{category}", category_names);
        name_labels(sql, "{phenomenon}", phenomenon_names);
        name_flags(sql);
        if (!database_find(database, "SELECT 1 FROM sqlite_schema WHERE sql = ?2", 0, sql->str,
                           &is_there, error) ||
            !(is_there ||
              database_run_all(database, (const char *[]){drop, sql->str, NULL}, error)))
            return FALSE;
    }
    return TRUE;
}
