/* UTF-8 text from people and peers: checking it, and making it safe to show. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

enum { TEXT_INVALID = -1 };

/* The code point at *text, which is moved past it. A bad byte gives TEXT_INVALID; the end, 0. */
int32_t text_next(const char **text);

/* C0, DEL and C1: whatever a terminal might obey. */
bool text_is_control(int32_t point);

/* Unicode's Bidi_Control characters, and its line and paragraph separators. */
bool text_changes_layout(int32_t point);

/* Valid UTF-8 of 1 to max_points code points, none a control. Names and chat are such lines. */
bool text_is_line(const char *text, size_t max_points);

/* Copies as many whole characters as fit, with '?' for each control or bad byte. Returns out. */
char *text_clean(char *out, size_t size, const char *text);

/* Writes text that may be a user's to a terminal or a log. A character that would reorder or break
 * the line, or that a terminal might obey, is written as the escape \uXXXX; in a JSON string that
 * keeps its meaning. A newline at the very end stays, and a bad byte becomes '?'. */
void text_write(const char *text, FILE *out);

/* One short line, returned by value so that text_format(...).text can be an argument. */
struct phrase {
    char text[512];
};

/* For showing: cleaned, with '?' also for what text_write() would escape, and cut to fit. */
__attribute__((format(printf, 1, 2))) struct phrase text_format(const char *format, ...);

/* NULL equals nothing, so the result of json_string_value() can be passed unchecked. */
bool text_equal(const char *a, const char *b);

/* Where `word` is in the list, in any letter case, or -1. */
int text_index(const char *word, const char *const *list, size_t count);

/* Is `word` in a list that ends with NULL? A NULL word or list gives false. */
bool text_listed(const char *word, const char *const *list);

/* A decimal number from min to max, and nothing else. */
bool text_to_long(const char *text, long min, long max, long *value);

/* The same as a person may type it: with spaces around it, or as "11.0". */
bool text_to_typed_long(const char *text, long min, long max, long *value);

/* Moves *text past any leading white space, and returns its length without trailing white space.
 * No-break spaces count, since text pasted from a chat or a page has them. */
size_t text_trim(const char **text);

/* A cleaned copy without that white space. */
struct phrase text_trimmed(const char *text);

/* A cleaned copy with A to Z in lower case, whatever the locale. */
struct phrase text_lower_case(const char *text);

/* "1 move", "2 moves": for nouns whose plural adds an s. */
struct phrase text_count(int count, const char *noun);

/* A long time, rounded up: "5 minutes", "3 hours", "7 days". */
struct phrase text_duration(int64_t seconds);

/* 3 if the bytes begin with UTF-8's byte-order mark, else 0. */
size_t text_bom_length(const char *bytes, size_t length);

/* The last such byte among the first `length`, or NULL. */
const char *text_find_last(const char *text, char byte, size_t length);
