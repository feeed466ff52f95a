/* The documented views. They unpack the blobs in plain SQL, so they need no extension. */
#include "store/schema.h"

// clang-format off

/* SQLite cannot turn a byte into a number, but it can find one in a blob of all 256. */
#define SIXTEEN_BYTES(high) \
    high "0" high "1" high "2" high "3" high "4" high "5" high "6" high "7" \
    high "8" high "9" high "a" high "b" high "c" high "d" high "e" high "f"
#define FOUR_ROWS(a, b, c, d) SIXTEEN_BYTES(a) SIXTEEN_BYTES(b) SIXTEEN_BYTES(c) SIXTEEN_BYTES(d)
#define ALL_BYTES \
    "x'" FOUR_ROWS("0", "1", "2", "3") FOUR_ROWS("4", "5", "6", "7") \
    FOUR_ROWS("8", "9", "a", "b") FOUR_ROWS("c", "d", "e", "f") "'"
#define BYTE(blob, at) "(instr(bytes, substr(" blob ", " at ", 1)) - 1)"
#define UINT32(blob, at) \
    "(" BYTE(blob, at " + 1") " + 256 * " BYTE(blob, at " + 2") \
    " + 65536 * " BYTE(blob, at " + 3") " + 16777216 * " BYTE(blob, at " + 4") ")"

#define WORD(tokens, index) \
    "(SELECT text FROM word WHERE id = (corpus_id << 32) + " UINT32(tokens, "8 * " index) ")"
#define LABEL(tokens, index) \
    BYTE(tokens, "8 * " index " + 5") " * 32 + (" BYTE(tokens, "8 * " index " + 6") " & 31)"
#define START(times, index) \
    "CASE WHEN " times " NOT NULL THEN nullif(" UINT32(times, "12 * " index) ", 0xFFFFFFFF) / 1e3 END"
#define CONTEXT(offsets, first) \
    "(SELECT group_concat(" WORD("ref_tokens", "(" first " + column1)") ", ' ')" \
    " FROM (VALUES " offsets ")" \
    " WHERE " first " + column1 BETWEEN 0 AND length(ref_tokens) / 8 - 1)"
#define FLAG(bit, name) "iif(flags & " bit ", '" name ",', '')"

#define PAIR_COLUMNS \
    "corpus, system, recording, utterance, speaker, op," \
    " CASE WHEN op != 'I' THEN " WORD("ref_tokens", "r") " END AS ref," \
    " CASE WHEN op != 'D' THEN " WORD("hyp_tokens", "h") " END AS hyp," \
    " ref_label.pos AS ref_pos, ref_label.category AS ref_category," \
    " ref_label.phenomenon AS ref_phenomenon, hyp_label.pos AS hyp_pos," \
    " hyp_label.category AS hyp_category, hyp_label.phenomenon AS hyp_phenomenon," \
    " lang, kind, utterance_number, position"
#define PAIR_SOURCE \
    " FROM packed_pair" \
    " LEFT JOIN label AS ref_label ON op != 'I' AND ref_label.id = " LABEL("ref_tokens", "r") \
    " LEFT JOIN label AS hyp_label ON op != 'D' AND hyp_label.id = " LABEL("hyp_tokens", "h")

const char *const schema_views[] = {
    "CREATE VIEW summary AS SELECT"
    " c.name AS corpus, c.lang, s.name AS system, kind, utterances, missing,"
    " correct + sub + del AS ref_words, correct + sub + ins AS hyp_words, correct, sub, del, ins,"
    " 1.0 * (sub + del + ins) / (correct + sub + del) AS wer"
    " FROM corpus AS c JOIN system AS s ON s.corpus = c.id",

    "CREATE VIEW packed_result AS SELECT"
    " c.id AS corpus_id, c.name AS corpus, c.lang, s.name AS system, s.kind, u.recording,"
    " u.name AS utterance, u.speaker, (u.id & 0xFFFFFFFF) + 1 AS utterance_number, u.start, u.end,"
    " u.text AS ref_text, r.text AS hyp_text, r.correct, r.sub, r.del, r.ins, r.flags,"
    " r.decode_time, u.attributes AS utterance_attributes, r.attributes AS result_attributes,"
    " r.ops, coalesce(r.ref_tokens, u.tokens) AS ref_tokens, r.tokens AS hyp_tokens,"
    " iif(r.ref_tokens IS NULL, u.times, NULL) AS ref_times, r.times AS hyp_times"
    " FROM corpus AS c CROSS JOIN system AS s ON s.corpus = c.id"
    " CROSS JOIN result AS r ON r.id BETWEEN s.id << 32 AND (s.id << 32) + 0xFFFFFFFF"
    " CROSS JOIN utterance AS u ON u.id = (c.id << 32) + (r.id & 0xFFFFFFFF)",

    "CREATE VIEW utterances AS SELECT"
    " corpus, system, recording, utterance, speaker, ref_text AS ref, hyp_text AS hyp,"
    " correct + sub + del AS ref_words, correct, sub, del, ins,"
    " 1.0 * (sub + del + ins) / (correct + sub + del) AS wer, decode_time,"
    " rtrim(" FLAG("1", "missing") " || " FLAG("2", "lost") " || "
              FLAG("4", "invented") " || " FLAG("8", "loop") ", ',') AS flags,"
    " lang, kind, utterance_number, start, end, json_patch("
    "  coalesce((SELECT text FROM attribute_set"
    "            WHERE id = (corpus_id << 32) + utterance_attributes), '{}'),"
    "  coalesce((SELECT text FROM attribute_set"
    "            WHERE id = (corpus_id << 32) + result_attributes), '{}')) AS attributes"
    " FROM packed_result",

    /* One row for each operation, with its reference and hypothesis word numbers r and h. The walk
     * is a subquery so that a condition on the result still limits the work. */
    "CREATE VIEW packed_pair AS SELECT"
    " packed_result.*, step.key + 1 AS position, CAST(substr(ops, step.key + 1, 1) AS TEXT) AS op,"
    " step.value >> 32 AS r, step.value & 0xFFFFFFFF AS h, " ALL_BYTES " AS bytes"
    " FROM packed_result CROSS JOIN json_each(("
    "  WITH RECURSIVE walk(i, place) AS ("
    "   SELECT 1, 0 WHERE length(ops) > 0 UNION ALL"
    "   SELECT i + 1, place + CASE substr(ops, i, 1)"
    "    WHEN x'49' THEN 1 WHEN x'44' THEN 0x100000000 ELSE 0x100000001 END"
    "   FROM walk WHERE i < length(ops))"
    "  SELECT json_group_array(place) FROM walk)) AS step",

    "CREATE VIEW alignment AS SELECT " PAIR_COLUMNS PAIR_SOURCE,

    "CREATE VIEW errors AS SELECT " PAIR_COLUMNS ","
    CONTEXT("(-5), (-4), (-3), (-2), (-1)", "r") " AS \"left\","
    CONTEXT("(0), (1), (2), (3), (4)", "r + (op != 'I')") " AS \"right\","
    " coalesce(iif(op != 'I', " START("ref_times", "r") ", NULL),"
    "          iif(length(hyp_tokens), " START("hyp_times", "max(h - (op = 'D'), 0)") ", NULL),"
    "          start) AS time"
    PAIR_SOURCE " WHERE sub + del + ins > 0 AND op != 'C'",

    NULL,
};

// clang-format on
