/* The reason for a refusal or a failure, worded for a person. */
#pragma once

#include <stdbool.h>

/* Always one line of valid UTF-8 with no controls, so it can be sent or printed as it is. */
struct why {
    char text[512];
};

/* The arguments may include why->text, to put a place in front of a cause. A text that is too long
 * loses its middle. */
__attribute__((format(printf, 2, 3))) void why_set(struct why *why, const char *format, ...);

/* For `return refuse(why, ...)`. A macro, so that static analysis sees the false. */
#define refuse(...) (why_set(__VA_ARGS__), false)
