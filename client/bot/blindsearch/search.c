/* The likeliest enemy fleets are tried one by one. Within a try each side still ranks its moves by
 * what it alone would know, and may look past its first choice only if it has no doubt of the other
 * fleet. So no line is played with knowledge that its player would not have. */
#include "client/bot/blindsearch/search.h"

#include <math.h>

enum {
    FLEETS_MAX = 12,
    ROOT_WIDTH = 5,
    WIDTH = 3,
    DEPTH_MAX = 12, /* in moves of both sides after the first */
    EFFORT_A_JUDGEMENT = 1,
    EFFORT_A_NODE = 15,
};

static const float COVERAGE = 0.9f; /* the least share of the belief that the fleets must have */
static const float MARGIN = 0.12f;  /* a move that looks this much worse is not searched */

struct search {
    const struct bs_network *network;
    const struct bs_position *root;
    struct budget *budget;
    struct rng *rng;
    int fleet_count;
    struct bs_guess fleets[FLEETS_MAX];
};

/* One try, at some point of a line. */
struct node {
    struct bs_state state;
    struct bs_public known;
    int turn;
};

/* Worths are the root seat's throughout: it wants them high, and the enemy low. */
struct window {
    float low, high;
};

static float worth_after(const struct search *search, const struct node *node, struct bs_move move,
                         int depth, struct window window);

static int width_of(const struct bs_options *options, int most)
{
    int width = 1;

    while (width < most && width < options->count &&
           options->list[width].value > options->list[0].value - MARGIN)
        width++;
    return width;
}

/* A line ends on the root seat's turn, so that its worth is judged from that seat's knowledge. */
static float worth_of(const struct search *search, const struct node *node, int depth,
                      struct window window)
{
    bool ours = node->turn == search->root->seat;
    struct bs_position position = {&node->known, node->turn, node->state.fleets[node->turn],
                                   ours ? search->root->suspicion : NULL};
    struct bs_options options;

    bs_look_ahead(&options, search->network, &position, search->rng);
    if (!budget_spend(search->budget, EFFORT_A_NODE + EFFORT_A_JUDGEMENT * options.judged) ||
        depth == 0)
        return options.list[0].value;

    int width = width_of(&options, options.likeliest >= COVERAGE ? WIDTH : 1);
    float best = ours ? -1 : 1;
    for (int i = 0; i < width && window.low < window.high && !search->budget->spent; i++) {
        float worth = worth_after(search, node, options.list[i].move, depth - 1, window);
        best = ours ? fmaxf(best, worth) : fminf(best, worth);
        if (ours)
            window.low = fmaxf(window.low, best);
        else
            window.high = fminf(window.high, best);
    }
    return best;
}

static float worth_after(const struct search *search, const struct node *node, struct bs_move move,
                         int depth, struct window window)
{
    struct node next = *node;

    bs_public_learn(&next.known, node->turn, bs_play(&next.state, node->turn, move));
    next.turn = 1 - node->turn;

    enum result result = bs_result(&next.state);
    if (result != RESULT_NONE)
        return (int)result == search->root->seat ? 1 : -1;
    if (next.known.moves_left <= 0)
        return 0;
    return worth_of(search, &next, depth, window);
}

/* False if the enemy's fleet is still too uncertain. */
static bool pick_fleets(struct search *search)
{
    struct bs_sample sample;
    float covered = 0;

    bs_sample_enemy(&sample, search->root, search->rng);
    while (sample.count && search->fleet_count < FLEETS_MAX && covered < 0.98f) {
        struct bs_guess *likeliest = sample.guesses;
        for (int i = 1; i < sample.count; i++)
            if (sample.guesses[i].weight > likeliest->weight)
                likeliest = &sample.guesses[i];
        search->fleets[search->fleet_count++] = *likeliest;
        covered += likeliest->weight;
        *likeliest = sample.guesses[--sample.count];
    }
    for (int i = 0; i < search->fleet_count; i++)
        search->fleets[i].weight /= covered;
    return covered >= COVERAGE;
}

static float mean_worth(const struct search *search, struct bs_move move, int depth)
{
    const struct bs_position *root = search->root;
    struct node node = {.known = *root->known, .turn = root->seat};
    float mean = 0;

    node.state.fleets[root->seat] = root->own;
    for (int i = 0; i < search->fleet_count && !search->budget->spent; i++) {
        node.state.fleets[1 - root->seat] = search->fleets[i].fleet;
        mean += search->fleets[i].weight *
                worth_after(search, &node, move, depth - 1, (struct window){-1, 1});
    }
    return mean;
}

void bs_search(struct bs_options *options, const struct bs_network *network,
               const struct bs_position *position, struct budget *budget, struct rng *rng)
{
    struct search search = {network, position, budget, rng};
    int width = width_of(options, ROOT_WIDTH);

    if (width == 1 || options->list[0].value >= 1 || !pick_fleets(&search))
        return;
    for (int depth = 2; depth <= DEPTH_MAX; depth += 2) {
        float worths[ROOT_WIDTH];
        for (int i = 0; i < width; i++)
            worths[i] = mean_worth(&search, options->list[i].move, depth);
        if (budget->spent)
            break;
        /* The shallower looks keep a say: they err differently, and prefer the quicker win. */
        for (int i = 0; i < width; i++)
            options->list[i].value += 0.6f * (worths[i] - options->list[i].value);
        options->count = width;
    }
    bs_options_sort(options);
}
