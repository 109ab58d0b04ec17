/* Actions as text: cutting what a person typed into words, and spelling the exact form. */
#pragma once

#include "common/why.h"

enum { ACTION_MAX = 32, ACTION_WORDS_MAX = 4, ACTION_WORD_MAX = 16 };

/* Returned by value, so that it can be an argument. */
struct action {
    char text[ACTION_MAX];
};

/* In lower case. The words past `count` are empty. */
struct action_words {
    int count;
    char word[ACTION_WORDS_MAX][ACTION_WORD_MAX];
};

bool action_split(const char *input, struct action_words *words, struct why *why);

/* Joins the words that are not NULL. They must fit. */
struct action action_join(const char *verb, const char *second, const char *third,
                          const char *fourth);
