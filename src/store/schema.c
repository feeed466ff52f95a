#include "store/schema.h"

const char *const schema_tables[] = {
    "CREATE TABLE corpus (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, lang TEXT NOT NULL,"
    " settings TEXT NOT NULL, has_categories INTEGER NOT NULL, has_surprisal INTEGER NOT NULL)",

    "CREATE TABLE system (id INTEGER PRIMARY KEY, corpus INTEGER NOT NULL, name TEXT NOT NULL,"
    " kind TEXT NOT NULL, pairing TEXT NOT NULL, utterances INTEGER, missing INTEGER,"
    " wrong_utterances INTEGER, correct INTEGER, sub INTEGER, del INTEGER, ins INTEGER,"
    " rated_utterances INTEGER, wer_sum REAL, UNIQUE (corpus, name))",

    "CREATE TABLE utterance (id INTEGER PRIMARY KEY, name TEXT, recording TEXT, speaker TEXT,"
    " start REAL, end REAL, attributes INTEGER, tokens BLOB, text TEXT, times BLOB)",

    "CREATE TABLE result (id INTEGER PRIMARY KEY, correct INTEGER, sub INTEGER, del INTEGER,"
    " ins INTEGER, flags INTEGER, decode_time REAL, attributes INTEGER, ops BLOB, tokens BLOB,"
    " ref_tokens BLOB, forgiven BLOB, text TEXT, times BLOB)",

    "CREATE TABLE word (id INTEGER PRIMARY KEY, text TEXT NOT NULL, log_probability REAL)",

    "CREATE TABLE attribute_set (id INTEGER PRIMARY KEY, text TEXT NOT NULL)",

    /* The names of the numbers in a token, for the views. */
    "CREATE TABLE label (id INTEGER PRIMARY KEY, pos TEXT, category TEXT, phenomenon TEXT)",
    NULL,
};
