#include "client/net/trust.h"

#include "common/os/shell.h"
#include "proto/message.h"
#include "proto/serving_file.h"

#include <stdlib.h>
#include <sys/socket.h>

/* Systems hand out the ports from here up to whoever asks for any. */
enum { FIRST_REUSED_PORT = 32768 };

void trust_connected(struct trust *trust, int socket)
{
    struct sockaddr_storage peer = {0};

    getpeername(socket, (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
    trust->reached = trust->address;
    trust->reached.is_web = false;
    if (trust->address.is_web)
        trust->reached.port = address_of((struct sockaddr *)&peer).port;
    trust->port_is_reused =
        address_is_loopback((struct sockaddr *)&peer) && trust->reached.port >= FIRST_REUSED_PORT;
}

static bool is_encrypted(const struct identity *identity)
{
    return *identity->fingerprint.text;
}

static bool matches(const struct trust *trust, const json_t *pin)
{
    return pin_matches(pin, &trust->seen, trust->address.host);
}

static struct phrase what_it_shows(const struct trust *trust)
{
    return is_encrypted(&trust->seen)
               ? text_format("has the fingerprint %.*s", FINGERPRINT_SHORT_DIGITS,
                             trust->seen.fingerprint.text)
               : text_format("does not encrypt");
}

/* `pin` names what to forget, and is NULL if nothing is stored. */
static void warn(const struct trust *trust, const char *claim, const char *pin, struct why *why)
{
    why_set(why, "%s %s: it %s. It may be an impostor, so nothing secret was sent",
            address_text(&trust->reached).text, claim, what_it_shows(trust).text);
    if (!pin)
        return;
    char *program = shell_command("highwave"), *word = shell_quote(pin);
    why_append(why, ". If its host confirms that, run: %s pins forget %s", program, word);
    free(word);
    free(program);
}

static void warn_of_changed_key(const struct trust *trust, const json_t *pin, struct why *why)
{
    warn(trust, "lacks the key of the server that you know",
         text_format("%.12s", json_text(pin, "fingerprint")).text, why);
}

static void take_admission(struct trust *trust, const json_t *holder)
{
    if (json_object_get(holder, "admission"))
        text_clean(trust->admission.text, sizeof trust->admission.text,
                   json_text(holder, "admission"));
}

/* May a server take over another's address? A password that was typed may be meant for the old one,
 * unless the user's invitation or the system vouches for the new. */
static bool may_be_newcomer(const struct trust *trust, const json_t *pins)
{
    bool is_pinned = false;

    for (size_t i = 0; i < json_array_size(pins); i++)
        is_pinned |= matches(trust, json_array_get(pins, i));
    return *trust->address.fingerprint.text || trust->seen.is_certified ||
           (!trust->has_password && (is_pinned || trust->port_is_reused));
}

static enum trust_verdict look_up(struct trust *trust, const json_t *pins)
{
    const json_t *expected = *trust->server_id ? pin_of_server(pins, trust->server_id) : NULL;
    const struct address *address =
        pin_at_address(pins, &trust->reached) ? &trust->reached : &trust->address;
    const json_t *pin = expected ? expected : pin_at_address(pins, address);

    if (pin && matches(trust, pin) && (expected || !*trust->server_id)) {
        take_admission(trust, pin);
        return TRUST_KNOWN;
    }
    if (expected)
        warn_of_changed_key(trust, expected, &trust->doubt);
    else if (trust->has_accepted && is_encrypted(&trust->accepted))
        warn(trust, "is not the server that was there just now", NULL, &trust->doubt);
    else if (pin && !matches(trust, pin) && !may_be_newcomer(trust, pins))
        warn(trust, "is not the server that was there before", address_text(address).text,
             &trust->doubt);
    return TRUST_UNKNOWN;
}

enum trust_verdict trust_identity(struct trust *trust, const struct identity *identity,
                                  struct why *why)
{
    const char *invited = trust->address.fingerprint.text;

    trust->seen = *identity;
    *trust->doubt.text = '\0';
    if (trust->has_accepted &&
        (text_equal(identity->fingerprint.text, trust->accepted.fingerprint.text) ||
         (identity->is_certified && trust->accepted.is_certified)))
        return TRUST_KNOWN;
    if (trust->data)
        serving_file_update_fingerprint(trust->data, &trust->address.fingerprint);
    if (*invited && !fingerprint_fits(invited, &identity->fingerprint)) {
        warn(trust, "is not the server of the invitation", NULL, why);
        why_append(why, ". Check the address and the fingerprint with its host");
        return TRUST_REFUSED;
    }
    if (trust->owner != OWNER_OTHER)
        return TRUST_KNOWN;

    json_auto_t *pins = pins_list(why);
    return pins ? look_up(trust, pins) : TRUST_REFUSED;
}

bool trust_expects_tls(const struct trust *trust, struct why *why)
{
    struct trust trial = *trust;

    if (trust_identity(&trial, &(struct identity){0}, NULL) != TRUST_REFUSED && !*trial.doubt.text)
        return false;
    if (!trust->has_accepted)
        why_append(why, " before it showed its key, so nothing secret was sent. If its host says "
                        "that it no longer encrypts, see `highwave pins --help`");
    return true;
}

/* The id is cut and cleaned just as it is for the files of keys and seats, or a longer one could
 * miss the pin and still find the keys. */
bool trust_answer(struct trust *trust, const json_t *answer, struct why *why)
{
    bool is_welcome = message_is(answer, "welcome");
    bool has_id = is_welcome || json_object_get(answer, "server_id");
    json_auto_t *pins = trust->owner == OWNER_OTHER ? pins_list(why) : json_array();
    char id[SERVER_ID_SIZE];

    text_clean(id, sizeof id, json_text(answer, "server_id"));
    if (!pins)
        return false;
    if (has_id && *trust->server_id && !text_equal(id, trust->server_id))
        return refuse(
            why, "another server answers at that address now%s",
            trust->has_accepted ? "" : "; if the match's has moved, give `continue` its --server");

    const json_t *pin = has_id ? pin_of_server(pins, id) : NULL;
    if (pin && !matches(trust, pin))
        warn_of_changed_key(trust, pin, &trust->doubt);
    if (*trust->doubt.text)
        return refuse(why, "%s", trust->doubt.text);
    take_admission(trust, is_welcome ? answer : pin);
    if (is_welcome)
        text_clean(trust->server_id, sizeof trust->server_id, id);
    trust->accepted = trust->seen;
    trust->has_accepted = true;
    return true;
}

bool trust_is_encrypted(const struct trust *trust)
{
    return is_encrypted(&trust->seen);
}

/* The arena's entrants reach its temporary server through a relay that reads their lines. */
bool trust_is_exposed(const struct trust *trust, const json_t *answer, struct why *why)
{
    if (is_encrypted(&trust->seen) || (trust->port_is_reused && json_flag(answer, "temporary")))
        return false;
    why_set(why,
            "Not encrypted: %s has no TLS, like highwave 0.1, so others on the network can read "
            "this connection.",
            address_text(&trust->reached).text);
    return true;
}

bool trust_remember(struct trust *trust, const json_t *welcome, struct why *why)
{
    char name[NAME_SIZE];
    const struct sighting sighting = {
        trust->server_id,        text_clean(name, sizeof name, json_text(welcome, "server_name")),
        trust->admission.text,   &trust->seen,
        &trust->address,         &trust->reached,
        trust->owner == OWNER_US};

    return !is_encrypted(&trust->seen) || trust->owner == OWNER_US_UNPINNED ||
           json_flag(welcome, "temporary") || pins_keep(&sighting, why) ||
           refuse_in(why, "This server will not be recognised next time: ");
}
