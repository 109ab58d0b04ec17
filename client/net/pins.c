#include "client/net/pins.h"

#include "client/net/destination.h"
#include "common/os/stored.h"

#include <string.h>

enum { PREFIX_DIGITS_MIN = 8, ADDRESSES_MAX = 32 };

static bool has_fingerprint(const json_t *pin, struct why *why)
{
    const char *digits = json_text(pin, "fingerprint");

    return (strlen(digits) == FINGERPRINT_DIGITS && !digits[strspn(digits, "0123456789abcdef")]) ||
           refuse_key(why, "fingerprint", "must be %d digits from 0 to f", FINGERPRINT_DIGITS);
}

static bool check(const json_t *content, struct why *why)
{
    const json_t *pins = json_object_get(content, "pins");

    if (!stored_check_entries(content, "pins", (const char *[]){"server_id", NULL}, why))
        return false;
    for (size_t i = 0; i < json_array_size(pins); i++)
        if (!has_fingerprint(json_array_get(pins, i), why))
            return refuse_in_entry(why, "pins", i);
    return true;
}

static const struct stored_file file = {USER_DATA, "pins.json", FILE_PRIVATE, check};

/* Where the text is in one of a pin's lists, or -1. */
static int position(const json_t *pin, const char *list, const char *text)
{
    const struct phrase wanted = text_lower_case(text);
    const json_t *each;
    size_t i;

    json_array_foreach (json_object_get(pin, list), i, each)
        if (text_equal(json_string_value(each), wanted.text))
            return (int)i;
    return -1;
}

static void add(json_t *pin, const char *list, const char *text)
{
    json_t *items = stored_array(pin, list);

    if (position(pin, list, text) < 0)
        json_array_append_new(items, json_string(text_lower_case(text).text));
    if (json_array_size(items) > ADDRESSES_MAX)
        json_array_remove(items, 0);
}

json_t *pins_list(struct why *why)
{
    json_auto_t *content = stored_read(&file, why);

    return content ? json_incref(stored_array(content, "pins")) : NULL;
}

json_t *pin_of_server(const json_t *pins, const char *server_id)
{
    return json_find(pins, "server_id", server_id);
}

json_t *pin_at_address(const json_t *pins, const struct address *address)
{
    const struct phrase text = address_text(address);
    json_t *pin;
    size_t i;

    json_array_foreach (pins, i, pin)
        if (position(pin, "addresses", text.text) >= 0)
            return pin;
    return NULL;
}

/* Anyone can get a certificate for a name of their own, so it must be one of this server's. */
bool pin_matches(const json_t *pin, const struct identity *identity, const char *host)
{
    return json_is(pin, "fingerprint", identity->fingerprint.text) ||
           (identity->is_certified && position(pin, "names", host) >= 0);
}

/* Gives the address to `owner`, which may be NULL. False if no other pin had it. */
static bool move_address(const json_t *pins, const struct address *address, json_t *owner)
{
    const struct phrase text = address_text(address);
    json_t *old = pin_at_address(pins, address);

    if (old && old != owner)
        json_array_remove(json_object_get(old, "addresses"),
                          (size_t)position(old, "addresses", text.text));
    if (owner)
        add(owner, "addresses", text.text);
    return old != owner;
}

static void update(json_t *pins, const struct sighting *seen)
{
    json_t *pin = pin_of_server(pins, seen->server_id);
    bool is_new = !pin;

    if (is_new)
        json_array_append_new(pins, pin = json_pack("{ss}", "server_id", seen->server_id));
    else if (!seen->replaces && !pin_matches(pin, seen->identity, seen->dialled->host))
        return; /* another program has just pinned it */
    json_object_set_new(pin, "server_name", json_string(seen->server_name));
    json_object_set_new(pin, "fingerprint", json_string(seen->identity->fingerprint.text));
    if (is_new || seen->identity->is_certified)
        add(pin, "names", seen->dialled->host);
    move_address(pins, seen->dialled, pin);
    move_address(pins, seen->reached, pin);
    if (*seen->admission)
        json_object_set_new(pin, "admission", json_string(seen->admission));
}

bool pins_keep(const struct sighting *sighting, struct why *why)
{
    struct stored_change change;

    if (!stored_begin(&change, &file, why))
        return false;
    update(stored_array(change.content, "pins"), sighting);
    return stored_commit(&change, why);
}

static bool remove_by_fingerprint(json_t *pins, const char *start)
{
    size_t length = strlen(start), before = json_array_size(pins);

    for (size_t i = before; length >= PREFIX_DIGITS_MIN && i-- > 0;)
        if (strncmp(json_text(json_array_get(pins, i), "fingerprint"), start, length) == 0)
            json_array_remove(pins, i);
    return json_array_size(pins) < before;
}

bool pins_forget(const char *which, struct why *why)
{
    struct stored_change change;
    struct destination typed;

    if (!stored_begin(&change, &file, why))
        return false;
    json_t *pins = json_object_get(change.content, "pins");
    bool found =
        remove_by_fingerprint(pins, text_lower_case(text_trimmed(which).text).text) ||
        (destination_parse(which, &typed, NULL) && move_address(pins, &typed.address, NULL));
    return stored_commit(&change, why) &&
           (found || refuse(why, "no pin has the fingerprint or the address '%s'", which));
}

static json_t *portable_part(const json_t *pin)
{
    return json_pack("{ss ss ss sO*}", "server_id", json_text(pin, "server_id"), "server_name",
                     json_text(pin, "server_name"), "fingerprint", json_text(pin, "fingerprint"),
                     "names", json_object_get(pin, "names"));
}

json_t *pins_export(const char *server_id)
{
    json_auto_t *pins = pins_list(NULL);
    const json_t *pin = pin_of_server(pins, server_id);

    return pin ? portable_part(pin) : NULL;
}

bool pins_import(const json_t *pin, struct why *why)
{
    struct stored_change change;

    if (!has_fingerprint(pin, why) || !stored_begin(&change, &file, why))
        return false;
    json_t *pins = stored_array(change.content, "pins");
    if (!pin_of_server(pins, json_text(pin, "server_id")))
        json_array_append_new(pins, portable_part(pin));
    return stored_commit(&change, why);
}
