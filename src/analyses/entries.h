/* The tables, each defined in the file that builds it and listed in catalogue.c. */
#pragma once

#include "analyses/catalogue.h"

extern const TableEntry summary_entry;
extern const TableEntry categories_entry;
extern const TableEntry errors_entry;
extern const TableEntry ngrams_entry;
extern const TableEntry utterances_entry;
extern const TableEntry words_entry;
extern const TableEntry phenomena_entry;
extern const TableEntry confusions_entry;
extern const TableEntry sequences_entry;
extern const TableEntry frequency_entry;
extern const TableEntry surprisal_entry;
extern const TableEntry flags_entry;
extern const TableEntry punctuation_entry;
extern const TableEntry calibration_entry;
extern const TableEntry tests_entry;
extern const TableEntry agreement_entry;
extern const TableEntry suspects_entry;
extern const TableEntry forgiven_entry;
extern const TableEntry alignment_entry;
extern const TableEntry concordance_entry;
extern const TableEntry contrast_entry;
extern const TableEntry ranking_entry;
extern const TableEntry changes_entry;
extern const TableEntry terms_entry;
extern const TableEntry mentions_entry;
extern const TableEntry runs_entry;
extern const TableEntry pieces_entry;
extern const TableEntry codes_entry;
extern const TableEntry corrections_entry;
extern const TableEntry occurrences_entry;
extern const TableEntry differences_entry;
extern const TableEntry respellings_entry;
extern const TableEntry estimates_entry;
extern const TableEntry estimators_entry;
extern const TableEntry blame_entry;
extern const TableEntry verdicts_entry;
extern const TableEntry repairs_entry;
extern const TableEntry transcript_entry;
extern const TableEntry attribution_entry, cp_errors_entry, tcp_errors_entry;
