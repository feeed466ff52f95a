#include "tui/screen/type_ahead.h"

typedef struct {
    Keystroke key;
    gboolean saw_progress;
} Waiting;

void type_ahead_add(TypeAhead *queue, Keystroke key, gboolean saw_progress)
{
    g_queue_push_tail(&queue->keys, g_memdup2(&(Waiting){key, saw_progress}, sizeof(Waiting)));
}

gboolean type_ahead_next(TypeAhead *queue, Keystroke *key)
{
    g_autofree Waiting *waiting = g_queue_pop_head(&queue->keys);
    if (waiting)
        *key = waiting->key;
    return waiting != NULL;
}

gunichar type_ahead_peek(const TypeAhead *queue)
{
    return queue->keys.head ? ((Waiting *)queue->keys.head->data)->key.code : 0;
}

void type_ahead_clear(TypeAhead *queue)
{
    g_queue_clear_full(&queue->keys, g_free);
}

static gboolean may_ask_for_text(gunichar code)
{
    for (Action action = ACTION_NONE; (action = keymap_next_action(code, action));)
        if (keymap_binding(action)->flags & BINDING_ASKS)
            return TRUE;
    return code == PRESS_CLICK;
}

/* An Esc typed blind means "back". Only right after opening does that come to cancelling. */
static gboolean cancels(const GList *link, gboolean opens_slowly)
{
    const Waiting *waiting = link->data;
    return waiting->key.code == PRESS_ESCAPE &&
           (waiting->saw_progress || (!link->prev && opens_slowly));
}

Interrupt type_ahead_interrupt(TypeAhead *queue, gboolean keeps_order, gboolean opens_slowly)
{
    gboolean may_be_text = keeps_order;
    guint count = 1;
    for (const GList *link = queue->keys.head; link; link = link->next, count++) {
        gunichar code = ((Waiting *)link->data)->key.code;
        if (cancels(link, opens_slowly)) {
            while (count--)
                g_free(g_queue_pop_head(&queue->keys));
            return INTERRUPT_CANCEL;
        }
        if (!may_be_text && keymap_next_action(code, ACTION_NONE) == ACTION_QUIT)
            return INTERRUPT_QUIT;
        may_be_text = may_be_text || may_ask_for_text(code);
    }
    return INTERRUPT_NONE;
}
