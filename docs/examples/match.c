/* Plays a match of Laserwars: your function in seat 0, against the level `easy`.
 *     cc match.c $(pkg-config --cflags --libs highwave) */
#include <highwave.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static highwave_error error;

static void check(bool ok)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

/* The first of the legal actions. You can do better. */
static char *choose(const highwave_match *match)
{
    char *legal = highwave_match_legal(match, &error);

    check(legal);
    legal[strcspn(legal, "\n")] = '\0';
    return legal;
}

int main(void)
{
    highwave_match *match = highwave_match_new("laserwars", "{\"size\": 7}", 1, &error);
    highwave_bot *bot = highwave_bot_new("laserwars", 1, "{\"level\": \"easy\"}", 1, &error);
    highwave_stream *known = highwave_stream_new(&error); /* all that the bot is told */
    highwave_status status;

    check(match && bot && known && highwave_match_status(match, &status, &error));
    while (status.turn != HIGHWAVE_NO_SEAT) {
        char *news = highwave_match_stream(match, 1, status.ply, &error);
        check(news && highwave_stream_add(known, news, &error));
        char *action = status.turn == 0 ? choose(match) : highwave_bot_choose(bot, known, &error);
        check(action && highwave_match_act(match, action, &error));
        printf("seat %d: %s\n", status.turn, action);
        highwave_free(action);
        highwave_free(news);
        check(highwave_match_status(match, &status, &error));
    }
    printf("winner: %d (%s)\n", status.winner, status.reason);
    highwave_stream_free(known);
    highwave_bot_free(bot);
    highwave_match_free(match);
    return 0;
}
