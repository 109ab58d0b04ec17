#include "common/json.h"

#include "common/text.h"

#include <limits.h>
#include <math.h>
#include <string.h>

/* What can be told of a text's first object or array without parsing it. */
struct outline {
    size_t length;
    bool too_deep; /* jansson's own limit is fixed at 2048 levels, and it recurses that deep */
    bool has_reals;
};

static struct outline outline_of(const char *bytes, size_t length)
{
    struct outline outline = {length};
    bool quoted = false;
    int depth = 0;

    for (size_t i = 0; i < length; i++) {
        char byte = bytes[i];
        if (byte == '"')
            quoted = !quoted;
        else if (quoted)
            i += byte == '\\';
        else if (byte == '[' || byte == '{')
            outline.too_deep |= ++depth > JSON_DEPTH_MAX;
        else if ((byte == ']' || byte == '}') && --depth <= 0)
            outline.length = length = i + 1;
        else if (byte == '.' || byte == 'e' || byte == 'E')
            outline.has_reals |= i > 0 && bytes[i - 1] >= '0' && bytes[i - 1] <= '9';
    }
    return outline;
}

size_t json_extent(const char *bytes, size_t length)
{
    return outline_of(bytes, length).length;
}

/* JSON has one kind of number, and some writers give every one a fraction. Returns a new reference:
 * an integer for a whole real, else the same value, with its members changed. */
static json_t *with_integers(json_t *value)
{
    double real = json_real_value(value);
    const char *key;
    json_t *member;
    size_t i;

    if (json_is_real(value) && fabs(real) <= 0x1p53 && real == trunc(real))
        return json_integer((json_int_t)real);
    json_object_foreach (value, key, member)
        json_object_set_new(value, key, with_integers(member));
    json_array_foreach (value, i, member)
        json_array_set_new(value, i, with_integers(member));
    return json_incref(value);
}

static const char *syntax_cause(const json_error_t *error)
{
    switch (json_error_code(error)) {
    case json_error_invalid_utf8:
        return "the text is not UTF-8";
    case json_error_premature_end_of_input:
        return "the JSON ends too soon";
    case json_error_end_of_input_expected:
        return "there is more text after the JSON";
    case json_error_duplicate_key:
        return "a key is given twice";
    case json_error_numeric_overflow:
        return "a number is too large";
    case json_error_null_character:
    case json_error_null_byte_in_key:
        return "a string holds a NUL character";
    default:
        return "this is not valid JSON (check commas, brackets and plain double quotes; no "
               "comments)";
    }
}

json_t *json_read_object_at(const char *bytes, size_t length, size_t line, struct why *why)
{
    const struct outline outline = outline_of(bytes, length);
    json_auto_t *value = NULL;
    json_error_t error;

    if (memchr(bytes, '\0', length)) {
        why_set(why, "the text holds a NUL byte; it must be UTF-8");
    } else if (outline.too_deep) {
        why_set(why, "the JSON is nested more than %d deep", JSON_DEPTH_MAX);
    } else if (!(value =
                     json_loadb(bytes, length, JSON_REJECT_DUPLICATES | JSON_DECODE_ANY, &error))) {
        why_set(why, "column %d: %s", error.column, syntax_cause(&error));
        if (memchr(bytes, '\n', length)) {
            why_prefix(why, "line %zu, ", (line ? line - 1 : 0) + (size_t)error.line);
            return NULL;
        }
    } else if (json_is_object(value)) {
        return outline.has_reals ? with_integers(value) : json_incref(value);
    } else {
        why_set(why, "expected a JSON object, in braces");
    }
    if (line)
        why_prefix(why, "line %zu: ", line);
    return NULL;
}

json_t *json_read_object(const char *bytes, size_t length, struct why *why)
{
    return json_read_object_at(bytes, length, 0, why);
}

bool json_check_keys(const json_t *object, const char *const *known, struct why *why)
{
    const char *key;
    json_t *value;

    json_object_foreach ((json_t *)object, key, value) {
        if (text_listed(key, known))
            continue;
        why_set(why, "\"%.40s\" is not a key here; there are", key);
        why_append_list(why, known);
        why_add_key(why, key);
        return false;
    }
    return true;
}

const char *json_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static bool in_range(const json_t *value, int min, int max)
{
    return json_is_integer(value) && json_integer_value(value) >= min &&
           json_integer_value(value) <= max;
}

int json_int(const json_t *object, const char *key, int otherwise)
{
    const json_t *value = json_object_get(object, key);
    return in_range(value, INT_MIN, INT_MAX) ? (int)json_integer_value(value) : otherwise;
}

bool json_flag(const json_t *object, const char *key)
{
    return json_is_true(json_object_get(object, key));
}

bool json_is(const json_t *object, const char *key, const char *text)
{
    return text_equal(json_string_value(json_object_get(object, key)), text);
}

json_t *json_find(const json_t *list, const char *key, const char *text)
{
    json_t *each;
    size_t i;

    json_array_foreach (list, i, each)
        if (json_is(each, key, text))
            return each;
    return NULL;
}

/* What every field_ function does when the field is not of the kind that it wants. */
static bool may_be_absent(const json_t *field, const char *key, enum field_presence presence,
                          const char *kind, struct why *why)
{
    if (field && !json_is_null(field))
        return refuse_key(why, key, "must be %s", kind);
    return presence == FIELD_OPTIONAL || refuse_key(why, key, "is missing");
}

bool field_string(const json_t *object, const char *key, enum field_presence presence,
                  const char **value, struct why *why)
{
    const json_t *field = json_object_get(object, key);

    if (!json_is_string(field))
        return may_be_absent(field, key, presence, "a string", why);
    *value = json_string_value(field);
    return true;
}

bool field_int(const json_t *object, const char *key, enum field_presence presence, int min,
               int max, int *value, struct why *why)
{
    const json_t *field = json_object_get(object, key);

    if (!field || json_is_null(field))
        return may_be_absent(field, key, presence, "a number", why);
    if (!in_range(field, min, max))
        return refuse_key(why, key, "must be a whole number from %d to %d%s", min, max,
                          json_is_string(field) ? ", without quotes" : "");
    *value = (int)json_integer_value(field);
    return true;
}

bool field_bool(const json_t *object, const char *key, enum field_presence presence, bool *value,
                struct why *why)
{
    const json_t *field = json_object_get(object, key);

    if (!json_is_boolean(field))
        return may_be_absent(field, key, presence, "true or false", why);
    *value = json_is_true(field);
    return true;
}

bool field_object(const json_t *object, const char *key, enum field_presence presence,
                  json_t **value, struct why *why)
{
    json_t *field = json_object_get(object, key);

    if (!json_is_object(field))
        return may_be_absent(field, key, presence, "an object", why);
    *value = field;
    return true;
}

bool field_array(const json_t *object, const char *key, enum field_presence presence,
                 json_t **value, struct why *why)
{
    json_t *field = json_object_get(object, key);

    if (!json_is_array(field))
        return may_be_absent(field, key, presence, "a list", why);
    *value = field;
    return true;
}

void json_replace(json_t **slot, json_t *value)
{
    json_decref(*slot);
    *slot = value;
}

json_t *json_strings(const char *const *list)
{
    json_t *array = json_array();

    for (; *list; list++)
        json_array_append_new(array, json_string(*list));
    return array;
}
