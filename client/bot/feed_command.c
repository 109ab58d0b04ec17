/* highwave-bot feed: a log as one seat saw it, printed or told to a bot again. */
#include "client/bot/commands.h"
#include "client/bot/entrant/conduct.h"
#include "client/bot/entrant/stand_in.h"
#include "common/memory.h"
#include "common/os/command_line.h"
#include "common/os/loop.h"
#include "proto/log_file.h"
#include "proto/log_replay.h"

#include <limits.h>
#include <stdlib.h>

struct feed {
    struct transcript log, seen;
    const char *given_seat;
    int seat, from, to, move_ms;

    struct entrant entrant; /* with no name, the stream is printed */
    struct event_base *base;
    struct stand_in *stand_in;
    struct phrase answer;
    struct why fault;
    int asked, differed;
};

static void on_move(void *context, const char *action)
{
    struct feed *feed = context;

    feed->answer = text_format("%.60s", action);
    event_base_loopbreak(feed->base);
}

static void on_request(void *feed, json_t *request)
{
    if (message_is(request, "resign"))
        on_move(feed, "resign");
}

static void on_stopped(void *context, const char *fault, const char *last_words)
{
    struct feed *feed = context;

    (void)last_words;
    why_set(&feed->fault, "%s", fault ? fault : "");
    stand_in_free(feed->stand_in);
    feed->stand_in = NULL;
    event_base_loopbreak(feed->base);
}

static void print_answer(struct feed *feed, const struct referee *referee)
{
    bool has_next = referee->ply + 1 < feed->log.state_count;
    json_auto_t *next = has_next ? transcript_state(&feed->log, referee->ply + 1) : NULL;
    const char *played = *json_text(next, "action") ? json_text(next, "action") : "nothing";
    struct referee *trial = referee_copy(referee);
    struct rng dice = rng_seeded(0);
    struct ply ply = {0};
    struct why why;
    bool is_legal = referee_play(trial, feed->answer.text, &dice, &ply, &why);
    bool is_same = is_legal && text_equal(ply.action.text, played);

    if (feed->asked++ == 0)
        printf("move  %-28s %s\n", "played", "answers now");
    feed->differed += !is_same;
    printf("%4d  %-28s %s", referee->ply + 1, text_format("%s", played).text,
           is_same ? "the same" : feed->answer.text);
    if (!is_legal && !text_equal(feed->answer.text, "resign"))
        printf(" (illegal: %s)", why.text);
    putchar('\n');
    fflush(stdout);
    ply_clear(&ply);
    free(trial);
}

static bool ask(struct feed *feed, const struct referee *referee, struct why *why)
{
    const struct stand_in_options options = {&feed->entrant, &feed->seen,       feed->seat,
                                             feed->move_ms,  PROGRAM_SHOWS_ALL, on_move,
                                             on_request,     on_stopped,        feed};

    if (!feed->stand_in && !(feed->stand_in = stand_in_start(feed->base, &options, why)))
        return false;
    stand_in_update(feed->stand_in);
    event_base_dispatch(feed->base);
    if (!feed->stand_in)
        return refuse(why, "at move %d, %s %s", referee->ply + 1, feed->entrant.name,
                      feed->fault.text);
    print_answer(feed, referee);
    return true;
}

static bool tell(struct feed *feed, json_t *message, struct why *why)
{
    if (*feed->entrant.name)
        return transcript_add(&feed->seen, message, why);
    log_write_message(message, stdout);
    return true;
}

/* The moves that a fork copied came as a catch-up. */
static bool visit(void *context, const struct referee *referee, const struct ply *ply,
                  json_t *logged, struct why *why)
{
    struct feed *feed = context;
    int move = referee->ply + 1;
    bool asks = referee_turn(referee) == feed->seat && move >= feed->from &&
                move > json_int(feed->log.start, "fork_ply", 0);

    (void)logged;
    if (move > feed->to)
        return true;
    json_auto_t *state = message_state(referee, ply, feed->seat);
    if (asks)
        json_object_set_new(state, "legal", message_legal(referee));
    return tell(feed, state, why) &&
           (!asks || !*feed->entrant.name || ask(feed, referee, &feed->fault));
}

static bool run(struct feed *feed, const char *path, struct why *why)
{
    if (!tell(feed, feed->log.start, why) || !log_replay(&feed->log, visit, feed, why))
        return *feed->fault.text ? refuse(why, "%s", feed->fault.text)
                                 : refuse_in(why, "%s: ", path);
    if (feed->log.over && feed->to >= feed->log.state_count && !tell(feed, feed->log.over, why))
        return false;
    if (feed->stand_in && feed->seen.over) {
        stand_in_update(feed->stand_in);
        while (feed->stand_in)
            event_base_dispatch(feed->base);
    }
    if (*feed->entrant.name)
        printf("%d of %s differed.\n", feed->differed, text_count(feed->asked, "answer").text);
    return true;
}

static const char *name_of(const struct feed *feed, int seat)
{
    return json_text(transcript_player(&feed->log, seat), "name");
}

static bool choose_seat(struct feed *feed, struct why *why)
{
    const char *name = feed->given_seat ? feed->given_seat : feed->entrant.name;
    bool is_first = text_equal(name, name_of(feed, 0));

    feed->seat = text_index(name, (const char *[]){"0", "1"}, SEATS);
    if (feed->seat < 0 && is_first != text_equal(name, name_of(feed, 1)))
        feed->seat = !is_first;
    return feed->seat >= 0 ||
           refuse(why, "give --seat 0 (%s) or --seat 1 (%s)", name_of(feed, 0), name_of(feed, 1));
}

int feed_command(int argc, char **argv)
{
    struct feed feed = {.to = INT_MAX, .move_ms = 60000};
    const struct flag flags[] = {
        {"seat", "SEAT", "0, 1 or a player's name (default: the entrant's name)",
         .text = &feed.given_seat},
        {"from", "MOVE", "ask only from this move on; what came before is a catch-up",
         .number = &feed.from, 1, INT_MAX},
        {"to", "MOVE", "stop once this move has been asked for", .number = &feed.to, 1, INT_MAX},
        {"move-ms", "MS", "how long to wait for an answer (default 60000)", .number = &feed.move_ms,
         1, MOVE_MS_MAX},
        {0},
    };
    const struct command_line command = {
        "highwave-bot feed",
        "LOG [ENTRANT] [OPTION]...",
        "Turns a log into the stream that one seat saw, with `legal`. With no ENTRANT it prints "
        "that. With a level or NAME=COMMAND it tells that bot the stream, and shows each answer "
        "beside the move that was played. Whatever the bot answers, the match goes on as it did.",
        "highwave-bot feed lost.jsonl 'mine=python3 bot.py' --to 31",
        flags,
        1,
        2,
    };
    struct word_list operands;
    struct why why;
    int status = command_parse(&command, argc, argv, &operands);

    if (status != COMMAND_GO_ON)
        return status;
    if (feed.from > feed.to)
        return command_misuse(&command, "--from is after --to");
    feed.base = allocated(event_base_new());
    if (!log_read(operands.words[0], &feed.log, &why))
        status = command_failure(&why);
    else if ((operands.count == 2 &&
              !entrant_parse(&feed.entrant, operands.words[1], feed.log.game, &why)) ||
             !choose_seat(&feed, &why))
        status = command_misuse(&command, "%s", why.text);
    else
        status = run(&feed, operands.words[0], &why) ? EXIT_SUCCESS : command_failure(&why);
    stand_in_free(feed.stand_in);
    loop_free(feed.base);
    transcript_clear(&feed.seen);
    transcript_clear(&feed.log);
    return status;
}
