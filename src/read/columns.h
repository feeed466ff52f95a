/* What the columns of a table of utterances, or the keys of a manifest, mean. */
#pragma once

#include "read/sheet.h"
#include "read/transcript.h"

#define ID_NAMES "utterance_id utt_id uttid id uid utt segment_id sentence_id key"
#define AUDIO_NAMES                                                                                \
    "audio_filepath audio_path audio_file audio wav_filename wav path file_name file"
#define RECORDING_NAMES                                                                            \
    "recording recording_id session_id session conversation_id conversation meeting_id file_id "   \
    "call_id"
#define SPEAKER_NAMES                                                                              \
    "speaker speaker_id spk spk_id participant speaker_label speaker_name who "                    \
    "spkr sprecher spreker locuteur hablante"
#define SYSTEM_NAMES "system"
#define REFERENCE_NAMES                                                                            \
    "reference ref reference_text ref_text ground_truth truth gold target reference_transcript "   \
    "reference_transcription ref_transcript human_transcript manual_transcript gold_transcript "   \
    "ground_truth_text"
#define TEXT_NAMES                                                                                 \
    "text transcript transcription content utterance sentence words normalized_text txt word "     \
    "token tekst"
#define HYPOTHESIS_NAMES "hypothesis hyp pred_text prediction predicted_text pred asr output"

typedef enum {
    COLUMN_ID,
    COLUMN_AUDIO,
    COLUMN_RECORDING,
    COLUMN_SPEAKER,
    COLUMN_CHANNEL,
    COLUMN_START,
    COLUMN_END,
    COLUMN_DURATION,
    COLUMN_DECODE_TIME,
    COLUMN_SYSTEM,
    COLUMN_REFERENCE, /* or the text of a table that does not say whose it is */
    COLUMN_ROLES,
} ColumnRole;

typedef struct {
    int of[COLUMN_ROLES]; /* or NO_COLUMN */
    ARRAY_OF(int) hypotheses;
    ARRAY_OF(int) attributes; /* all others, and the duration */
    GuessFlags guessed;       /* which were found by their content; they are attributes too */
} Columns;

/* Finds them by the options, else by their names, else by their content. Fails if there is no text.
 */
gboolean columns_find(Columns *columns, const Sheet *sheet, const ReadOptions *options, Side side,
                      GError **error);
void columns_clear(Columns *columns);

/* The names by which a header row is known, for sheet_parse(). The caller frees them. */
char *columns_expected(const ReadOptions *options);
