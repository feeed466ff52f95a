#include "support/support.h"
#include "tui/screen/type_ahead.h"

/* In `keys`, ^ is an Esc typed blind and ! one typed at the sight of progress. */
static void assert_interrupt(const char *keys, gboolean keeps_order, gboolean opens_slowly,
                             Interrupt expected, gunichar next)
{
    TypeAhead queue = {0};
    for (; *keys; keys++)
        type_ahead_add(&queue, (Keystroke){.code = strchr("^!", *keys) ? PRESS_ESCAPE : *keys},
                       *keys == '!');
    g_assert_cmpint(type_ahead_interrupt(&queue, keeps_order, opens_slowly), ==, expected);
    g_assert_cmpuint(type_ahead_peek(&queue), ==, next);
    type_ahead_clear(&queue);
}

static void test_quit_jumps_the_queue_unless_it_may_be_text(void)
{
    assert_interrupt("jjq", FALSE, FALSE, INTERRUPT_QUIT, 'j');
    assert_interrupt("eq", FALSE, TRUE, INTERRUPT_NONE, 'e');
    assert_interrupt("q", TRUE, TRUE, INTERRUPT_NONE, 'q');
}

static void test_escape_cancels_only_where_it_is_meant_to(void)
{
    assert_interrupt("jj!k", TRUE, TRUE, INTERRUPT_CANCEL, 'k');
    assert_interrupt("^k", FALSE, TRUE, INTERRUPT_CANCEL, 'k');
    assert_interrupt("^k", FALSE, FALSE, INTERRUPT_NONE, PRESS_ESCAPE);
    assert_interrupt("^k", TRUE, FALSE, INTERRUPT_NONE, PRESS_ESCAPE);
    assert_interrupt("j^", FALSE, TRUE, INTERRUPT_NONE, 'j');
}

static void test_every_action_has_a_key_and_help(void)
{
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        const Binding *binding = keymap_binding(action);
        g_assert_nonnull(binding->help);
        g_assert_cmpint(keymap_next_action(binding->keys[0], action - 1), ==, action);
    }
}

static void test_moving_and_scrolling(void)
{
    g_assert_cmpuint(keymap_move(ACTION_UP, 0, 5, 3), ==, 0);
    g_assert_cmpuint(keymap_move(ACTION_PAGE_DOWN, 3, 5, 3), ==, 4);
    g_assert_cmpuint(keymap_move(ACTION_END, 0, 0, 3), ==, 0);
    g_assert_cmpuint(keymap_scroll(0, 7, 20, 5), ==, 3);
    g_assert_cmpuint(keymap_scroll(9, 7, 20, 5), ==, 7);
    g_assert_cmpuint(keymap_scroll(18, 19, 20, 5), ==, 15);
    g_assert_cmpuint(keymap_scroll(2, 2, 3, 5), ==, 0);
}

static void test_editing(void)
{
    g_autoptr(GString) line = g_string_new("out/ab 你好");
    g_assert_true(keymap_edit(line, PRESS_BACKSPACE));
    g_assert_cmpstr(line->str, ==, "out/ab 你");
    g_assert_true(keymap_edit(line, CONTROL('W')) && keymap_edit(line, CONTROL('W')));
    g_assert_cmpstr(line->str, ==, "out/");
    g_assert_false(keymap_edit(line, PRESS_UP) || keymap_edit(line, CONTROL('A')));
    g_assert_true(keymap_edit(line, CONTROL('U')) && keymap_edit(line, PRESS_BACKSPACE));
    g_assert_cmpstr(line->str, ==, "");
}

int main(int argc, char **argv)
{
    test_start(&argc, &argv);
    g_test_add_func("/keys/quit", test_quit_jumps_the_queue_unless_it_may_be_text);
    g_test_add_func("/keys/escape", test_escape_cancels_only_where_it_is_meant_to);
    g_test_add_func("/keys/bindings", test_every_action_has_a_key_and_help);
    g_test_add_func("/keys/moving", test_moving_and_scrolling);
    g_test_add_func("/keys/editing", test_editing);
    return g_test_run();
}
