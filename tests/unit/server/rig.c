#include "tests/unit/server/rig.h"

#include "common/memory.h"
#include "common/os/folder.h"
#include "common/text.h"

#include <arpa/inet.h>
#include <search.h>
#include <sqlite3.h>
#include <unistd.h>

struct timer {
    const struct event *event; /* first, as the key */
    int64_t due_ms;
};

static int64_t now_ms = 1000000;
static struct rng dice;
static void *timers; /* a tree of struct timer, with every event that was ever given a timeout */
static int steps_to_fault, faults_left;
static const sqlite3_stmt *faulted;
static const char *slow_sql;
static int slow_ms;

int64_t __wrap_clock_ms(void);
struct timestamp __wrap_clock_timestamp(void);
void __wrap_randombytes_buf(void *bytes, size_t length);
int __wrap_event_add(struct event *event, const struct timeval *delay);
int __real_event_add(struct event *event, const struct timeval *delay);
int __wrap_sqlite3_step(sqlite3_stmt *statement), __real_sqlite3_step(sqlite3_stmt *statement);
int __wrap_sqlite3_reset(sqlite3_stmt *statement), __real_sqlite3_reset(sqlite3_stmt *statement);
void __wrap_server_log(const char *format, ...);

int64_t __wrap_clock_ms(void)
{
    return now_ms;
}

struct timestamp __wrap_clock_timestamp(void)
{
    return (struct timestamp){"2027-01-01T00:00:00Z"};
}

void __wrap_randombytes_buf(void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        ((unsigned char *)bytes)[i] = (unsigned char)rng_next(&dice);
}

void rig_seed(uint64_t seed)
{
    dice = rng_seeded(seed);
}

static int compare_events(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(struct event *));
}

static struct timer *timer_of(const struct event *event)
{
    struct timer **found = tfind(&event, &timers, compare_events);

    if (found)
        return *found;
    struct timer *timer = xcalloc(1, sizeof *timer);
    timer->event = event;
    allocated(tsearch(timer, &timers, compare_events));
    return timer;
}

int __wrap_event_add(struct event *event, const struct timeval *delay)
{
    if (delay)
        timer_of(event)->due_ms = now_ms + delay->tv_sec * 1000 + delay->tv_usec / 1000;
    return __real_event_add(event, delay);
}

/* Keeps the timer that libevent would run first, if it went by the rig's clock. */
static int keep_earliest(const struct event_base *base, const struct event *event, void *argument)
{
    struct timer *first = argument;

    (void)base;
    if (!evtimer_pending(event, NULL))
        return 0;
    int64_t due_ms = timer_of(event)->due_ms > now_ms ? timer_of(event)->due_ms : now_ms;
    if (due_ms < first->due_ms ||
        (due_ms == first->due_ms &&
         (!first->event || event_get_priority(event) < event_get_priority(first->event))))
        *first = (struct timer){event, due_ms};
    return 0;
}

/* Takes the first timer that is due by then off the loop, and moves the clock to it. */
static struct event *take_timer(const struct rig *rig, int64_t until_ms)
{
    struct timer first = {NULL, until_ms};

    event_base_foreach_event(rig->base, keep_earliest, &first);
    if (first.event)
        evtimer_del((struct event *)first.event);
    now_ms = first.due_ms > now_ms ? first.due_ms : now_ms;
    return (struct event *)first.event;
}

int __wrap_sqlite3_step(sqlite3_stmt *statement)
{
    if (slow_ms && strstr(sqlite3_sql(statement), slow_sql))
        now_ms += slow_ms;
    if (faults_left == 0 || steps_to_fault-- > 0)
        return __real_sqlite3_step(statement);
    faults_left--;
    faulted = statement;
    return SQLITE_FULL;
}

/* As SQLite's own does, it repeats the error of the step. */
int __wrap_sqlite3_reset(sqlite3_stmt *statement)
{
    int status = __real_sqlite3_reset(statement);

    if (statement != faulted)
        return status;
    faulted = NULL;
    return SQLITE_FULL;
}

void __wrap_server_log(const char *format, ...)
{
    (void)format;
}

void rig_fail_store(int steps, int count)
{
    steps_to_fault = steps;
    faults_left = count;
}

void rig_slow_store(const char *sql, int ms)
{
    slow_sql = sql;
    slow_ms = ms;
}

bool rig_store_fault_is_pending(void)
{
    return faults_left > 0;
}

struct rig *rig_new(void)
{
    struct rig *rig = xcalloc(1, sizeof *rig);
    struct why why;

    /* These tests commit thousands of times, and none of them is about the disk. */
    if (access("/dev/shm", W_OK) == 0)
        setenv("TMPDIR", "/dev/shm", true);
    rig_seed(1);
    rig_slow_store(NULL, 0);
    rig->base = event_base_new();
    event_base_priority_init(rig->base, EVENT_PRIORITIES);
    rig->folder = allocated(folder_make_temporary(&why));
    rig->config = (struct server_config){
        .data = rig->folder, .name = "rig", .grace_seconds = 60, .max_connections = 1000};
    return rig;
}

struct rig *rig_started(int grace_seconds)
{
    struct rig *rig = rig_new();

    rig->config.grace_seconds = grace_seconds;
    rig_start(rig);
    return rig;
}

void rig_free(struct rig *rig)
{
    server_close(rig->server);
    for (struct client *next = LIST_FIRST(&rig->clients); next;) {
        struct client *client = next;
        next = LIST_NEXT(client, in_rig);
        evbuffer_free(client->received);
        json_decref(client->last);
        free(client);
    }
    event_base_free(rig->base);
    folder_remove(rig->folder);
    free(rig->folder);
    free(rig);
}

void rig_start(struct rig *rig)
{
    struct why why;

    server_close(rig->server);
    if (!(rig->server = server_open(rig->base, &rig->config, &why)))
        fail_msg("%s", why.text);
}

void rig_stop(struct rig *rig)
{
    server_close(rig->server);
    rig->server = NULL;
}

void rig_settle(struct rig *rig)
{
    while (server_pass(rig->server))
        continue;
}

void rig_pass_time(struct rig *rig, int ms)
{
    int64_t end_ms = now_ms + ms;

    for (struct event *timer; (timer = take_timer(rig, end_ms > now_ms ? end_ms : now_ms));)
        event_get_callback(timer)(-1, EV_TIMEOUT, event_get_callback_arg(timer));
}

void rig_pause(int ms)
{
    now_ms += ms;
}

void rig_run_loop(struct rig *rig)
{
    enum { DUE_MAX = 64 };
    struct event *due[DUE_MAX];
    size_t count = 0;

    while (count < DUE_MAX && (due[count] = take_timer(rig, now_ms)))
        count++;
    for (size_t i = 0; i < count; i++)
        event_active(due[i], EV_TIMEOUT, 0);
    event_base_loop(rig->base, EVLOOP_NONBLOCK);
}

int rig_dial(int port)
{
    const struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {inet_addr(HOME)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);

    assert_int_equal(connect(fd, (const struct sockaddr *)&address, sizeof address), 0);
    return fd;
}

int rig_sql(const struct rig *rig, const char *text)
{
    sqlite3 *database;
    sqlite3_stmt *query;

    sqlite3_open(text_format("%s/highwave.db", rig->folder).text, &database);
    assert_int_equal(sqlite3_prepare_v2(database, text, -1, &query, NULL), SQLITE_OK);
    int number = sqlite3_step(query) == SQLITE_ROW ? sqlite3_column_int(query, 0) : 0;
    assert_int_equal(sqlite3_finalize(query), SQLITE_OK);
    sqlite3_close(database);
    return number;
}

static void flush(void *context, struct evbuffer *output)
{
    struct client *client = context;

    if (!client->deaf)
        evbuffer_add_buffer(client->received, output);
}

static void set_reading(void *context, bool on)
{
    ((struct client *)context)->reading = on;
}

static void release(void *context, bool politely)
{
    (void)politely;
    ((struct client *)context)->connection = NULL;
}

struct client *rig_arrive(struct rig *rig, const char *host)
{
    static const struct transport transport = {flush, set_reading, release};
    const struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {inet_addr(host)}};
    struct client *client = xmalloc(sizeof *client);

    *client = (struct client){.rig = rig, .received = evbuffer_new(), .reading = true};
    LIST_INSERT_HEAD(&rig->clients, client, in_rig);
    client->connection =
        connection_open(rig->server, &transport, client, (const struct sockaddr *)&address);
    return client;
}

struct client *rig_connect(struct rig *rig, const char *host)
{
    struct client *client = rig_arrive(rig, host);

    rig_settle(rig);
    return client;
}

struct client *rig_guest(struct rig *rig, const char *host)
{
    struct client *client = rig_connect(rig, host);

    client_ask(client, "welcome", "{'type':'hello','protocol':1,'name':'guest'}");
    return client;
}

struct client *client_queue(struct client *client, const char *format, ...)
{
    char line[8192];
    va_list arguments;

    va_start(arguments, format);
    int length = vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    for (char *quote = line; (quote = strchr(quote, '\''));)
        *quote = '"';
    line[length] = '\n';
    assert_non_null(client->connection);
    connection_receive(client->connection, line, length + 1);
    return client;
}

struct client *client_settle(struct client *client)
{
    rig_settle(client->rig);
    return client;
}

json_t *client_next(struct client *client)
{
    char *line = evbuffer_readln(client->received, NULL, EVBUFFER_EOL_LF);

    if (!line)
        return NULL;
    json_decref(client->last);
    client->last = json_loads(line, JSON_REJECT_DUPLICATES, NULL);
    free(line);
    assert_non_null(client->last);
    return client->last;
}

json_t *client_expect(struct client *client, const char *kind)
{
    json_t *message = client_next(client);

    while (message_is(message, "presence") && !text_equal(kind, "presence"))
        message = client_next(client);
    assert_string_equal(json_text(message, message_is(message, "error") ? "code" : "type"), kind);
    return message;
}

int client_drain(struct client *client)
{
    int count = 0;

    while (client_next(client))
        count++;
    return count;
}

json_t *client_skip_to(struct client *client, const char *type)
{
    for (json_t *message; (message = client_next(client));)
        if (message_is(message, type))
            return message;
    fail_msg("no %s came", type);
    return NULL;
}

void client_hang_up(struct client *client)
{
    if (client->connection)
        connection_drop(client->connection);
    rig_settle(client->rig);
}

struct client *rig_resume(struct rig *rig, const struct rig_match *match, int seat)
{
    struct client *client = rig_guest(rig, HOME);

    client_ask(client, "seated", "{'type':'resume','match':'%s','token':'%s'}", match->code,
               match->tokens[seat].text);
    return client;
}

void rig_note_seat(struct rig_match *match, struct client *client)
{
    int seat = json_int(client->last, "seat", 0);

    match->seats[seat] = client;
    text_clean(match->code, sizeof match->code, json_text(client->last, "match"));
    text_clean(match->tokens[seat].text, sizeof match->tokens[seat].text,
               json_text(client->last, "token"));
}

struct rig_match rig_begin_match(struct client *first, struct client *second, const char *create)
{
    struct rig_match match = {{first, second}};

    client_ask(first, "seated", "{'type':'create','seat':0,%s}", create);
    rig_note_seat(&match, first);
    client_ask(second, "seated", "{'type':'join','match':'%s'}", match.code);
    rig_note_seat(&match, second);
    for (int seat = 0; seat < SEATS; seat++) {
        client_expect(match.seats[seat], "start");
        client_expect(match.seats[seat], "state");
    }
    return match;
}
