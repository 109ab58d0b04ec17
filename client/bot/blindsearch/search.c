/* The likeliest enemy fleets are tried one by one. Within a try each side still ranks its moves by
 * what it alone would know, and may look past its first choice only if it has no doubt of the other
 * fleet. So no line is played with knowledge that its player would not have. */
#include "client/bot/blindsearch/search.h"

#include "common/memory.h"

#include <math.h>
#include <stdlib.h>

enum {
    FLEETS_MAX = 12,
    ROOT_WIDTH = 5,
    WIDTH = 3,
    DEPTH_MAX = 12, /* in moves of both sides after the first */
    SHORTLISTS = 2048,
    EFFORT_A_JUDGEMENT = 1,
    EFFORT_A_NODE = 5,
};

static const float COVERAGE = 0.9f; /* the least share of the belief that the fleets must have */
static const float MARGIN = 0.12f;  /* a move that looks this much worse is not searched */

/* The moves that a side would consider. Deeper passes come by again, and so do the tries that the
 * side cannot tell apart. */
struct shortlist {
    uint64_t key;
    int count;
    struct bs_move moves[WIDTH];
    float worth; /* of the first, to that side */
};

struct search {
    const struct bs_network *network;
    const struct bs_position *root;
    struct budget *budget;
    struct rng *rng;
    int fleet_count;
    struct bs_guess fleets[FLEETS_MAX];
    struct shortlist *shortlists;
};

/* One try, at some point of a line. */
struct node {
    struct bs_state state;
    struct bs_public known;
    int turn;
    uint64_t story; /* a hash of the reports since the root */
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

/* FNV-1a. */
static uint64_t hash_on(uint64_t hash, const void *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3;
    return hash;
}

static struct shortlist shortlist_of(const struct search *search, const struct node *node)
{
    const struct bs_fleet *own = &node->state.fleets[node->turn];
    uint64_t key = hash_on(node->story, own, sizeof *own);
    struct shortlist *kept = &search->shortlists[(key >> 24) % SHORTLISTS];
    struct bs_position position = {&node->known, node->turn, *own};
    struct bs_options options;

    if (kept->count && kept->key == key)
        return *kept;
    if (node->turn == search->root->seat)
        position.suspicion = search->root->suspicion;
    bs_look_ahead(&options, search->network, &position, search->rng);
    budget_spend(search->budget, EFFORT_A_JUDGEMENT * options.judged);
    *kept = (struct shortlist){key, width_of(&options, options.likeliest >= COVERAGE ? WIDTH : 1),
                               .worth = options.list[0].value};
    for (int i = 0; i < kept->count; i++)
        kept->moves[i] = options.list[i].move;
    return *kept;
}

/* A line ends on the root seat's turn, so that its worth is judged from that seat's knowledge. */
static float worth_of(const struct search *search, const struct node *node, int depth,
                      struct window window)
{
    bool ours = node->turn == search->root->seat;
    struct shortlist shortlist = shortlist_of(search, node);

    if (!budget_spend(search->budget, EFFORT_A_NODE) || depth == 0)
        return shortlist.worth;

    float best = ours ? -1 : 1;
    for (int i = 0; i < shortlist.count && window.low < window.high && !search->budget->spent;
         i++) {
        float worth = worth_after(search, node, shortlist.moves[i], depth - 1, window);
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
    struct bs_report report = bs_play(&next.state, node->turn, move);

    bs_public_learn(&next.known, node->turn, report);
    next.story = hash_on(node->story, &report, sizeof report);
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
    struct node node = {.known = *root->known, .turn = root->seat, .story = 0xcbf29ce484222325};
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
    search.shortlists = xcalloc(SHORTLISTS, sizeof *search.shortlists);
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
    free(search.shortlists);
    bs_options_sort(options);
}
