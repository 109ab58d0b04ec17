/* An alpha-beta search is run once for each of the likeliest enemy fleets, and the results are
 * averaged. In each, a side still ranks its moves only by what it would know, and it considers more
 * than its first choice only when it is nearly sure of the other fleet. That keeps the search from
 * planning with hidden information. */
#include "client/bot/blindsearch/search.h"

#include "client/bot/blindsearch/greedy.h"
#include "common/memory.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    FLEETS_MAX = 12,
    ROOT_WIDTH = 5,
    WIDTH = 3,
    DEPTH_MAX = 12, /* in moves of both sides after the first */
    LOOKS_MAX = 8,
    SHORTLISTS = 2048,
    EFFORT_PER_EVALUATION = 1,
    EFFORT_PER_NODE = 5,
};

static const float COVERAGE = 0.9f; /* the least share of the belief that the fleets must have */
static const float MARGIN = 0.12f;  /* a move that looks this much worse is not searched */
static const float SURELY_GREEDY = 0.75f; /* above this chance, the enemy is modelled as greedy */

/* The moves that a side would consider in a position. They are cached, since deeper iterations
 * revisit the position, and so do searches of fleets that this side cannot tell apart. */
struct shortlist {
    uint64_t key;
    int count;
    struct bs_move moves[WIDTH];
    float value; /* of the first move, for the side to move */
};

struct bs_search {
    const struct bs_network *network;
    const struct bs_position *root;
    struct budget *budget;
    struct rng *rng;
    int fleet_count;
    struct bs_guess fleets[FLEETS_MAX];
    struct shortlist *shortlists;
};

/* A position in the search, under one assumed enemy fleet. */
struct bs_node {
    struct bs_state state;
    struct bs_public known;
    int turn;
    uint64_t event_hash; /* a hash of the events since the root */
};

/* The alpha-beta window. Values are always the root seat's: it maximizes, and the enemy minimizes.
 */
struct window {
    float low, high;
};

static float value_after(const struct bs_search *search, const struct bs_node *node,
                         struct bs_move move, int depth, struct window window);

static int width_of(const struct bs_ranking *ranking, int most)
{
    int width = 1;

    while (width < most && width < ranking->count &&
           ranking->list[width].value > ranking->list[0].value - MARGIN)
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

static struct shortlist careful_moves(const struct bs_search *search,
                                      const struct bs_position *position)
{
    struct bs_ranking ranking;

    bs_look_ahead(&ranking, search->network, position, search->rng);
    budget_spend(search->budget, EFFORT_PER_EVALUATION * ranking.evaluated);

    struct shortlist shortlist = {.count =
                                      width_of(&ranking, ranking.likeliest >= COVERAGE ? WIDTH : 1),
                                  .value = ranking.list[0].value};
    for (int i = 0; i < shortlist.count; i++)
        shortlist.moves[i] = ranking.list[i].move;
    return shortlist;
}

/* Greedy breaks ties at random, so two of its choices are sampled. */
static struct shortlist greedy_moves(const struct bs_search *search,
                                     const struct bs_position *position)
{
    struct shortlist shortlist = {0};

    for (int i = 0; i < 2; i++)
        shortlist.moves[i] = bs_greedy_move(position, search->rng);
    shortlist.count =
        memcmp(&shortlist.moves[0], &shortlist.moves[1], sizeof *shortlist.moves) ? 2 : 1;
    budget_spend(search->budget, EFFORT_PER_NODE);
    return shortlist;
}

static struct shortlist shortlist_of(const struct bs_search *search, const struct bs_node *node)
{
    const struct bs_fleet *own = &node->state.fleets[node->turn];
    const struct bs_suspicion *suspicion = search->root->suspicion;
    bool ours = node->turn == search->root->seat;
    bool greedy = !ours && suspicion && suspicion->style[BS_GREEDY] >= SURELY_GREEDY;
    struct bs_position position = {&node->known, node->turn, *own, ours ? suspicion : NULL};
    uint64_t key = hash_on(node->event_hash, own, sizeof *own);
    struct shortlist *kept = &search->shortlists[(key >> 24) % SHORTLISTS];

    if (!kept->count || kept->key != key) {
        *kept = greedy ? greedy_moves(search, &position) : careful_moves(search, &position);
        kept->key = key;
    }
    return *kept;
}

/* Depths are even, so a leaf is on the root seat's turn and is evaluated from its knowledge. */
static float value_of(const struct bs_search *search, const struct bs_node *node, int depth,
                      struct window window)
{
    bool ours = node->turn == search->root->seat;
    struct shortlist shortlist = shortlist_of(search, node);

    if (!budget_spend(search->budget, EFFORT_PER_NODE) || depth == 0)
        return shortlist.value;

    float best = ours ? -1 : 1;
    for (int i = 0; i < shortlist.count && window.low < window.high && !search->budget->spent;
         i++) {
        float value = value_after(search, node, shortlist.moves[i], depth - 1, window);
        best = ours ? fmaxf(best, value) : fminf(best, value);
        if (ours)
            window.low = fmaxf(window.low, best);
        else
            window.high = fminf(window.high, best);
    }
    return best;
}

static float value_after(const struct bs_search *search, const struct bs_node *node,
                         struct bs_move move, int depth, struct window window)
{
    struct bs_node next = *node;
    struct bs_event event = bs_play(&next.state, node->turn, move);

    bs_public_learn(&next.known, node->turn, event);
    next.event_hash = hash_on(node->event_hash, &event, sizeof event);
    next.turn = 1 - node->turn;

    enum result result = bs_result(&next.state);
    if (result != RESULT_NONE)
        return (int)result == search->root->seat ? 1 : -1;
    if (next.known.moves_left <= 0)
        return 0;
    return value_of(search, &next, depth, window);
}

/* False if the enemy's fleet is still too uncertain. */
static bool pick_fleets(struct bs_search *search)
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

static float mean_value(const struct bs_search *search, struct bs_move move, int depth)
{
    const struct bs_position *root = search->root;
    struct bs_node node = {
        .known = *root->known, .turn = root->seat, .event_hash = 0xcbf29ce484222325};
    float mean = 0;

    node.state.fleets[root->seat] = root->own;
    for (int i = 0; i < search->fleet_count && !search->budget->spent; i++) {
        node.state.fleets[1 - root->seat] = search->fleets[i].fleet;
        mean += search->fleets[i].weight *
                value_after(search, &node, move, depth - 1, (struct window){-1, 1});
    }
    return mean;
}

/* A large belief is evaluated from a random sample, so averaging repeated lookaheads reduces the
 * noise. */
static void look_again(const struct bs_search *search, struct bs_ranking *ranking)
{
    struct bs_ranking again;

    for (int looks = 2; looks <= LOOKS_MAX &&
                        budget_spend(search->budget, EFFORT_PER_EVALUATION * ranking->evaluated);
         looks++) {
        bs_look_ahead(&again, search->network, search->root, search->rng);
        for (struct bs_rated_move *old = ranking->list; old < ranking->list + ranking->count; old++)
            for (int i = 0; i < again.count; i++)
                if (memcmp(&again.list[i].move, &old->move, sizeof old->move) == 0)
                    old->value += (again.list[i].value - old->value) / looks;
    }
    bs_ranking_sort(ranking);
}

void bs_search(struct bs_ranking *ranking, const struct bs_network *network,
               const struct bs_position *position, struct budget *budget, struct rng *rng)
{
    struct bs_search search = {network, position, budget, rng};
    int width = width_of(ranking, ROOT_WIDTH);

    if (width == 1 || ranking->list[0].value >= 1)
        return;
    if (!pick_fleets(&search)) {
        look_again(&search, ranking);
        return;
    }
    search.shortlists = xcalloc(SHORTLISTS, sizeof *search.shortlists);
    for (int depth = 2; depth <= DEPTH_MAX; depth += 2) {
        float values[ROOT_WIDTH];
        for (int i = 0; i < width; i++)
            values[i] = mean_value(&search, ranking->list[i].move, depth);
        if (budget->spent)
            break;
        /* Blend with the shallower values, whose errors are different and which favour a quicker
         * win. */
        for (int i = 0; i < width; i++)
            ranking->list[i].value += 0.6f * (values[i] - ranking->list[i].value);
        ranking->count = width;
    }
    free(search.shortlists);
    bs_ranking_sort(ranking);
}
