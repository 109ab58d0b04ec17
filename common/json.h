/* Reading untrusted JSON with jansson, with errors that are safe to pass on. */
#pragma once

#include "common/why.h"

#include <jansson.h>

enum { JSON_DEPTH_MAX = 32 };

/* One JSON object, which the caller owns. Whole numbers are integers in it, even if written as 11.0
 * or 1e2. The reason never quotes the input: it may be a secret. Where the text has several lines,
 * the reason for a syntax error begins with the line's number. */
json_t *json_read_object(const char *bytes, size_t length, struct why *why);

/* The same for an object that starts on that line of a longer text. Every reason names its line. */
json_t *json_read_object_at(const char *bytes, size_t length, size_t line, struct why *why);

/* The length of the object or array that the text starts with, judged by its brackets alone. If
 * they never close, it is the whole length. */
size_t json_extent(const char *bytes, size_t length);

/* Refuses a key that is not in `known`, which ends with NULL. The object may be NULL. */
bool json_check_keys(const json_t *object, const char *const *known, struct why *why);

/* Getters that treat a field of the wrong type as absent. Strings are borrowed from the object. */
const char *json_text(const json_t *object, const char *key); /* "" if there is none */
int json_int(const json_t *object, const char *key, int otherwise);
bool json_flag(const json_t *object, const char *key);
bool json_is(const json_t *object, const char *key, const char *text);

/* The first object in the list whose `key` is that text, lent; or NULL. */
json_t *json_find(const json_t *list, const char *key, const char *text);

/* Checked fields. An optional field that is absent or null leaves *value as it was. */
enum field_presence { FIELD_OPTIONAL, FIELD_REQUIRED };

bool field_string(const json_t *object, const char *key, enum field_presence, const char **value,
                  struct why *why);
bool field_int(const json_t *object, const char *key, enum field_presence, int min, int max,
               int *value, struct why *why);
bool field_bool(const json_t *object, const char *key, enum field_presence, bool *value,
                struct why *why);
bool field_object(const json_t *object, const char *key, enum field_presence, json_t **value,
                  struct why *why);
bool field_array(const json_t *object, const char *key, enum field_presence, json_t **value,
                 struct why *why);

/* Releases the value in the slot, and stores `value`, taking its reference. Either may be NULL. */
void json_replace(json_t **slot, json_t *value);

/* A new array of the strings in a list that ends with NULL. */
json_t *json_strings(const char *const *list);
