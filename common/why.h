/* The reason for a refusal or a failure: a text for a person, and facts for code to branch on.
 * Any function that takes a `struct why *` to fill accepts NULL, from a caller that does not care.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum why_kind { WHY_OTHER, WHY_FOLDER_LOCKED, WHY_PORT_TAKEN, WHY_ILLEGAL_ACTION };

enum { WHY_KEYS_MAX = 2 };

struct why {
    /* Always one line of valid UTF-8 with no controls, so it can be sent or printed as it is. A
     * text that is too long loses its middle. */
    char text[512];
    enum why_kind kind;
    char keys[WHY_KEYS_MAX][41]; /* the JSON keys that lead to a bad value, outermost first */
};

#define PRINTF_LIKE __attribute__((format(printf, 2, 3)))

/* Begins a new reason, of the kind WHY_OTHER and with no keys. */
PRINTF_LIKE void why_set(struct why *why, const char *format, ...);

/* These add to the reason that is there, and keep its kind. */
PRINTF_LIKE void why_prefix(struct why *why, const char *format, ...);
PRINTF_LIKE void why_append(struct why *why, const char *format, ...);
void why_append_list(struct why *why, const char *const *words); /* which end with NULL */
void why_set_kind(struct why *why, enum why_kind kind);
void why_add_key(struct why *why, const char *outer_key);

/* Puts "ships, entry 2: " in front. That locates the fault, so the keys are dropped. */
void why_in_entry(struct why *why, const char *list, size_t index);

/* For `return refuse(why, ...)`. They are macros so that static analysis sees the false. */
#define refuse(...) (why_set(__VA_ARGS__), false)
#define refuse_in(...) (why_prefix(__VA_ARGS__), false)
#define refuse_in_entry(...) (why_in_entry(__VA_ARGS__), false)

/* A bad value in JSON: the text follows the quoted key. refuse_under() adds an outer key. */
#define refuse_key(why, key, ...) \
    (why_set(why, __VA_ARGS__), why_add_key(why, key), refuse_in(why, "\"%.40s\" ", key))
#define refuse_under(why, key) (why_add_key(why, key), refuse_in(why, "\"%.40s\": ", key))
