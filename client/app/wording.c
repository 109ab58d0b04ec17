#include "client/app/wording.h"

#include "common/embedded.h"
#include "common/memory.h"
#include "proto/message.h"

#include <string.h>

extern const struct embedded_file wording_file[];

/* NULL if there is none. */
static const char *find(const char *group, const char *word)
{
    static json_t *entries;

    if (!entries)
        entries = allocated(json_loads(wording_file->bytes, 0, NULL));
    return json_string_value(
        json_object_get(entries, text_format("%s%s%s", group, *word ? "." : "", word).text));
}

struct phrase wording(const char *key, const char *name, const char *value)
{
    const char *rest = !name && find(key, "you") ? find(key, "you") : find(key, "");
    struct phrase filled = {""};

    for (const char *blank; rest && (blank = strchr(rest, '{')); rest = strchr(blank, '}') + 1) {
        const char *filling = strncmp(blank, "{name}", strlen("{name}")) == 0 ? name : value;
        filled =
            text_format("%s%.*s%s", filled.text, (int)(blank - rest), rest, filling ? filling : "");
    }
    return text_format("%s%s", filled.text, rest ? rest : "");
}

struct phrase wording_label(const char *group, const char *word)
{
    const char *known = find(group, word);
    struct phrase label = text_format("%s", known ? known : word);

    for (char *gap = label.text; (gap = strchr(gap, '_'));)
        *gap = ' ';
    return label;
}

void wording_refusal(const json_t *error, struct why *why)
{
    const char *known = find(
        "refusal", json_flag(error, "out_of_place") ? "out_of_place" : json_text(error, "code"));

    why_set(why, "%s", known ? known : message_cause(error));
}
