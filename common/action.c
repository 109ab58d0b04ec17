#include "common/action.h"

#include <string.h>

static const char SPACES[] = " \t\r\n";

bool action_split(const char *input, struct action_words *words, struct why *why)
{
    *words = (struct action_words){0};
    for (input += strspn(input, SPACES); *input; input += strspn(input, SPACES)) {
        size_t length = strcspn(input, SPACES);
        if (words->count == ACTION_WORDS_MAX)
            return refuse(why, "an action has at most %d words", ACTION_WORDS_MAX);
        if (length >= ACTION_WORD_MAX)
            return refuse(why, "'%.*s...' is no word of an action", ACTION_WORD_MAX - 1, input);
        char *word = words->word[words->count++];
        for (size_t i = 0; i < length; i++, input++)
            word[i] = (char)(*input >= 'A' && *input <= 'Z' ? *input | 0x20 : *input);
    }
    return words->count > 0 || refuse(why, "the action is empty");
}

struct action action_join(const char *verb, const char *second, const char *third,
                          const char *fourth)
{
    const char *const rest[] = {second, third, fourth};
    struct action action;
    char *end = stpcpy(action.text, verb);

    for (int i = 0; i < 3 && rest[i]; i++) {
        *end++ = ' ';
        end = stpcpy(end, rest[i]);
    }
    return action;
}
