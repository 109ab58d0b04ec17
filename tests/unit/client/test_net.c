/* Reaching a server. The getaddrinfo() here replaces the C library's, so a test is the name server.
 */
#include "tests/unit/unit.h"

#include "client/net/destination.h"
#include "client/net/dial.h"
#include "common/memory.h"
#include "common/os/descriptor.h"

#include <arpa/inet.h>
#include <unistd.h>

TEST(an_address_is_read_in_every_form)
{
    static const char *const cases[][3] = {
        {" attic\t", "attic:7455", ""},
        {"\xc2\xa0"
         "10.0.0.2 : 80 ",
         "10.0.0.2:80", ""},
        {" [::1]:9 ", "[::1]:9", ""},
        {"http://10.0.0.2:7456/#w4hn8c", "http://10.0.0.2:7456/", "W4HN8C"},
        {" <HTTP://attic.local/#W4HN8C/watch>. ", "http://attic.local:80/", "W4HN8C"},
        {"attic:7456/#W4HN8C", "http://attic:7456/", "W4HN8C"},
        {"http://[::1]:7456/", "http://[::1]:7456/", ""},
        {"http://attic:7456/?from=chat#/records", "http://attic:7456/", ""},
        {"https://games.example.org/#W4HN8C", "games.example.org:7455", "W4HN8C"},
    };
    struct destination to;

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(destination_parse(cases[i][0], &to, NULL));
        assert_string_equal(address_text(&to.address).text, cases[i][1]);
        assert_string_equal(to.code, cases[i][2]);
        assert_int_equal(to.only_watch, strstr(cases[i][0], "/watch") != NULL);
    }
    for (const char *const *bad = (const char *[]){"", " ", "a b", "http://", "http://a:x/", NULL};
         *bad; bad++)
        assert_false(destination_parse(*bad, &to, NULL));
}

TEST(a_code_is_read_in_every_form)
{
    static const char *const good[] = {" w4hn8c\n",   "#W4HN8C",
                                       "W4H N8C",     "w4h-n8c",
                                       "\"W4HN8C\".", "http://attic:7456/#W4HN8C/watch"};
    static const char *const bad[] = {"", "#", "W4HN8Ç", "http://attic:7456/", "attic/#/records"};
    char code[MATCH_CODE_SIZE];

    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(destination_parse_code(good[i], code, NULL));
        assert_string_equal(code, "W4HN8C");
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(destination_parse_code(bad[i], code, NULL));
}

/* A lookup waits for a byte on this pipe: the last byte of a loopback address, or 0 to fail. */
static int answers[2];

int getaddrinfo(const char *name, const char *service, const struct addrinfo *req,
                struct addrinfo **pai)
{
    struct {
        struct addrinfo info;
        struct sockaddr_in address;
    } * entry;
    unsigned char last;

    (void)name, (void)service, (void)req;
    if (read(answers[0], &last, 1) != 1 || !last)
        return EAI_NONAME;
    entry = xcalloc(1, sizeof *entry);
    entry->address =
        (struct sockaddr_in){.sin_family = AF_INET, .sin_addr = {htonl(127U << 24 | last)}};
    entry->info =
        (struct addrinfo){.ai_addr = (void *)&entry->address, .ai_addrlen = sizeof entry->address};
    *pai = &entry->info;
    return 0;
}

void freeaddrinfo(struct addrinfo *ai)
{
    free(ai);
}

static void on_dialed(void *outcome, int socket, const struct why *why)
{
    *(struct phrase *)outcome = text_format("%s", why ? why->text : "connected");
    if (socket >= 0)
        close(socket);
}

static int listen_on(const char *host, struct sockaddr_in *address)
{
    int listener = socket_open(AF_INET, SOCK_STREAM);

    inet_pton(AF_INET, host, &address->sin_addr);
    assert_int_equal(bind(listener, (void *)address, sizeof *address), 0);
    assert_int_equal(listen(listener, 4), 0);
    getsockname(listener, (void *)address, &(socklen_t){sizeof *address});
    return listener;
}

TEST(a_name_is_looked_up_at_each_connection_while_the_loop_runs)
{
    struct sockaddr_in bound = {.sin_family = AF_INET};
    const int listeners[] = {listen_on("127.0.0.1", &bound), listen_on("127.0.0.2", &bound)};
    struct event_base *base = event_base_new();
    struct phrase outcome;
    struct dialer *dialer =
        dialer_new(base, &(struct address){"attic", ntohs(bound.sin_port)}, on_dialed, &outcome);
    /* The answer, and the listener that is then reached: after a failure, the last known one. */
    static const int steps[][2] = {{0, -1}, {1, 0}, {2, 1}, {0, 1}};

    assert_int_equal(pipe(answers), 0);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        outcome = (struct phrase){""};
        dialer_start(dialer, 0);
        event_base_loop(base, EVLOOP_ONCE); /* this would never return if the lookup blocked it */
        assert_int_equal(write(answers[1], &(char){(char)steps[i][0]}, 1), 1);
        while (!*outcome.text)
            event_base_loop(base, EVLOOP_ONCE);
        assert_contains(outcome.text,
                        steps[i][1] < 0 ? "cannot find the host 'attic'" : "connected");
        assert_true(steps[i][1] < 0 || close(accept(listeners[steps[i][1]], NULL, NULL)) == 0);
    }
    dialer_start(dialer, 0);
    event_base_loop(base, EVLOOP_ONCE);
    dialer_free(dialer); /* nor does it wait for a lookup that is under way */
    event_base_free(base);
}

RUN_TESTS(cmocka_unit_test(an_address_is_read_in_every_form),
          cmocka_unit_test(a_code_is_read_in_every_form),
          cmocka_unit_test(a_name_is_looked_up_at_each_connection_while_the_loop_runs))
