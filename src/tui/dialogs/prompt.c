#include "tui/dialogs/prompt.h"

#include "tui/screen/message.h"
#include "tui/screen/text.h"

typedef struct {
    Dialog dialog;
    const PromptClass *class;
    char *label;
    char *note;
    Style note_style;
    GString *text;
    void *data;
} Prompt;

static void prompt_free(Dialog *dialog)
{
    Prompt *prompt = (Prompt *)dialog;
    if (prompt->class->free)
        prompt->class->free(prompt->data);
    g_string_free(prompt->text, TRUE);
    g_free(prompt->label);
    g_free(prompt->note);
    g_free(prompt);
}

static void draw(Dialog *dialog, Canvas *canvas, Rect area)
{
    const Prompt *prompt = (Prompt *)dialog;
    Rect line = rect_take_bottom(&area, 1);
    canvas_erase(canvas, line);
    Pen pen = pen_at(canvas, rect_inset(line, 1), 0);
    pen_printf(&pen, STYLE_ACCENT | STYLE_BOLD, "%s ", prompt->label);
    int width = text_columns(prompt->text->str);
    pen_field(&pen, STYLE_PLAIN, prompt->text->str, MIN(width, pen_room(&pen) - 1), FIELD_RIGHT);
    pen_text(&pen, STYLE_REVERSE, " ");
    if (prompt->note)
        canvas_notice(canvas, area, prompt->note_style, prompt->note);
}

static void accept(Browser *browser, Prompt *prompt)
{
    g_autoptr(GError) error = NULL;
    browser->dialog = NULL;
    if (prompt->class->accept(browser, prompt->text->str, prompt->data, &error)) {
        prompt_free(&prompt->dialog);
        return;
    }
    g_free(prompt->note);
    prompt->note = message_for_browser(error->message);
    prompt->note_style = STYLE_WARNING;
    browser_set_dialog(browser, &prompt->dialog);
}

static void press(Browser *browser, Dialog *dialog, gunichar code)
{
    Prompt *prompt = (Prompt *)dialog;
    const PromptClass *class = prompt->class;
    if (class->is_question ? code == 'y' || code == 'Y' : code == PRESS_ENTER) {
        accept(browser, prompt);
    } else if (class->is_question || code == PRESS_ESCAPE) {
        if (class->cancelled)
            class->cancelled(browser, prompt->data);
        browser_set_dialog(browser, NULL);
    } else if (code == PRESS_TAB && class->tabbed) {
        g_free(prompt->label);
        g_free(prompt->note);
        class->tabbed(prompt->data, &prompt->label, &prompt->note);
        prompt->note_style = STYLE_MUTED;
    } else if (keymap_edit(prompt->text, code) && class->changed) {
        class->changed(browser, prompt->text->str, prompt->data);
    }
}

void prompt_show(Browser *browser, const PromptClass *class, const char *label, const char *note,
                 void *data)
{
    static const DialogClass dialog_class = {draw, press, NULL, prompt_free};
    Prompt *prompt = g_new(Prompt, 1);
    *prompt = (Prompt){{&dialog_class, class->hints},
                       class,
                       g_strdup(label),
                       g_strdup(note),
                       class->is_question ? STYLE_WARNING : STYLE_MUTED,
                       g_string_new(NULL),
                       data};
    browser_set_dialog(browser, &prompt->dialog);
}

void prompt_fill(Browser *browser, const char *text)
{
    g_string_assign(((Prompt *)browser->dialog)->text, text);
}
