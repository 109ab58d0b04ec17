#include "client/app/files/keys.h"
#include "client/app/match/internal.h"
#include "common/text.h"
#include "proto/request_challenge.h"

static struct add_bot_request bot_request(const struct setup *setup, int seat)
{
    const struct seat_plan *plan = &setup->seats[seat];

    return (struct add_bot_request){plan->bot, seat, text_or_null(plan->name),
                                    text_or_null(plan->look)};
}

json_t *enter_create_request(struct client_match *match)
{
    const struct setup *setup = &match->internal->setup;
    const struct secret once = secret_new();
    int seat = !seat_plan_is_here(&setup->seats[0]);
    bool sits = seat_plan_is_here(&setup->seats[seat]);
    struct create_request create = {
        setup->game,     setup->settings, sits ? seat : NO_SEAT,
        setup->unlisted, !sits,           sits ? text_or_null(setup->seats[seat].look) : NULL,
        once.text};

    for (int each = 0; each < SEATS; each++)
        if ((match->internal->bot_wanted[each] = setup->seats[each].kind == SEAT_COMPUTER))
            create.bots[create.bot_count++] = bot_request(setup, each);
    return setup->challenged ? challenge_request_write(setup->challenged, create)
                             : create_request_write(create);
}

json_t *enter_seat_request(enum request_type type, struct enter_request enter)
{
    const struct secret once = secret_new();

    enter.once = type == REQUEST_WATCH ? NULL : once.text;
    return enter_request_write(type, enter);
}

static bool awaits_pairing(const struct seat_link *own)
{
    return message_is(own->request, "enter_tournament");
}

static void on_entry(struct seat_link *own, const json_t *entered)
{
    json_object_set(own->request, "token", json_object_get(entered, "token"));
    json_object_del(own->request, "once");
    json_replace(&own->match->entry, json_deep_copy(entered));
    client_match_tell(own->match, NEWS_CHANGED);
}

/* A 0.1 server ignores `any_game`, so there the game is first chosen from its list. */
void enter_ask(struct seat_link *own)
{
    if (own->is_signing_in)
        return;
    if (json_flag(own->request, "any_game") && own->match->server.revision < 2)
        seat_link_send(own, list_matches_request_write((struct list_matches_request){MATCH_OPEN}),
                       ID_OPEN_MATCHES);
    else if (own->request)
        seat_link_send(own, json_copy(own->request), ID_ENTER);
}

static void join_game_of_oldest(struct seat_link *own, const json_t *answer)
{
    const json_t *matches = json_object_get(answer, "matches");
    const json_t *oldest = json_array_get(matches, json_array_size(matches) - 1);

    json_object_set(own->request, "game", json_object_get(oldest, "game"));
    json_object_del(own->request, "any_game");
    enter_ask(own);
}

/* False if this person is to play as a guest. */
static bool sign_in(struct seat_link *own)
{
    struct why why;

    if (own->plan.kind != SEAT_PLAYER)
        return false;
    own->was_recorded = keys_are_confirmed(&own->match->server, own->plan.name);
    json_t *request = sign_in_begin(&own->sign_in, &own->match->server, own->plan.name, &why);
    if (!own->sign_in.untried)
        client_match_note(own->match, "Playing as a guest: %s.", why.text);
    return request && seat_link_send(own, request, ID_SIGN_IN);
}

/* After `over` the link resumes nothing by itself, but chat and offers of a rematch still matter.
 */
static void return_to_finished(struct seat_link *own)
{
    struct client_match *match = own->match;
    const struct enter_request resume = {match->code, json_string_value(own->token)};

    if (own->state.seat != NO_SEAT && !own->request) {
        seat_link_send(own, enter_request_write(REQUEST_RESUME, resume), ID_RETURN);
        seat_link_send(own, request_new(REQUEST_PING), ID_RETURNED);
    }
    if (seat_link_leads(own))
        ending_fetch_log(match);
}

/* If the stream came again without its `over`, the server has been restored from a backup. */
static void check_still_over(struct seat_link *own, const json_t *answer)
{
    struct client_match *match = own->match;
    struct why why;

    if (!message_is(answer, "pong") || !link_match(own->link))
        return;
    saved_keep(match);
    why_set(&why,
            "the server has gone back to before the end of this match; to play on: highwave "
            "continue %s",
            match->code);
    client_match_fail(match, &why);
}

static void on_welcome(struct seat_link *own, const json_t *welcome)
{
    struct client_match *match = own->match;
    const char *expected = json_text(match->internal->saved, "server_id");

    /* A saved token must go only to the server that issued it. */
    if (*expected && own->request && !json_is(welcome, "server_id", expected)) {
        client_match_fail(match, &(struct why){"another server answers at that address now; if the "
                                               "match's has moved, give `continue` its --server"});
        return;
    }
    server_target_welcomed(&match->server, welcome);
    /* The link is about to resume the seat, which a take-back would have left. */
    if (seat_link_is_forking(own) && link_match(own->link))
        json_replace(&own->request, NULL);
    if (match->phase == CLIENT_OVER && !link_match(own->link))
        return_to_finished(own);
    own->is_signing_in = sign_in(own);
    enter_ask(own);
}

/* A failed sign-in does not affect a seat that was taken earlier: that stays recorded. */
static void on_signed_in(struct seat_link *own, const json_t *answer)
{
    bool seated = link_match(own->link) || message_is(own->request, "resume");

    if (message_says_retry(answer)) {
        client_match_note(own->match, "%s is not signed in yet: %s.", own->plan.name,
                          message_cause(answer));
        return;
    }
    json_t *next = sign_in_continue(&own->sign_in, answer);
    if (next) {
        seat_link_send(own, next, ID_SIGN_IN);
        return;
    }
    own->is_signing_in = false;
    if (message_is(answer, "error"))
        own->plan.kind = SEAT_GUEST;
    if (message_is(answer, "error") && own->was_recorded)
        client_match_note(own->match, "%s plays %sas a guest, unrecorded: %s.", own->plan.name,
                          seated ? "any next match " : "", message_cause(answer));
    if (!own->match->internal->closed)
        enter_ask(own);
}

/* A 0.1 server ignores the bots of a `create`. */
static void ask_for_bots(struct seat_link *own)
{
    const struct match_internal *internal = own->match->internal;

    for (int seat = 0; seat < SEATS && own->match->server.revision < 2; seat++)
        if (internal->bot_wanted[seat])
            seat_link_send(own, add_bot_request_write(bot_request(&internal->setup, seat)), ID_BOT);
}

/* After a rematch of the leader's, the follower asks for the same with its own token. */
static void call_follower(struct client_match *match, const json_t *leaders_request)
{
    struct seat_link *follower = &match->internal->seat_links[1];

    if (!follower->link || follower->request)
        return;
    if (message_is(leaders_request, "rematch"))
        follower->request = enter_seat_request(
            REQUEST_REMATCH, (struct enter_request){json_text(leaders_request, "match"),
                                                    json_string_value(follower->token)});
    else
        follower->request = enter_seat_request(
            REQUEST_JOIN,
            (struct enter_request){match->code, NULL, text_or_null(follower->plan.look)});
    enter_ask(follower);
}

static void take_seat(struct seat_link *own, const json_t *answer)
{
    struct client_match *match = own->match;
    json_auto_t *request = own->request;

    own->request = NULL;
    json_replace(&own->token, json_incref(json_object_get(answer, "token")));
    if (message_is(request, "rematch"))
        *match->internal->setup.challenged_name = '\0';

    bool takes_back = message_is(request, "fork") && match->phase == CLIENT_PLAYING;
    if (takes_back)
        saved_forget(match);
    if (takes_back || (seat_link_leads(own) && match->phase == CLIENT_OVER))
        client_match_reset(match);
    if (takes_back || match->phase == CLIENT_CONNECTING || match->phase == CLIENT_OVER)
        match->phase = CLIENT_WAITING;
    if (own->state.seat != NO_SEAT)
        match->here[own->state.seat] = true;
    if (!match->game)
        match->game = own->state.game;
    text_clean(match->code, sizeof match->code, own->state.code);
    if (message_is(request, "enter_tournament"))
        saved_recall_mute(match);
    if (seat_link_leads(own) && !message_is(request, "resume"))
        call_follower(match, request);
}

static void on_entered(struct seat_link *own, const json_t *answer)
{
    struct client_match *match = own->match;
    const char *once;
    json_t *chat;

    own->is_back = true;
    text_clean(match->tournament, sizeof match->tournament, json_text(answer, "tournament"));
    if (own->request && (json_is(answer, "id", ID_ENTER) || awaits_pairing(own)))
        take_seat(own, answer);
    json_object_foreach (own->unsent_chat, once, chat)
        seat_link_send(own, json_incref(chat), once);
    if (seat_link_leads(own))
        ask_for_bots(own);
    /* On a private server the match starts at once, and is saved then. */
    if (!server_target_is_private(&match->server) && !match->internal->saved &&
        match->phase != CLIENT_OVER)
        saved_keep(match);
    client_match_tell(match, NEWS_CHANGED);
}

/* Does this error mean that the link cannot get into the match, or has been put out of it? */
static bool is_shut_out(const struct seat_link *own, const json_t *error)
{
    const struct client_match *match = own->match;

    if (json_is(error, "id", ID_ENTER))
        return !message_says_retry(error) ||
               !(message_is(own->request, "resume") || message_is(own->request, "watch") ||
                 awaits_pairing(own));
    if (awaits_pairing(own))
        return message_is_error(error, ERROR_REMOVED);
    if (json_is(error, "id", ID_BOT))
        return true;
    return (match->phase == CLIENT_WAITING || match->phase == CLIENT_PLAYING) && !own->request &&
           own->state.phase != PHASE_OVER && !link_match(own->link);
}

static bool on_error(struct seat_link *own, const json_t *error)
{
    struct client_match *match = own->match;
    struct why why;

    if (!is_shut_out(own, error))
        return false;
    if (seat_link_is_forking(own) && json_is(error, "id", ID_ENTER) && fork_refused(own, error))
        return true;
    match->code_is_tournaments = json_flag(error, "tournament");
    if (match->code_is_tournaments)
        text_clean(match->tournament, sizeof match->tournament, json_text(own->request, "match"));
    json_replace(&own->request, NULL);
    if (match->phase == CLIENT_OVER)
        return false; /* only a rematch is refused */
    if (json_is(error, "id", ID_BOT))
        seat_link_send(own, request_new(REQUEST_LEAVE), NULL);
    if (json_is(error, "id", ID_BOT) || message_is_error(error, ERROR_NOT_FOUND) ||
        message_is_error(error, ERROR_UNAUTHORIZED))
        saved_forget(match);
    wording_refusal(error, &why);
    if (match->phase == CLIENT_WAITING && !own->is_back && message_is_error(error, ERROR_NOT_FOUND))
        why_set(&why, "%s", wording("refusal.gone_meanwhile", NULL, NULL).text);
    client_match_fail(match, &why);
    return true;
}

bool enter_receive(struct seat_link *own, const json_t *message)
{
    if (message_is(message, "welcome"))
        on_welcome(own, message);
    else if (json_is(message, "id", ID_OPEN_MATCHES))
        join_game_of_oldest(own, message);
    else if (json_is(message, "id", ID_SIGN_IN))
        on_signed_in(own, message);
    else if (json_is(message, "id", ID_RETURNED))
        check_still_over(own, message);
    else if (message_is(message, "seated") || message_is(message, "watching"))
        on_entered(own, message);
    else if (message_is(message, "entered") && awaits_pairing(own))
        on_entry(own, message);
    else if (message_is(message, "signed_out"))
        client_match_note(own->match, "%s",
                          wording("rating.signed_out", own->plan.name, NULL).text);
    else if (message_is(message, "bot_added"))
        own->match->internal->bot_wanted[json_int(message, "seat", 0) == 1] = false;
    else
        return message_is(message, "error") && on_error(own, message);
    return true;
}
