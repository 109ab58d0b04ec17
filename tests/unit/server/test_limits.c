/* Each limit of server/caps.h refuses quickly, and spares everyone else. */
#include "tests/unit/server/rig.h"

#include "proto/request.h"
#include "server/caps.h"
#include "server/listener.h"
#include "server/web/http_socket.h"

#include <event2/bufferevent.h>
#include <unistd.h>

static const char KEY[] = "0123456789abcdef0123456789abcdef";

/* From an address of its own. */
static struct client *stranger(struct rig *rig, int number)
{
    char host[32];

    snprintf(host, sizeof host, "198.18.%d.%d", number / 200, 1 + number % 200);
    return rig_guest(rig, host);
}

TEST(one_address_gets_only_so_many_connections)
{
    struct rig *rig = rig_started(0);
    struct client *last = NULL;

    for (int i = 0; i < CONNECTIONS_PER_ADDRESS; i++) {
        last = rig_guest(rig, PEST);
        rig_guest(rig, HOME);
    }
    struct client *late = rig_connect(rig, PEST);
    client_expect(late, "server_full");
    assert_null(late->connection);
    rig_guest(rig, OTHER);
    rig_guest(rig, HOME);
    client_hang_up(last);
    rig_guest(rig, PEST);
    rig_free(rig);
}

TEST(loopback_is_limited_on_request)
{
    struct rig *rig = rig_new();

    rig->config.limit_loopback = true;
    rig_start(rig);
    for (int i = 0; i < CONNECTIONS_PER_ADDRESS; i++)
        rig_guest(rig, HOME);
    client_expect(rig_connect(rig, HOME), "server_full");
    rig_free(rig);
}

TEST(a_flood_is_refused_but_never_a_move)
{
    struct rig *rig = rig_started(0);
    struct client *pest = rig_guest(rig, PEST), *other = rig_guest(rig, OTHER);
    int answered = 0;

    rig_begin_match(pest, other, "'game':'laserwars','settings':{" HARMLESS_GRID "}");
    for (int i = 0; i < 2 * REQUESTS_BURST; i++) {
        client_say(pest, "{'type':'ping'}");
        answered += message_is(client_next(pest), "pong");
    }
    assert_in_range(answered, REQUESTS_BURST - 20, REQUESTS_BURST);
    client_ask(pest, "rate_limited", "{'type':'ping'}");
    client_ask(other, "pong", "{'type':'ping'}");
    client_ask(pest, "state", "{'type':'act','action':'rotate left'}");
    rig_pass_time(rig, 1000);
    client_ask(pest, "pong", "{'type':'ping'}");
    rig_free(rig);
}

TEST(a_flood_gets_only_its_share_of_a_pass)
{
    struct rig *rig = rig_started(0);
    struct client *pest = rig_guest(rig, HOME), *other = rig_guest(rig, HOME);

    for (int i = 0; i < 5000; i++)
        client_queue(pest, "{'type':'ping'}");
    client_queue(other, "{'type':'ping'}");
    server_pass(rig->server);
    client_expect(other, "pong");
    assert_int_equal(client_drain(pest), WORK_PER_PASS);
    assert_false(pest->reading);

    /* A second flood halves the first one's share, and takes no more of anyone else's time. */
    for (int i = 0; i < 5000; i++)
        client_queue(other, "{'type':'ping'}");
    server_pass(rig->server);
    client_drain(pest);
    client_drain(other);
    server_pass(rig->server);
    server_pass(rig->server);
    assert_int_equal(client_drain(pest) + client_drain(other), 2 * WORK_PER_PASS);
    rig_settle(rig);
    assert_true(pest->reading);
    rig_free(rig);
}

TEST(chat_is_rationed)
{
    struct rig *rig = rig_started(0);
    struct client *pest = rig_guest(rig, PEST);

    rig_begin_match(pest, rig_guest(rig, OTHER), "'game':'blindsearch'");
    for (int i = 0; i < CHATS_BURST; i++)
        client_ask(pest, "chat", "{'type':'chat','text':'hi'}");
    client_ask(pest, "rate_limited", "{'type':'chat','text':'hi'}");
    client_ask(pest, "rate_limited", "{'type':'offer_draw'}");
    rig_pass_time(rig, 1000 / CHATS_PER_SECOND);
    client_ask(pest, "chat", "{'type':'chat','text':'hi'}");
    rig_free(rig);
}

TEST(after_wrong_passwords_even_the_right_one_waits)
{
    static const char hello[] = "{'type':'hello','protocol':1,'name':'x','password':'%s'}";
    struct rig *rig = rig_new();

    rig->config.password = "right";
    rig_start(rig);
    for (int i = 0; i < WRONG_GUESSES_BURST; i++) {
        struct client *pest = rig_connect(rig, PEST);
        client_ask(pest, "unauthorized", hello, "wrong");
        assert_null(pest->connection);
    }
    struct client *pest = rig_connect(rig, PEST), *other = rig_connect(rig, OTHER);
    client_ask(pest, "rate_limited", hello, "right");
    client_ask(other, "welcome", hello, "right");
    rig_pass_time(rig, WRONG_GUESS_MS);
    client_ask(pest, "welcome", hello, "right");
    rig_free(rig);
}

TEST(the_admission_lets_the_right_password_past_a_lock_out)
{
    static const char hello[] =
        "{'type':'hello','protocol':1,'name':'x','password':'%s','admission':'%s'}";
    struct rig *rig = rig_started(0);
    const struct secret admission = rig->server->admission = secret_new();

    rig->server->config.password = "right";
    client_ask(rig_connect(rig, PEST), "unauthorized", hello, "wrong", admission.text);
    for (int i = 1; i < WRONG_GUESSES_BURST; i++)
        client_ask(rig_connect(rig, PEST), "unauthorized", hello, "wrong", "");
    client_ask(rig_connect(rig, PEST), "rate_limited", hello, "right", "");
    client_ask(rig_connect(rig, PEST), "rate_limited", hello, "right", KEY);
    client_ask(rig_connect(rig, PEST), "rate_limited", hello, "wrong", admission.text);

    const json_t *welcome =
        client_ask(rig_connect(rig, PEST), "welcome", hello, "right", admission.text);
    assert_string_equal(json_text(welcome, "admission"), admission.text);
    rig_free(rig);
}

TEST(wrong_codes_lock_out_codes_but_no_token_or_key)
{
    static const char resume[] = "{'type':'resume','match':'%s','token':'%s'}";
    struct rig *rig = rig_started(0);
    struct client *pest = rig_guest(rig, PEST), *host = rig_guest(rig, HOME);
    struct rig_match matches[2];

    for (int i = 0; i < 2; i++)
        matches[i] =
            rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), "'game':'blindsearch'");
    client_ask(matches[1].seats[0], "over", "{'type':'resign'}");
    client_ask(host, "player_added", "{'type':'add_player','name':'mo','key':'%s'}", KEY);
    client_ask(host, "code_issued", "{'type':'issue_code','name':'mo','host_key':'%s'}",
               rig->server->host_key);
    rig->server->config.password = "right";
    for (int i = 0; i < WRONG_GUESSES_BURST; i++)
        client_ask(pest, "not_found", "{'type':'watch','match':'AAAAAA'}");

    json_auto_t *refusal = json_incref(client_ask(pest, "rate_limited", resume, "AAAAAA", KEY));
    for (int i = 0; i < 2; i++) {
        assert_true(
            json_equal(refusal, client_ask(pest, "rate_limited", resume, matches[i].code, KEY)));
        client_ask(pest, "rate_limited", "{'type':'watch','match':'%s'}", matches[i].code);
        client_ask(pest, "rate_limited", "{'type':'join','match':'%s','token':'x'}",
                   matches[i].code);
        client_ask(pest, "rate_limited", "{'type':'rematch','match':'%s','token':'x'}",
                   matches[i].code);
    }
    client_ask(pest, "rate_limited", "{'type':'redeem_code','name':'mo','key':'%s','code':'%s'}",
               KEY, json_text(host->last, "code"));
    client_ask(pest, "rate_limited", "{'type':'sign_in','name':'mo','key':'x%s'}", KEY);

    /* These use up the address's requests too. */
    for (int i = 0; i < REQUESTS_BURST; i++)
        client_ask(pest, "rate_limited", "{'type':'watch','match':'AAAAAA'}");
    for (int i = 0; i < 2; i++) {
        struct client *neighbour = rig_connect(rig, PEST);
        client_ask(neighbour, "welcome",
                   "{'type':'hello','protocol':1,'name':'x','password':'right'}");
        client_ask(neighbour, "signed_in", "{'type':'sign_in','name':'mo','key':'%s'}", KEY);
        client_ask(neighbour, "seated", resume, matches[i].code, matches[i].tokens[0].text);
    }
    rig_pass_time(rig, WRONG_GUESS_MS);
    client_ask(pest, "watching", "{'type':'watch','match':'%s'}", matches[0].code);
    rig_free(rig);
}

static void leave_a_match_open(struct client *client, const char *answer)
{
    client_ask(client, answer, "{'type':'create','game':'blindsearch'}");
    client_hang_up(client);
}

TEST(matches_are_capped_for_an_address_and_in_all)
{
    struct rig *rig = rig_started(0);

    for (int i = 0; i <= MATCHES_PER_ADDRESS; i++) {
        rig_pass_time(rig, 1000);
        leave_a_match_open(rig_guest(rig, PEST),
                           i < MATCHES_PER_ADDRESS ? "seated" : "limit_reached");
    }
    leave_a_match_open(rig_guest(rig, OTHER), "seated");
    while (rig->server->match_count < MATCHES_MAX)
        leave_a_match_open(rig_guest(rig, HOME), "seated");
    leave_a_match_open(rig_guest(rig, OTHER), "limit_reached");
    rig_free(rig);
}

TEST(watchers_bots_and_players_are_capped)
{
    struct rig *rig = rig_started(0);
    struct client *host = rig_guest(rig, HOME), *pest = rig_guest(rig, PEST);
    struct rig_match match =
        rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME), "'game':'blindsearch'");

    for (int i = 0; i <= WATCHERS_MAX; i++) {
        struct client *watcher = stranger(rig, i);
        client_ask(watcher, i < WATCHERS_MAX ? "watching" : "limit_reached",
                   "{'type':'watch','match':'%s'}", match.code);
    }
    for (int i = 0; i <= BOTS_MAX; i++) {
        struct client *creator = rig_guest(rig, HOME);
        client_ask(creator, "watching", "{'type':'create','game':'laserwars','sit':false}");
        client_ask(creator, i < BOTS_MAX ? "bot_added" : "limit_reached", "{'type':'add_bot'}");
    }
    for (int i = 0; i <= NEW_PLAYERS_BURST; i++)
        client_ask(pest, i < NEW_PLAYERS_BURST ? "player_added" : "rate_limited",
                   "{'type':'add_player','name':'p%d','key':'%s'}", i, KEY);
    for (int i = NEW_PLAYERS_BURST; i <= PLAYERS_MAX; i++)
        client_ask(host, i < PLAYERS_MAX ? "player_added" : "limit_reached",
                   "{'type':'add_player','name':'p%d','key':'%s'}", i, KEY);
    rig_free(rig);
}

TEST(a_trickle_does_not_put_off_the_hello_deadline)
{
    struct rig *rig = rig_started(0);
    struct client *slow = rig_connect(rig, PEST);

    rig_pass_time(rig, HELLO_MS - 1);
    client_ask(slow, "pong", "{'type':'ping'}");
    rig_pass_time(rig, 1);
    client_expect(slow, "bad_request");
    assert_null(slow->connection);
    assert_null(rig_guest(rig, PEST)->connection->deadline);
    rig_free(rig);
}

TEST(a_deaf_watcher_is_dropped_and_a_slow_catch_up_waits)
{
    struct rig *rig = rig_started(0);
    struct client *deaf = rig_guest(rig, PEST), *slow = rig_guest(rig, OTHER);
    struct rig_match match =
        rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME),
                        "'game':'laserwars','settings':{'max_moves':5000," HARMLESS_GRID "}");

    client_ask(deaf, "watching", "{'type':'watch','match':'%s'}", match.code);
    deaf->deaf = slow->deaf = true;
    for (int ply = 0; ply < 5000; ply++) {
        client_say(match.seats[ply % 2], "{'type':'act','action':'rotate left'}");
        if (ply == 1000)
            client_say(slow, "{'type':'watch','match':'%s'}", match.code);
    }
    assert_null(deaf->connection);
    assert_true(evbuffer_get_length(slow->connection->output) < 2 * (size_t)OUTPUT_PAUSE);

    slow->deaf = false;
    connection_writable(slow->connection);
    for (int second = 0; second < 10; second++)
        rig_pass_time(rig, 1000);
    client_expect(slow, "watching");
    client_expect(slow, "start");
    for (int ply = 0; ply <= 5000; ply++)
        assert_int_equal(json_int(client_expect(slow, "state"), "ply", -1), ply);
    client_expect(slow, "over");
    rig_free(rig);
}

struct web_port {
    struct http_sockets sockets;
    ev_ssize_t may_write; /* at once, in answer to the newest request; 0 until that comes */
};

static void note_write_limit(struct evhttp_request *request, void *argument)
{
    struct web_port *port = argument;

    assert_non_null(http_sockets_admit(&port->sockets, request));
    port->may_write = bufferevent_get_write_limit(
        evhttp_connection_get_bufferevent(evhttp_request_get_connection(request)));
    evhttp_send_reply(request, HTTP_NOCONTENT, NULL, NULL);
}

static ev_ssize_t ask_for_the_page(struct rig *rig, struct web_port *port, int fd)
{
    dprintf(fd, "GET / HTTP/1.1\r\nHost: " HOME "\r\n\r\n");
    for (port->may_write = 0; !port->may_write;)
        event_base_loop(rig->base, EVLOOP_ONCE);
    return port->may_write;
}

TEST(an_address_is_written_to_slowly_while_it_has_no_work_left)
{
    static const struct proxies no_proxies;
    struct rig *rig = rig_started(0);
    struct evhttp *http = evhttp_new(rig->base);
    struct web_port port;
    struct address bound;

    rig->server->config.limit_loopback = true;
    http_sockets_init(&port.sockets, http, rig->server, &no_proxies, NULL);
    evhttp_set_gencb(http, note_write_limit, &port);
    evhttp_bind_listener(http, listener_open(rig->base, &(struct address){HOME, 0}, &bound, NULL));

    int fd = rig_dial(bound.port);
    assert_int_equal(ask_for_the_page(rig, &port, fd), EV_SSIZE_MAX);
    peer_spend(peer_find(&port.sockets.peers, HOME), ALLOW_WORK, WORK_BURST);
    assert_in_range(ask_for_the_page(rig, &port, fd), 1, HTTP_SLOW_WRITE_PER_SECOND);
    rig_pause(1000);
    assert_int_equal(ask_for_the_page(rig, &port, fd), EV_SSIZE_MAX);
    close(fd);
    evhttp_free(http);
    http_sockets_clear(&port.sockets);
    rig_free(rig);
}

RUN_TESTS(cmocka_unit_test(an_address_is_written_to_slowly_while_it_has_no_work_left),
          cmocka_unit_test(one_address_gets_only_so_many_connections),
          cmocka_unit_test(loopback_is_limited_on_request),
          cmocka_unit_test(a_flood_is_refused_but_never_a_move),
          cmocka_unit_test(a_flood_gets_only_its_share_of_a_pass),
          cmocka_unit_test(chat_is_rationed),
          cmocka_unit_test(after_wrong_passwords_even_the_right_one_waits),
          cmocka_unit_test(the_admission_lets_the_right_password_past_a_lock_out),
          cmocka_unit_test(wrong_codes_lock_out_codes_but_no_token_or_key),
          cmocka_unit_test(matches_are_capped_for_an_address_and_in_all),
          cmocka_unit_test(watchers_bots_and_players_are_capped),
          cmocka_unit_test(a_trickle_does_not_put_off_the_hello_deadline),
          cmocka_unit_test(a_deaf_watcher_is_dropped_and_a_slow_catch_up_waits))
