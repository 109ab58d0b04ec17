#include "client/app/results.h"

#include "client/app/tournament/tournament_state.h"
#include "common/memory.h"
#include "common/os/process.h"
#include "common/text.h"
#include "proto/request_tournament.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PAGES_AT_ONCE = 4, PAGE_PAUSE_MS = 500 }; /* to stay within a server's rate of requests */

static const char SERVER_PROGRAM[] = "highwave-server";

struct results_source results_of_folder(const char *folder)
{
    return (struct results_source){.folder = xstrdup(folder)};
}

bool results_of_server(struct app *app, const struct server_target *server,
                       struct results_source *source, struct why *why)
{
    *source = (struct results_source){app, lobby_open(app, server, NULL, NULL, why)};
    return source->lobby;
}

void results_close(struct results_source *source)
{
    lobby_close(source->lobby);
    free(source->folder);
}

const char *results_origin(const struct results_source *source)
{
    return source->lobby ? source->lobby->server.server_name : source->folder;
}

struct reply {
    bool came;
    json_t *answer;
    struct why *why;
};

static void on_answer(void *context, const json_t *answer, const struct why *why)
{
    struct reply *reply = context;

    reply->came = true;
    reply->answer = json_deep_copy(answer);
    if (!answer)
        why_set(reply->why, "%s", why->text);
}

static json_t *ask_server(struct results_source *source, json_t *request, struct why *why)
{
    struct reply reply = {.why = why};

    lobby_ask(source->lobby, request, on_answer, &reply);
    while (!reply.came)
        event_base_loop(source->app->base, EVLOOP_ONCE);
    return reply.answer;
}

static char *read_to_end(int input, size_t *length)
{
    char *text, bytes[16384];
    FILE *out = xopen_memstream(&text, length);

    for (ssize_t got; (got = read(input, bytes, sizeof bytes)) > 0 || (got < 0 && errno == EINTR);)
        fwrite(bytes, 1, got > 0 ? (size_t)got : 0, out);
    fclose(out);
    close(input);
    return text;
}

/* What the server program printed instead of an answer, without its own name in front. */
static void explain(char *text, struct why *why)
{
    const char *cause = strstr(text, ": ");

    text[strcspn(text, "\n")] = '\0';
    why_set(why, "%s", cause ? cause + 2 : "highwave-server gave no answer");
}

/* Only the server program links the database's library. */
static json_t *ask_folder(const char *folder, json_t *request, struct why *why)
{
    char *program = process_sibling(SERVER_PROGRAM), *text = json_dumps(request, JSON_COMPACT);
    const char *const argv[] = {program, "--data", folder, "--answer", allocated(text), NULL};
    int output;
    pid_t child = process_start(
        argv, (struct child_streams){CHILD_NULL, CHILD_PIPE, CHILD_PIPE, &output}, why);
    size_t length;

    json_decref(request);
    free(program);
    free(text);
    if (child < 0)
        return NULL;
    text = read_to_end(output, &length);

    int status = process_wait(child);
    json_t *answer = status == 0 ? json_read_object(text, length, why) : NULL;
    if (status != 0)
        explain(text, why);
    free(text);
    return answer;
}

json_t *results_ask(struct results_source *source, json_t *request, struct why *why)
{
    return source->lobby ? ask_server(source, request, why)
                         : ask_folder(source->folder, request, why);
}

json_t *results_records(struct results_source *source, const struct game *game, struct why *why)
{
    struct list_players_request list = {game, .limit = PAGE_MAX};
    json_auto_t *players = json_array();

    for (;;) {
        json_auto_t *page = results_ask(source, list_players_request_write(list), why);
        if (!page)
            return NULL;
        json_array_extend(players, json_object_get(page, "players"));
        if (json_int(page, "next", 0) <= list.offset)
            return json_incref(players);
        list.offset = json_int(page, "next", 0);
    }
}

json_t *results_tournaments(struct results_source *source, struct why *why)
{
    json_auto_t *answer = results_ask(source, list_tournaments_request_write(false), why);
    json_t *list = answer ? json_array() : NULL;

    json_array_extend(list, json_object_get(answer, "tournaments"));
    return list;
}

json_t *results_tournament(struct results_source *source, const char *code, struct why *why)
{
    struct tournament_request asked = {code};
    json_auto_t *whole = NULL;

    for (int pages = 0; pages == 0 || asked.before; pages++) {
        if (source->lobby && pages >= PAGES_AT_ONCE)
            poll(NULL, 0, PAGE_PAUSE_MS);
        json_auto_t *page =
            results_ask(source, tournament_request_write(REQUEST_GET_TOURNAMENT, asked), why);
        if (!page)
            return NULL;
        asked.before = tournament_add_page(&whole, page);
    }
    for (const char *const *key = (const char *[]){"type", "id", "next", "organizer", NULL}; *key;
         key++)
        json_object_del(whole, *key);
    return json_incref(whole);
}
