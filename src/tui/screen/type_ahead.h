/* Keys that wait for the job in front. They take effect in order, so that a script gives the same
 * result on any machine; only cancelling and quitting may jump the queue. */
#pragma once

#include "tui/screen/keymap.h"

/* Starts zeroed. */
typedef struct {
    GQueue keys;
} TypeAhead;

typedef enum { INTERRUPT_NONE, INTERRUPT_CANCEL, INTERRUPT_QUIT } Interrupt;

/* `saw_progress`: the screen was offering to cancel when the key came. */
void type_ahead_add(TypeAhead *queue, Keystroke key, gboolean saw_progress);
gboolean type_ahead_next(TypeAhead *queue, Keystroke *key);
/* 0 if no key waits. */
gunichar type_ahead_peek(const TypeAhead *queue);
void type_ahead_clear(TypeAhead *queue);

/* What the waiting keys ask of a running job. After a cancel, the keys up to it are gone.
 * `opens_slowly`: the job is slow, and leads to a view that going back would leave at once. */
Interrupt type_ahead_interrupt(TypeAhead *queue, gboolean keeps_order, gboolean opens_slowly);
