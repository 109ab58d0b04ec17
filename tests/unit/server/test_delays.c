/* The server's own delays are charged to nobody. */
#include "tests/unit/server/rig.h"

#include "common/memory.h"
#include "common/os/keepalive.h"
#include "server/caps.h"
#include "server/listener.h"
#include "server/tcp.h"
#include "server/web/web.h"

#include <unistd.h>

static const char ACT[] = "{\"type\":\"act\",\"ply\":0,\"action\":\"rotate left\"}\n";
static const char HELLO[] = "{\"type\":\"hello\",\"protocol\":1,\"name\":\"late\"}\n";

enum { CHARGED_MS = 20 }; /* of each delay */

static struct rig_match begin_in(struct rig *rig, int move_seconds)
{
    char create[256];

    snprintf(create, sizeof create,
             "'game':'laserwars','settings':{'move_seconds':%d," HARMLESS_GRID "}", move_seconds);
    return rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), create);
}

static struct rig *rig_with_max_wait(void)
{
    struct rig *rig = rig_new();

    rig->config.max_wait_seconds = 100;
    rig_start(rig);
    return rig;
}

/* Nothing but presence comes until exactly then. */
static json_t *expect_after(struct client *client, int ms, const char *kind)
{
    rig_pass_time(client->rig, ms - 1);
    for (json_t *message; (message = client_next(client));)
        assert_true(message_is(message, "presence"));
    rig_pass_time(client->rig, 1);
    return client_expect(client, kind);
}

TEST(a_pause_is_credited_to_every_wait_and_the_new_times_are_told)
{
    struct rig *rig = rig_with_max_wait();
    struct client *stalled = begin_in(rig, 0).seats[1];

    rig_pass_time(rig, 50000);
    client_expect(stalled, "stall_warning");
    struct client *clocked = begin_in(rig, 2).seats[1], *silent = rig_connect(rig, HOME);
    struct rig_match left = begin_in(rig, 0);
    client_ask(left.seats[0], "state", "{'type':'act','action':'rotate left'}");
    client_hang_up(left.seats[1]);
    client_expect(left.seats[0], "presence");

    rig_pause(3600000 + CHARGED_MS);
    client_ask(left.seats[0], "bad_request", "{'type':'claim'}");
    rig_pass_time(rig, 0);
    assert_json(client_next(left.seats[0]),
                "{'type':'presence','seat':1,'present':false,'grace_ms':59980,'claim_ms':59980}");
    assert_json(client_next(stalled), "{'type':'stall_warning','seat':0,'ms_left':49980}");
    expect_after(clocked, 2000 - CHARGED_MS, "state");
    expect_after(silent, HELLO_MS - 2000, "bad_request");
    expect_after(stalled, 50000 - HELLO_MS, "over");
    expect_after(left.seats[0], 10000, "over");
    rig_free(rig);
}

TEST(a_slow_disk_is_credited_but_does_not_stop_the_clock)
{
    struct rig *rig = rig_with_max_wait();
    struct client *waiting = begin_in(rig, 2).seats[1], *talker = begin_in(rig, 0).seats[0];

    rig_slow_store("COMMIT", 50);
    for (int i = 0; i < 60; i++)
        client_ask(talker, "chat", "{'type':'chat','text':'hi'}");
    expect_after(waiting, 2000 - 60 * CHARGED_MS, "state");
    rig_free(rig);
}

TEST(grace_starts_when_all_matches_are_restored)
{
    struct rig *rig = rig_with_max_wait();

    for (int i = 0; i < 10; i++)
        begin_in(rig, 0);
    rig_slow_store("FROM plies", 200);
    rig_start(rig);
    rig_pass_time(rig, 59999);
    assert_int_equal(rig->server->match_count, 10);
    rig_pass_time(rig, 1);
    assert_int_equal(rig->server->match_count, 0);
    rig_free(rig);
}

/* The rest use real sockets and libevent's loop, with the rig's clock. */
struct port {
    struct rig *rig;
    struct evconnlistener *listener;
    struct address bound;
    struct tcp *tcp;
    struct web *web;
};

static struct port port_open(bool http)
{
    static const struct web_options no_options;
    struct port port = {rig_with_max_wait()};

    port.listener =
        listener_open(port.rig->base, &(struct address){"127.0.0.1", 0}, &port.bound, NULL);
    if (http)
        port.web = web_start(port.rig->server, port.listener, &no_options, 0, NULL);
    else
        port.tcp = tcp_start(port.rig->server, port.listener);
    return port;
}

static void port_close(struct port *port)
{
    rig_stop(port->rig);
    tcp_stop(port->tcp);
    web_stop(port->web);
    if (port->tcp)
        evconnlistener_free(port->listener);
    rig_free(port->rig);
}

/* Returns once the server's side has it all, though the server has not run. */
static void deliver(const struct port *port, int fd, const char *lines)
{
    if (port->web)
        dprintf(fd,
                "POST /api/connect HTTP/1.1\r\nHost: 127.0.0.1:%d\r\n"
                "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n%s",
                port->bound.port, strlen(lines), lines);
    else
        dprintf(fd, "%s", lines);
    while (keepalive_check(fd) != KEEPALIVE_DONE)
        continue;
}

static char *lines_to_resume(const struct rig_match *match, const char *then)
{
    return xformat("%s{\"type\":\"resume\",\"match\":\"%s\",\"token\":\"%s\"}\n%s", HELLO,
                   match->code, match->tokens[0].text, then);
}

/* The delay is too short to be credited, so only the order of serving saves the player. */
static void run_just_past_the_deadline(struct rig *rig)
{
    rig_pause(50);
    rig_run_loop(rig);
}

TEST(a_move_in_a_socket_that_is_not_yet_accepted_beats_the_clock)
{
    for (int http = 0; http < 2; http++) {
        struct port port = port_open(http);
        struct rig_match match = begin_in(port.rig, 2);
        char *lines = lines_to_resume(&match, ACT);
        int fd = rig_dial(port.bound.port);
        rig_pass_time(port.rig, 1975);
        deliver(&port, fd, lines);
        run_just_past_the_deadline(port.rig);
        assert_true(json_is(client_expect(match.seats[1], "state"), "action", "rotate left"));
        close(fd);
        free(lines);
        port_close(&port);
    }
}

TEST(a_resume_that_has_arrived_beats_the_end_of_grace_and_a_claim)
{
    for (int http = 0; http < 2; http++) {
        struct port port = port_open(http);
        struct rig_match match = begin_in(port.rig, 0);
        char *lines = lines_to_resume(&match, "");
        int fd = rig_dial(port.bound.port);
        client_hang_up(match.seats[0]);
        client_expect(match.seats[1], "presence");
        rig_pass_time(port.rig, 59975);
        client_queue(match.seats[1], "{'type':'claim'}");
        deliver(&port, fd, lines);
        run_just_past_the_deadline(port.rig);
        assert_true(json_flag(client_next(match.seats[1]), "present"));
        client_expect(match.seats[1], "bad_request");
        assert_int_equal(port.rig->server->match_count, 1);
        close(fd);
        free(lines);
        port_close(&port);
    }
}

TEST(a_hello_has_its_whole_time_and_is_read_before_that_ends)
{
    for (int http = 0; http < 2; http++) {
        struct port port = port_open(http);
        int fd = rig_dial(port.bound.port);
        rig_run_loop(port.rig);
        rig_pause(60000);
        rig_pass_time(port.rig, HELLO_MS - CHARGED_MS - 25);
        deliver(&port, fd, HELLO);
        run_just_past_the_deadline(port.rig);
        assert_int_equal(port.rig->server->connection_count, 1);
        assert_int_equal(TAILQ_FIRST(&port.rig->server->connections)->state, CONNECTION_READY);
        close(fd);
        port_close(&port);
    }
}

struct flood {
    struct event *event;
    struct client *waiting;
    int passes;
};

static void on_flood(evutil_socket_t unused, short what, void *argument)
{
    struct flood *flood = argument;

    (void)unused, (void)what;
    flood->passes++;
    if (evbuffer_get_length(flood->waiting->received) > 0)
        event_del(flood->event);
}

TEST(a_server_that_is_never_idle_still_ends_a_move)
{
    struct rig *rig = rig_with_max_wait();
    struct flood flood = {.waiting = begin_in(rig, 2).seats[1]};
    int ends[2];

    assert_int_equal(pipe(ends), 0);
    flood.event = event_new(rig->base, ends[1], EV_WRITE | EV_PERSIST, on_flood, &flood);
    rig_pass_time(rig, 1975);
    event_add(flood.event, NULL);
    alarm(60); /* or a failure would never end */
    run_just_past_the_deadline(rig);
    alarm(0);
    assert_true(flood.passes >= 5);
    assert_int_equal(json_int(client_expect(flood.waiting, "state"), "ply", -1), 1);
    event_free(flood.event);
    close(ends[0]);
    close(ends[1]);
    rig_free(rig);
}

RUN_TESTS(cmocka_unit_test(a_pause_is_credited_to_every_wait_and_the_new_times_are_told),
          cmocka_unit_test(a_slow_disk_is_credited_but_does_not_stop_the_clock),
          cmocka_unit_test(grace_starts_when_all_matches_are_restored),
          cmocka_unit_test(a_move_in_a_socket_that_is_not_yet_accepted_beats_the_clock),
          cmocka_unit_test(a_resume_that_has_arrived_beats_the_end_of_grace_and_a_claim),
          cmocka_unit_test(a_hello_has_its_whole_time_and_is_read_before_that_ends),
          cmocka_unit_test(a_server_that_is_never_idle_still_ends_a_move))
