#include "client/tui/kit/input.h"

#include "common/memory.h"

struct phrase key_label(int key)
{
    static const struct {
        int key;
        const char *name;
    } named[] = {
        {K_TAB, "Tab"},      {K_ENTER, "Enter"},    {K_ESCAPE, "Esc"},
        {' ', "Space"},      {K_DELETE, "Del"},     {K_BACKSPACE, "Backspace"},
        {K_UP, "↑"},         {K_DOWN, "↓"},         {K_LEFT, "←"},
        {K_RIGHT, "→"},      {K_HOME, "Home"},      {K_END, "End"},
        {K_PAGE_UP, "PgUp"}, {K_PAGE_DOWN, "PgDn"}, {K_F1, "F1"},
    };

    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].key == key)
            return text_format("%s", named[i].name);
    if (key <= K_NONE || key >= 0x7f)
        return (struct phrase){""};
    return key < ' ' ? text_format("^%c", key + '@') : text_format("%c", key);
}
