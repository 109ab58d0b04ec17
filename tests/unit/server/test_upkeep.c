/* A long-running server: pruning, and the limit on how fast one address fills the data folder. */
#include "tests/unit/server/rig.h"

#include "common/text.h"
#include "server/health.h"

#define ONCE "'once':'0123456789abcdef0123456789ab%04d'"
#define LONG_MATCH \
    "'game':'laserwars','settings':{'max_moves':5000,'move_seconds':0," HARMLESS_GRID "}"

enum { MINUTE_MS = 60000, HOUR_MS = 60 * MINUTE_MS };

static bool is_stored(const struct rig *rig, const struct rig_match *match)
{
    return rig_sql(rig, text_format("SELECT 1 FROM matches WHERE code = '%s'", match->code).text);
}

static int bytes_used(const struct rig *rig)
{
    return rig_sql(rig, "SELECT (page_count - freelist_count) * page_size"
                        " FROM pragma_page_count, pragma_freelist_count, pragma_page_size");
}

static void drain(const struct rig_match *match)
{
    while (client_next(match->seats[0]) || client_next(match->seats[1]))
        continue;
}

static void play(const struct rig_match *match, int plies)
{
    for (int ply = 0; ply < plies; ply++) {
        client_say(match->seats[ply % 2], "{'type':'act','action':'rotate %s'}",
                   ply % 4 < 2 ? "left" : "right");
        rig_pause(2);
        client_skip_to(match->seats[ply % 2], "state");
        drain(match);
    }
}

static struct rig_match played(struct client *first, int plies, bool private)
{
    static int number;
    const struct rig_match match = rig_begin_match(
        first, rig_guest(first->rig, HOME),
        text_format(LONG_MATCH ",'private':%s," ONCE, private ? "true" : "false", number++).text);

    play(&match, plies);
    client_ask(first, "chat", "{'type':'chat','text':'well played'}");
    client_ask(first, "over", "{'type':'resign'}");
    drain(&match);
    return match;
}

static struct client *recorded(struct rig *rig)
{
    static const char who[] = "'name':'ada','key':'0123456789abcdef0123456789abcdef'";
    struct client *client = rig_guest(rig, HOME);

    client_say(client, "{'type':'add_player',%s}", who);
    client_next(client);
    client_ask(client, "signed_in", "{'type':'sign_in',%s}", who);
    return client;
}

/* The rig's date is 2027-01-01. */
static void end_all_ten_days_ago(const struct rig *rig)
{
    rig_sql(rig,
            "UPDATE matches SET created = '2026-01-01T00:00:00Z', started = '2026-01-01T00:00:00Z',"
            " ended = iif(ended IS NULL, NULL, '2026-12-22T00:00:00Z')");
}

static void restart_keeping(struct rig *rig, int guest_days, int private_days)
{
    rig->config.retention = (struct retention){guest_days, private_days};
    rig->config.grace_seconds = 0;
    rig_start(rig);
    rig_pass_time(rig, 2000);
}

TEST(each_option_prunes_its_own_kind_of_match_once_that_is_old_enough)
{
    struct rig *rig = rig_new();

    restart_keeping(rig, 0, 0);
    const struct rig_match guests = played(rig_guest(rig, HOME), 2, false),
                           hidden = played(recorded(rig), 2, true),
                           shown = played(recorded(rig), 2, false),
                           running = rig_begin_match(rig_guest(rig, HOME), rig_guest(rig, HOME),
                                                     LONG_MATCH ",'private':true");
    end_all_ten_days_ago(rig);
    restart_keeping(rig, 0, 0);
    restart_keeping(rig, 11, 11);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM matches"), 4);
    restart_keeping(rig, 0, 10);
    assert_true(is_stored(rig, &guests) && !is_stored(rig, &hidden));
    rig_sql(rig, "UPDATE matches SET ended = NULL"); /* as an older release left them */
    restart_keeping(rig, 11, 1);
    assert_true(!is_stored(rig, &guests) && is_stored(rig, &shown) && is_stored(rig, &running));
    assert_int_equal(rig_sql(rig,
                             "SELECT count(*) FROM (SELECT match FROM plies UNION SELECT match FROM"
                             " chat UNION SELECT match FROM receipts)"),
                     1);
    assert_int_equal(rig_sql(rig, "SELECT losses FROM standings"), 2);
    struct client *guest = rig_guest(rig, HOME);
    client_ask(guest, "not_found", "{'type':'resume','match':'%s','token':'%s'}", guests.code,
               guests.tokens[0].text);
    rig_free(rig);
}

TEST(a_match_in_use_waits_and_its_fork_and_rematch_outlive_it)
{
    struct rig *rig = rig_new();

    restart_keeping(rig, 1, 0);
    struct rig_match old = played(rig_guest(rig, HOME), 4, false), next[2] = {0};
    end_all_ten_days_ago(rig);
    rig_pass_time(rig, HOUR_MS);
    assert_true(is_stored(rig, &old));

    struct client *forker = rig_guest(rig, HOME);
    client_ask(forker, "seated", "{'type':'fork','match':'%s','ply':3,'seat':0}", old.code);
    rig_note_seat(&next[0], forker);
    for (int seat = 0; seat < SEATS; seat++) {
        client_say(old.seats[seat], "{'type':'rematch','match':'%s','token':'%s'}", old.code,
                   old.tokens[seat].text);
        client_skip_to(old.seats[seat], "seated");
        rig_note_seat(&next[1], old.seats[seat]);
    }
    restart_keeping(rig, 1, 0);
    assert_false(is_stored(rig, &old));
    restart_keeping(rig, 1, 0);
    client_skip_to(rig_resume(rig, &next[1], 0), "state");
    struct client *joiner = rig_guest(rig, HOME);
    client_ask(joiner, "seated", "{'type':'join','match':'%s'}", next[0].code);
    for (int ply = 0; ply <= 3; ply++)
        assert_int_equal(json_int(client_skip_to(joiner, "state"), "ply", -1), ply);
    rig_free(rig);
}

TEST(a_tournaments_match_is_kept)
{
    struct rig *rig = rig_new();

    restart_keeping(rig, 0, 0);
    struct client *organizer = rig_guest(rig, HOME), *entrant = NULL;
    json_auto_t *created = json_incref(client_ask(
        organizer, "tournament_created",
        "{'type':'create_tournament','game':'blindsearch','format':'round_robin','private':true}"));
    const char *code = json_text(created, "tournament");
    for (int i = 0; i < SEATS; i++) {
        entrant = rig_guest(rig, HOME);
        client_ask(entrant, "entered", "{'type':'enter_tournament','tournament':'%s'}", code);
    }
    client_ask(organizer, "tournament",
               "{'type':'start_tournament','tournament':'%s','token':'%s'}", code,
               json_text(created, "token"));
    rig_pass_time(rig, 5000);
    client_say(entrant, "{'type':'resign'}");
    client_skip_to(entrant, "over");
    played(rig_guest(rig, HOME), 0, true);
    end_all_ten_days_ago(rig);
    restart_keeping(rig, 1, 1);
    assert_int_equal(rig_sql(rig, "SELECT group_concat(id, '') FROM matches"), 1);
    rig_free(rig);
}

TEST(a_long_match_goes_in_slices_through_faults_and_its_room_is_used_again)
{
    struct rig *rig = rig_new();

    restart_keeping(rig, 0, 0);
    const struct rig_match old = played(rig_guest(rig, HOME), 1500, false);
    const int pages = rig_sql(rig, "PRAGMA page_count");
    end_all_ten_days_ago(rig);
    rig->config.retention.guest_days = 1;
    rig_start(rig);
    while (rig_sql(rig, "SELECT count(*) FROM plies") == 1500)
        rig_pass_time(rig, 10);
    assert_int_equal(rig_sql(rig, "SELECT count(*) FROM plies"), 500);
    struct client *guest = rig_guest(rig, HOME);
    client_ask(guest, "not_found", "{'type':'watch','match':'%s'}", old.code);
    rig_fail_store(4, 1);
    rig_pass_time(rig, 1000);
    assert_true(!rig_store_fault_is_pending() && is_stored(rig, &old));
    rig_pass_time(rig, HOUR_MS);
    assert_false(is_stored(rig, &old));
    played(rig_guest(rig, HOME), 1400, false);
    assert_in_range(rig_sql(rig, "PRAGMA page_count"), 0, pages);
    rig_free(rig);
}

TEST(an_address_that_has_stored_its_share_can_finish_its_matches_and_begin_none)
{
    struct rig *rig = rig_new();
    const int share = (1 << 20) / 4;

    rig->config.max_growth_mib = 1;
    restart_keeping(rig, 0, 0);
    struct client *pest = rig_guest(rig, PEST), *other = rig_guest(rig, OTHER);
    const struct rig_match running =
        rig_begin_match(rig_guest(rig, PEST), rig_guest(rig, PEST), LONG_MATCH);
    const struct rig_match old = played(rig_guest(rig, HOME), 100, false);
    const int before = bytes_used(rig);

    for (int made = 0; made < share; made++, rig_pause(200)) {
        if (made % 2)
            client_say(pest, "{'type':'fork','match':'%s','ply':99,'seat':0}", old.code);
        else
            client_say(pest, "{'type':'create','game':'laserwars'," ONCE "}", 5000 + made);
        if (!message_is(client_next(pest), "seated"))
            break;
        struct client *guest = rig_guest(rig, HOME);
        client_ask(guest, "seated", "{'type':'join','match':'%s'}", json_text(pest->last, "match"));
        client_say(pest, "{'type':'resign'}");
        client_skip_to(pest, "over");
    }
    assert_string_equal(json_text(pest->last, "code"), "limit_reached");
    assert_in_range(bytes_used(rig) - before, share / 2, share);
    play(&running, 40);
    client_ask(running.seats[0], "limit_reached", "{'type':'chat','text':'hi'}");
    client_ask(other, "seated", "{'type':'create','game':'blindsearch'}");
    client_ask(pest, "limit_reached", "{'type':'join','game':'blindsearch'}");
    rig_pause(HOUR_MS);
    client_ask(pest, "seated", "{'type':'join','game':'blindsearch'}");
    rig_free(rig);
}

TEST(health_follows_the_store_and_cannot_be_used_to_keep_it_busy)
{
    struct rig *rig = rig_started(60);

    assert_true(health_check(rig->server));
    rig_fail_store(1, 1);
    assert_true(health_check(rig->server) && rig_store_fault_is_pending());
    rig_pause(MINUTE_MS);
    assert_false(health_check(rig->server));
    rig_pause(MINUTE_MS);
    assert_true(health_check(rig->server));
    rig_free(rig);
}

RUN_TESTS(
    cmocka_unit_test(each_option_prunes_its_own_kind_of_match_once_that_is_old_enough),
    cmocka_unit_test(a_match_in_use_waits_and_its_fork_and_rematch_outlive_it),
    cmocka_unit_test(a_tournaments_match_is_kept),
    cmocka_unit_test(a_long_match_goes_in_slices_through_faults_and_its_room_is_used_again),
    cmocka_unit_test(an_address_that_has_stored_its_share_can_finish_its_matches_and_begin_none),
    cmocka_unit_test(health_follows_the_store_and_cannot_be_used_to_keep_it_busy))
