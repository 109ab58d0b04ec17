#include "client/tui/kit/input.h"

#include "common/memory.h"

#include <stdio.h>

struct key_label key_label(int key)
{
    static const struct {
        int key;
        struct key_label name;
    } named[] = {
        {K_TAB, {"Tab"}},      {K_ENTER, {"Enter"}},    {K_ESCAPE, {"Esc"}},
        {' ', {"Space"}},      {K_DELETE, {"Del"}},     {K_BACKSPACE, {"Backspace"}},
        {K_UP, {"↑"}},         {K_DOWN, {"↓"}},         {K_LEFT, {"←"}},
        {K_RIGHT, {"→"}},      {K_HOME, {"Home"}},      {K_END, {"End"}},
        {K_PAGE_UP, {"PgUp"}}, {K_PAGE_DOWN, {"PgDn"}}, {K_F1, {"F1"}},
    };
    struct key_label name = {""};

    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (named[i].key == key)
            return named[i].name;
    if (key > K_NONE && key < 0x7f)
        snprintf(name.text, sizeof name.text, key < ' ' ? "^%c" : "%c",
                 key < ' ' ? key + '@' : key);
    return name;
}
