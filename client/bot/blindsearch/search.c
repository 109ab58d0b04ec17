/* The likeliest enemy fleets are tried one by one. Within a try each side still ranks its moves by
 * what it alone would know, and may look past its first choice only if it has no doubt of the other
 * fleet. So no line is played with knowledge that its player would not have. */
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
    EFFORT_A_JUDGEMENT = 1,
    EFFORT_A_NODE = 5,
};

static const float COVERAGE = 0.9f; /* the least share of the belief that the fleets must have */
static const float MARGIN = 0.12f;  /* a move that looks this much worse is not searched */
static const float PLAINLY_GREEDY = 0.75f; /* from this chance on, it expects greedy's moves */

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

static struct shortlist careful_moves(const struct search *search,
                                      const struct bs_position *position)
{
    struct bs_options options;

    bs_look_ahead(&options, search->network, position, search->rng);
    budget_spend(search->budget, EFFORT_A_JUDGEMENT * options.judged);

    struct shortlist shortlist = {.count =
                                      width_of(&options, options.likeliest >= COVERAGE ? WIDTH : 1),
                                  .worth = options.list[0].value};
    for (int i = 0; i < shortlist.count; i++)
        shortlist.moves[i] = options.list[i].move;
    return shortlist;
}

/* Greedy is asked twice, so as not to count on how it breaks a tie. */
static struct shortlist greedy_moves(const struct search *search,
                                     const struct bs_position *position)
{
    struct shortlist shortlist = {0};

    for (int i = 0; i < 2; i++)
        shortlist.moves[i] = bs_greedy_move(position, search->rng);
    shortlist.count =
        memcmp(&shortlist.moves[0], &shortlist.moves[1], sizeof *shortlist.moves) ? 2 : 1;
    budget_spend(search->budget, EFFORT_A_NODE);
    return shortlist;
}

static struct shortlist shortlist_of(const struct search *search, const struct node *node)
{
    const struct bs_fleet *own = &node->state.fleets[node->turn];
    const struct bs_suspicion *suspicion = search->root->suspicion;
    bool ours = node->turn == search->root->seat;
    bool greedy = !ours && suspicion && suspicion->style[BS_GREEDY] >= PLAINLY_GREEDY;
    struct bs_position position = {&node->known, node->turn, *own, ours ? suspicion : NULL};
    uint64_t key = hash_on(node->story, own, sizeof *own);
    struct shortlist *kept = &search->shortlists[(key >> 24) % SHORTLISTS];

    if (!kept->count || kept->key != key) {
        *kept = greedy ? greedy_moves(search, &position) : careful_moves(search, &position);
        kept->key = key;
    }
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

/* Large beliefs are judged by samples, so fresh looks average some of the noise away. */
static void look_again(const struct search *search, struct bs_options *options)
{
    struct bs_options again;

    for (int looks = 2;
         looks <= LOOKS_MAX && budget_spend(search->budget, EFFORT_A_JUDGEMENT * options->judged);
         looks++) {
        bs_look_ahead(&again, search->network, search->root, search->rng);
        for (struct bs_option *old = options->list; old < options->list + options->count; old++)
            for (int i = 0; i < again.count; i++)
                if (memcmp(&again.list[i].move, &old->move, sizeof old->move) == 0)
                    old->value += (again.list[i].value - old->value) / looks;
    }
    bs_options_sort(options);
}

void bs_search(struct bs_options *options, const struct bs_network *network,
               const struct bs_position *position, struct budget *budget, struct rng *rng)
{
    struct search search = {network, position, budget, rng};
    int width = width_of(options, ROOT_WIDTH);

    if (width == 1 || options->list[0].value >= 1)
        return;
    if (!pick_fleets(&search)) {
        look_again(&search, options);
        return;
    }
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
