#include "client/app/table/inside.h"
#include "common/os/clock.h"
#include "common/text.h"

static struct chair *chair_of(const struct table *table, int seat)
{
    struct chair *chairs = table->inside->chairs;

    return table->inside->chair_count > 1 && seat != NO_SEAT && chairs[1].seat == seat ? chairs + 1
                                                                                       : chairs;
}

int table_seat(const struct table *table)
{
    if (table->here[0] && table->here[1])
        return table->inside->last_seat;
    return table->here[0] ? 0 : table->here[1] ? 1 : NO_SEAT;
}

const struct transcript *table_stream(const struct table *table, int seat)
{
    return &chair_of(table, seat)->stream;
}

/* Of two streams one may be ahead, and the other is then the one at the table's ply. */
int table_turn(const struct table *table)
{
    const struct chair *chairs = table->inside->chairs;
    const struct chair *level = chairs + (chairs[0].stream.state_count - 1 > table->ply);
    int turn = json_int(level->stream.newest, "turn", NO_SEAT);

    return table->phase == TABLE_PLAYING && (turn == 0 || turn == 1) ? turn : NO_SEAT;
}

const json_t *table_legal(const struct table *table)
{
    const struct chair *chair = chair_of(table, table_seat(table));

    if (!chair->may_move || chair->stream.state_count - 1 != table->ply)
        return NULL;
    return json_object_get(chair->stream.newest, "legal");
}

static int time_until(int64_t deadline)
{
    int64_t left = deadline - clock_ms();

    return !deadline ? TABLE_NO_LIMIT : left < 0 ? 0 : (int)left;
}

int table_clock_ms(const struct table *table)
{
    return time_until(table->phase == TABLE_PLAYING ? table->inside->move_deadline : 0);
}

int table_grace_ms(const struct table *table, int seat)
{
    return time_until(table->away[seat] ? table->inside->grace_deadline[seat] : 0);
}

int table_claim_ms(const struct table *table, int seat)
{
    return time_until(table->away[seat] ? table->inside->claim_deadline[seat] : 0);
}

const char *table_cost_of_leaving(const struct table *table)
{
    bool created = table->inside->setup.game != NULL;

    if (table->phase == TABLE_WAITING && !venue_is_private(&table->venue))
        return created || table_seat(table) != NO_SEAT ? "The open match will be given up." : NULL;
    if (table->phase != TABLE_PLAYING || table_seat(table) == NO_SEAT)
        return NULL;
    switch (table->venue.kind) {
    case VENUE_SOLO:
        return table_clock_ms(table) == TABLE_NO_LIMIT
                   ? "You do not lose the match: it is kept, and you can continue it at any time."
                   : "The match is kept for you to continue, but its clock runs until you exit.";
    case VENUE_HOSTED:
        return "You can continue the match later. But if you stay away for a minute while the "
               "server runs, the other player may claim the win.";
    case VENUE_TEMPORARY:
        return "The match will be gone: with another highwave running, this one keeps nothing.";
    default:
        return "You lose the match unless you continue it soon: after a minute, the other player "
               "may claim the win.";
    }
}

static bool send_from(struct chair *chair, json_t *request)
{
    return chair_send(chair, request, NULL) ||
           refuse(&chair->table->error, "there is no connection to the server just now");
}

static bool is_playing(struct table *table)
{
    if (table->phase != TABLE_PLAYING)
        return refuse(&table->error, "the match %s",
                      table->phase < TABLE_PLAYING ? "has not started" : "is over");
    return table_seat(table) != NO_SEAT || refuse(&table->error, "you are only watching");
}

static bool send_as_player(struct table *table, int seat, const char *type)
{
    return is_playing(table) && send_from(chair_of(table, seat), message_new(type));
}

static bool decide(struct table *table, json_t *request)
{
    struct chair *chair = chair_of(table, table_seat(table));

    json_object_set_new(request, "id", json_integer(table->ply));
    chair->may_move = false;
    bool sent = send_from(chair, json_incref(request));
    if (sent)
        json_replace(&chair->decision, request);
    else
        json_decref(request);
    return sent;
}

bool table_act(struct table *table, const char *action)
{
    if (!is_playing(table))
        return false;
    if (!table_legal(table) && !table->link_down)
        return refuse(&table->error, "it is not your move");
    if (!text_is_line(action, CHAT_POINTS_MAX))
        return refuse(&table->error, "that is not an action");
    return decide(table,
                  json_pack("{ss ss si}", "type", "act", "action", action, "ply", table->ply));
}

bool table_resign(struct table *table)
{
    return is_playing(table) && decide(table, message_new("resign"));
}

bool table_claim(struct table *table)
{
    return send_as_player(table, table_seat(table), "claim");
}

bool table_chat(struct table *table, const char *text)
{
    if (!text_is_line(text, CHAT_POINTS_MAX))
        return refuse(&table->error, "a line of chat has 1 to %d characters", CHAT_POINTS_MAX);
    return send_from(chair_of(table, table_seat(table)),
                     json_pack("{ss ss}", "type", "chat", "text", text));
}

/* Of two at one keyboard, it is the other who answers an offer, whoever is to move. */
static int answering_seat(const struct table *table)
{
    bool both = table->here[0] && table->here[1];

    return both && table->draw_offer != NO_SEAT ? 1 - table->draw_offer : table_seat(table);
}

bool table_offer_draw(struct table *table)
{
    return send_as_player(table, answering_seat(table), "offer_draw");
}

bool table_decline_draw(struct table *table)
{
    return is_playing(table) && send_from(chair_of(table, answering_seat(table)),
                                          json_pack("{ss sb}", "type", "answer_draw", "accept", 0));
}

/* One who made a match for others to play has no seat to ask from, and makes it again. */
static json_t *rematch_request(struct table *table)
{
    struct chair *leader = table->inside->chairs;
    struct setup *setup = &table->inside->setup;
    const struct seat_plan first = setup->seats[0];

    if (leader->seat != NO_SEAT)
        return json_pack("{ss ss sO}", "type", "rematch", "match", table->code, "token",
                         leader->token);
    if (!setup->game)
        return NULL;
    setup->seats[0] = setup->seats[1];
    setup->seats[1] = first;
    return enter_create_request(table);
}

bool table_rematch(struct table *table)
{
    struct chair *leader = table->inside->chairs;

    if (table->phase != TABLE_OVER)
        return refuse(&table->error, "the match is not over");
    if (leader->request)
        return true;
    if (!leader->link)
        return refuse(&table->error, "there is no connection to the server");
    if (!(leader->request = rematch_request(table)))
        return refuse(&table->error, "only a player can ask for a rematch");
    enter_ask(leader);
    return true;
}

bool table_add_bot(struct table *table, const struct bot_options *options)
{
    if (table->phase != TABLE_WAITING)
        return refuse(&table->error, "the match has no empty seat");
    json_t *request = message_new("add_bot");
    bot_options_write(options, request);
    return send_from(table->inside->chairs, request);
}
