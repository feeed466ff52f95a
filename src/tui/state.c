#include "tui/state.h"

#include "tui/screen/message.h"

View *browser_view(const Browser *browser)
{
    return browser->history->len ? browser->history->pdata[browser->position] : NULL;
}

const Dataset *browser_dataset(const Browser *browser)
{
    return browser->dataset ? browser->dataset : browser->outline;
}

void browser_say(Browser *browser, Style style, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_free(browser->message);
    browser->message = g_strdup_vprintf(format, arguments);
    browser->message_style = style;
    va_end(arguments);
}

void browser_warn(Browser *browser, const GError *error)
{
    g_autofree char *message = message_for_browser(error->message);
    browser_say(browser, STYLE_WARNING, "%s", message);
}

void browser_fail(Browser *browser, GError *error)
{
    g_clear_error(&browser->failure);
    browser->failure = error;
    browser->done = TRUE;
}

void browser_set_dialog(Browser *browser, Dialog *dialog)
{
    if (browser->dialog)
        browser->dialog->class->free(browser->dialog);
    browser->dialog = dialog;
}
