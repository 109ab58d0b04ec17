#include "client/bot/resident/resident.h"

#include "common/memory.h"
#include "common/os/clock.h"
#include "common/os/folder.h"
#include "common/os/keepalive.h"
#include "common/os/secret.h"
#include "proto/request_challenge.h"

#include <ctype.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

enum {
    ASK_AGAIN_MS = 2000,
    LOOK_AGAIN_MS = 1000,
    /* Long enough for the server to notice that an earlier resident's connections are dead. */
    TAKE_UP_MS = DEAD_AFTER_MS + 2 * KEEPALIVE_CHECK_MS,
};

/* The steps by which it becomes available, on each connection. */
static const char STEP_ID[] = "step";

struct resident {
    struct event_base *base;
    const struct resident_options *options;
    int most;
    struct why *why;
    bool failed;

    char *secret;
    struct secret key;
    char server_id[SERVER_ID_SIZE];
    struct link *link;
    json_t *step; /* the request that is waiting for its answer */
    struct event *ask_again, *look_again;
    int64_t take_up_until; /* 0 until its matches are first listed */
    struct sitting *sittings[RESIDENT_MATCHES_MAX];
};

/* The one secret of all this user's residents. The folder is locked, since two may start at once.
 */
static char *load_secret(struct why *why)
{
    char *folder = user_path(USER_DATA, ""), *path = user_path(USER_DATA, "bot.key");
    bool ok = folder_make(folder, why);
    int lock = open(folder, O_RDONLY | O_CLOEXEC);

    if (lock >= 0)
        flock(lock, LOCK_EX);
    char *secret = ok ? secret_keep_file(path, why) : NULL;
    if (lock >= 0)
        close(lock);
    free(path);
    free(folder);
    return secret;
}

/* A key for each server and name, so that no server learns one that is good elsewhere. The id keeps
 * its case, since it does in the pins, and they alone tie an id to a server. */
static struct secret key_for(const char *secret, const char *server_id, const char *name)
{
    char *text = xformat("%s\n%s\n%s", text_trimmed(secret).text, server_id, name);
    const char *id = strchr(text, '\n'), *after_id = strrchr(text, '\n');

    for (char *letter = text; *letter; letter++)
        if (letter < id || letter > after_id)
            *letter = (char)tolower((unsigned char)*letter);
    const struct secret key = secret_hash(text);
    free(text);
    return key;
}

static void give_up(struct resident *resident, const struct why *why)
{
    if (!resident->failed)
        *resident->why = *why;
    resident->failed = true;
    event_base_loopbreak(resident->base);
}

/* Takes over the request. */
static void take_step(struct resident *resident, json_t *request)
{
    json_object_set_new(request, "id", json_string(STEP_ID));
    json_replace(&resident->step, json_incref(request));
    event_del(resident->ask_again);
    link_send(resident->link, request);
}

static void on_ask_again(evutil_socket_t unused, short what, void *context)
{
    struct resident *resident = context;

    (void)unused, (void)what;
    take_step(resident, json_incref(resident->step));
}

static json_t *player_request(const struct resident *resident, enum request_type type)
{
    return player_request_write(
        type, (struct player_request){resident->options->entrant.name, resident->key.text});
}

static void on_sitting_ended(void *context, struct sitting *sitting, const struct why *why)
{
    struct resident *resident = context;

    if (why) { /* If it never sat down, the challenger must not be left waiting. */
        fprintf(stderr, "%s: %s\n", sitting_code(sitting), why->text);
        link_send(resident->link, decline_request_write(sitting_code(sitting)));
    }
    for (int i = 0; i < RESIDENT_MATCHES_MAX; i++)
        if (resident->sittings[i] == sitting)
            resident->sittings[i] = NULL;
    sitting_free(sitting);
}

/* A sitting that waits for a rematch keeps its slot until that is needed. NULL for no room. */
static struct sitting **free_slot(struct resident *resident, int most)
{
    struct sitting **empty = NULL, **idle = NULL;
    int taken = 0, playing = 0;

    for (struct sitting **slot = resident->sittings;
         slot < resident->sittings + RESIDENT_MATCHES_MAX; slot++) {
        if (!*slot)
            empty = slot;
        else if (sitting_is_idle(*slot))
            idle = slot;
        taken += *slot != NULL;
        playing += *slot && !sitting_is_idle(*slot);
    }
    return playing >= most ? NULL : taken < most ? empty : idle;
}

static bool sits_in(const struct resident *resident, const char *code)
{
    for (int i = 0; i < RESIDENT_MATCHES_MAX; i++)
        if (resident->sittings[i] && text_equal(sitting_code(resident->sittings[i]), code))
            return true;
    return false;
}

/* False if there is no room. */
static bool sit(struct resident *resident, const char *code, const char *token, int most)
{
    const struct sitting_options options = {
        resident->options, code,    token, resident->key.text, resident->server_id,
        on_sitting_ended,  resident};
    struct sitting **slot = free_slot(resident, most);

    if (sits_in(resident, code))
        return true;
    if (!slot)
        return false;
    sitting_free(*slot);
    *slot = sitting_open(resident->base, &options, NULL);
    return *slot != NULL;
}

static bool is_away(const json_t *match)
{
    const json_t *seat;
    size_t i;

    json_array_foreach (json_object_get(match, "away"), i, seat)
        if (json_equal(seat, json_object_get(match, "seat")))
            return true;
    return false;
}

/* Resumes what an earlier resident left. Another program may be playing under the same name, so it
 * takes no seat that is held, or is in another game or a tournament, and none once it has settled.
 */
static void take_up_matches(struct resident *resident, const json_t *matches)
{
    const json_t *match;
    size_t i;

    if (!resident->take_up_until)
        resident->take_up_until = clock_ms() + TAKE_UP_MS;
    if (clock_ms() > resident->take_up_until)
        return;
    json_array_foreach (matches, i, match) {
        const char *code = json_text(match, "match");
        if (!json_is(match, "game", resident->options->game->name) ||
            !json_is(match, "status", "running") || *json_text(match, "tournament") ||
            sits_in(resident, code))
            continue;
        if (is_away(match))
            sit(resident, code, json_text(match, "token"), RESIDENT_MATCHES_MAX);
        else
            event_add_ms(resident->look_again, LOOK_AGAIN_MS);
    }
}

static void on_look_again(evutil_socket_t unused, short what, void *context)
{
    struct resident *resident = context;

    (void)unused, (void)what;
    link_send(resident->link, list_my_matches_request_write(NULL, false));
}

static void on_refusal(struct resident *resident, const json_t *error)
{
    const char *name = resident->options->entrant.name;
    bool signs_in = message_is(resident->step, "sign_in");
    struct why why;

    if (message_says_retry(error)) {
        if (!signs_in) /* which the link repeats */
            event_add_ms(resident->ask_again, ASK_AGAIN_MS);
        return;
    }
    if (signs_in && message_is_error(error, ERROR_NOT_FOUND)) {
        take_step(resident, player_request(resident, REQUEST_ADD_PLAYER));
        return;
    }
    if (signs_in && message_is_error(error, ERROR_UNAUTHORIZED))
        why_set(&why, "the name %s is someone else's on this server; choose another with --name",
                name);
    else if (message_is(resident->step, "add_player") || signs_in)
        why_set(&why, "cannot record the name %s: %s", name, message_cause(error));
    else
        why_set(&why, "this server takes no challenges: %s", message_cause(error));
    give_up(resident, &why);
}

static void on_step_answered(struct resident *resident, const json_t *answer)
{
    const struct resident_options *options = resident->options;

    if (message_is(answer, "error")) {
        on_refusal(resident, answer);
    } else if (message_is(answer, "player_added")) {
        take_step(resident, player_request(resident, REQUEST_SIGN_IN));
    } else if (message_is(answer, "signed_in")) {
        take_step(resident, list_my_matches_request_write(NULL, false));
    } else if (message_is(answer, "my_matches")) {
        take_up_matches(resident, json_object_get(answer, "matches"));
        take_step(resident,
                  be_available_request_write((const char *[]){options->game->name, NULL}));
    } else {
        puts(text_format("%s is available for %s on %s", options->entrant.name,
                         options->game->title, address_text(&options->link.address).text)
                 .text);
        fflush(stdout);
    }
}

static void on_message(void *context, json_t *message)
{
    struct resident *resident = context;
    const char *code = json_text(message, "match");

    if (message_is(message, "welcome")) {
        text_clean(resident->server_id, sizeof resident->server_id,
                   json_text(message, "server_id"));
        resident->key =
            key_for(resident->secret, resident->server_id, resident->options->entrant.name);
        take_step(resident, player_request(resident, REQUEST_SIGN_IN));
    } else if (json_is(message, "id", STEP_ID)) {
        on_step_answered(resident, message);
    } else if (message_is(message, "my_matches")) {
        take_up_matches(resident, json_object_get(message, "matches"));
    } else if (message_is(message, "signed_out")) {
        give_up(resident, &(struct why){"the host has deleted its record, or given it a new key"});
    } else if (message_is(message, "challenged") && !sit(resident, code, NULL, resident->most)) {
        fprintf(stderr, "%s\n",
                text_format("%s: declined, with %d at once already", code, resident->most).text);
        link_send(resident->link, decline_request_write(code));
    }
}

static void on_status(void *resident, enum link_status status, const struct why *why)
{
    if (status == LINK_FAILED)
        give_up(resident, why);
    else if (status == LINK_DOWN)
        fprintf(stderr, "highwave-bot: %s; trying again\n", why->text);
}

bool resident_run(struct event_base *base, const struct resident_options *options, int most,
                  struct why *why)
{
    struct resident resident = {base, options, most, why, .secret = load_secret(why)};

    if (!resident.secret)
        return false;
    resident.ask_again = allocated(evtimer_new(base, on_ask_again, &resident));
    resident.look_again = allocated(evtimer_new(base, on_look_again, &resident));
    resident.link = link_open(base, &options->link,
                              (struct link_handlers){on_message, on_status, &resident}, why);
    bool ok = resident.link && event_base_dispatch(base) == 0 && !resident.failed;
    for (int i = 0; i < RESIDENT_MATCHES_MAX; i++)
        sitting_free(resident.sittings[i]);
    link_close(resident.link);
    event_free(resident.ask_again);
    event_free(resident.look_again);
    json_decref(resident.step);
    free(resident.secret);
    return ok;
}

static void on_visit_ended(void *context, struct sitting *sitting, const struct why *why)
{
    struct resident *resident = context;

    sitting_free(sitting);
    resident->sittings[0] = NULL;
    if (why)
        give_up(resident, why);
    event_base_loopbreak(resident->base);
}

bool resident_visit(struct event_base *base, const struct resident_options *options,
                    const char *code, struct why *why)
{
    struct resident resident = {base, options, .why = why};

    resident.sittings[0] = sitting_open(
        base,
        &(struct sitting_options){options, code, .ended = on_visit_ended, .context = &resident},
        why);
    bool ok = resident.sittings[0] && event_base_dispatch(base) == 0 && !resident.failed;
    sitting_free(resident.sittings[0]);
    return ok;
}
