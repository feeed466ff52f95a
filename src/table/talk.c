#include "table/talk.h"

#include "audio/timing.h"
#include "table/table_private.h"

enum { LINE, SPEAKER, START, END, REF, EXCERPT, HIT, CORPUS, RECORDING, UTTERANCE, FIRST_SYSTEM };

static const Column columns[FIRST_SYSTEM] = {
    {"line", COLUMN_COUNT, N_("The line's number in its excerpt"), FALSE},
    {"speaker", COLUMN_TEXT, N_("Who spoke"), FALSE},
    {"start", COLUMN_SECONDS, N_("When the turn begins"), TRUE},
    {"end", COLUMN_SECONDS, N_("When the turn ends"), TRUE},
    {"ref", COLUMN_TEXT, N_("The reference as written"), FALSE},
    {"excerpt", COLUMN_COUNT, N_("The number of the stretch of adjoining turns"), TRUE},
    {"selected", COLUMN_LABEL, N_("Whether the turn was asked for, and is not just context"), TRUE},
    {"corpus", COLUMN_TEXT, N_("The corpus"), TRUE},
    {"recording", COLUMN_TEXT, N_("The recording"), TRUE},
    {"utterance", COLUMN_TEXT, N_("The utterance's id"), TRUE},
};

typedef struct {
    Talk talk;
    ARRAY_OF(const char *) names; /* of the systems, by column from FIRST_SYSTEM on */
} TalkState;

static const System *system_of_column(const TalkState *state, const Corpus *corpus, guint column)
{
    const System *system = corpus_find_system(corpus, state->names.items[column - FIRST_SYSTEM]);
    for (gsize i = 0; i < state->talk.systems.count; i++)
        if (state->talk.systems.items[i] == system)
            return system;
    return NULL;
}

static Cell make_cell(const void *data, guint row, guint column, G_GNUC_UNUSED GString *scratch)
{
    const TalkState *state = data;
    const TalkLine *line = &state->talk.lines.items[row];
    const Corpus *corpus = line->place.corpus;
    const Utterance *utterance = talk_line_utterance(line);
    guint32 index = line->place.result->utterance;
    if (column >= FIRST_SYSTEM) {
        const System *system = system_of_column(state, corpus, column);
        const Result *result = system ? system_find_result(system, index) : NULL;
        return cell_unless_blank(result ? result->alignment->text : NULL);
    }
    if (column == START || column == END) {
        SpokenSpan span = utterance_known_span(corpus, index);
        return cell_real(round((column == START ? span.start : span.end) * 1e3) / 1e3);
    }
    const Vocabulary *names = state->talk.dataset->names;
    const Cell cells[FIRST_SYSTEM] = {
        [LINE] = cell_integer(line->number),
        [SPEAKER] = cell_unless_blank(vocabulary_text(names, utterance->speaker)),
        [REF] = cell_unless_blank(utterance->text),
        [EXCERPT] = cell_integer(line->excerpt),
        [HIT] = cell_text(line->is_hit ? N_("yes") : N_("no")),
        [CORPUS] = cell_text(corpus->name),
        [RECORDING] = cell_unless_blank(vocabulary_text(names, utterance->recording)),
        [UTTERANCE] = cell_text(utterance->id),
    };
    return cells[column];
}

static Place locate(const void *state, guint row)
{
    return ((const TalkState *)state)->talk.lines.items[row].place;
}

static void free_state(void *data)
{
    TalkState *state = data;
    array_free(&state->talk.lines);
    array_free(&state->talk.systems);
    array_free(&state->names);
    g_free(state->talk.audio);
    g_free(state);
}

/* A system that is called like another column gets "_hyp" after its name. */
static void add_system_column(Table *table, TalkState *state, const char *system)
{
    for (gsize i = 0; i < state->names.count; i++)
        if (g_str_equal(state->names.items[i], system))
            return;
    g_autoptr(GString) name = g_string_new(system);
    while (table_built_column(table, name->str) >= 0)
        g_string_append(name, "_hyp");
    array_push(&state->names, system);
    table_add_column(table, (Column){name->str, COLUMN_TEXT, NULL, FALSE});
}

Table *talk_table_new(const char *name, Talk talk)
{
    Table *table = table_new(name, columns, G_N_ELEMENTS(columns));
    TalkState *state = table->state = g_new0(TalkState, 1);
    state->talk = talk;
    table->behaviour = (TableBehaviour){make_cell, .locate = locate, .free_state = free_state};
    for (gsize i = 0; i < talk.systems.count; i++)
        add_system_column(table, state, talk.systems.items[i]->name);
    table->row_count = talk.lines.count;
    return table;
}

const Talk *table_talk(const Table *table)
{
    return table->behaviour.cell == make_cell ? &((const TalkState *)table->state)->talk : NULL;
}

const TalkLine *talk_line(const Table *table, guint row)
{
    return &table_talk(table)->lines.items[table_built_row(table, row)];
}

GPtrArray *talk_shown_systems(const Table *table, const Corpus *corpus)
{
    const TalkState *state = table->state;
    GPtrArray *systems = g_ptr_array_new();
    for (gsize i = 0; i < table->shown_columns.count; i++) {
        guint column = table->shown_columns.items[i];
        gboolean is_system = column >= FIRST_SYSTEM && column - FIRST_SYSTEM < state->names.count;
        const System *system = is_system ? system_of_column(state, corpus, column) : NULL;
        if (system)
            g_ptr_array_add(systems, (System *)system);
    }
    return systems;
}
