/* The bot `mcts`: Monte Carlo tree search with UCT. A node stands for a sequence of moves and not
 * for a position, since dice, or another guess at what is hidden, may lead the same moves elsewhere
 * each time. So it searches over information sets: a node has a child for each move that has ever
 * been legal there, and a child is explored by how often it could have been chosen. */
#include <turnwise/plugin.h>

#include <math.h>

TW_PLUGIN("mcts", "1.0.0", "");

enum { DEEPEST = 64 };

typedef struct {
    int32_t horizon;     /* how many moves an iteration looks ahead */
    int32_t exploration; /* in hundredths */
    int32_t patience;    /* what a point is worth, in per cent, if it comes a move later */
    int32_t winning;     /* how much of a finished game's worth is its result, in per cent */
} Settings;

typedef struct Node {
    tw_ply ply;
    struct Node *children;
    uint32_t child_count, child_room, visits;
    uint32_t chances; /* how many visits to its parent have found it legal */
    double reward;    /* in all, to the seat that made the move */
} Node;

typedef struct {
    Node root;
    double swings; /* the sum of how far each iteration moved the lead: the game's scale */
} Memory;

typedef struct {
    Node *node;
    tw_name mover;
} Step;

/* How a seat's lead has changed during an iteration. */
typedef struct {
    tw_name seat;
    double lead, gain;
} Account;

typedef struct {
    const Settings *settings;
    Account *accounts;
    uint32_t seats;
    double weight; /* of the next move's points */
} Ledger;

static Ledger open_ledger(tw_ctx *tw) {
    Ledger ledger = {tw_settings(tw), NULL, 0, 1};
    while (tw_seat(tw, ledger.seats))
        ledger.seats++;
    ledger.accounts = tw_scratch(tw, ledger.seats * sizeof(Account));
    for (uint32_t i = 0; i < ledger.seats; i++)
        ledger.accounts[i] = (Account){tw_seat(tw, i), (double)tw_lead(tw, tw_seat(tw, i)), 0};
    return ledger;
}

static bool play(tw_ctx *tw, Ledger *ledger, tw_ply ply) {
    bool played = tw_play(tw, ply) == TW_OK;
    for (Account *each = ledger->accounts; each < ledger->accounts + ledger->seats; each++) {
        double lead = (double)tw_lead(tw, each->seat);
        each->gain += ledger->weight * (lead - each->lead);
        each->lead = lead;
    }
    ledger->weight *= ledger->settings->patience / 100.0;
    return played;
}

/* Null if there is no memory left. It may move the node's other children. */
static Node *add_child(tw_ctx *tw, Node *node, tw_ply ply, size_t at_least) {
    if (node->child_count == node->child_room) {
        const size_t room = 2 * (size_t)node->child_room + at_least;
        Node *children = tw_reserve(tw, room * sizeof(Node));
        if (!children)
            return NULL;
        if (node->child_count)
            memcpy(children, node->children, node->child_count * sizeof(Node));
        node->children = children;
        node->child_room = (uint32_t)room;
    }
    node->children[node->child_count].ply = ply;
    return &node->children[node->child_count++];
}

static Node *child_for(const Node *node, tw_ply ply, size_t likely) {
    for (size_t i = 0; i < node->child_count; i++)
        if (node->children[(likely + i) % node->child_count].ply == ply)
            return &node->children[(likely + i) % node->child_count];
    return NULL;
}

/* Gives each move a child, and each of those a chance. False if there is no memory left. */
static bool expand(tw_ctx *tw, Node *node, tw_plies moves) {
    const bool is_new = !node->child_count;
    for (size_t i = 0; i < moves.count; i++) {
        Node *child = is_new ? NULL : child_for(node, moves.items[i], i);
        child = child ? child : add_child(tw, node, moves.items[i], moves.count);
        if (!child)
            return false;
        child->chances++;
    }
    return true;
}

/* The logarithm is a count of bits, which no maths library can round another way. */
static Node *select_child(tw_ctx *tw, const Node *node, tw_plies moves, double exploration) {
    const size_t first = tw_random(tw, (uint32_t)moves.count);
    Node *best = NULL;
    double highest = -1;
    for (size_t i = 0; i < moves.count; i++) {
        size_t index = (first + i) % moves.count;
        Node *child = child_for(node, moves.items[index], index);
        if (!child || !child->visits)
            return child;
        const double logarithm = 0.693 * (32 - __builtin_clz(child->chances));
        double bound =
            child->reward / child->visits + exploration * sqrt(logarithm / child->visits);
        if (bound > highest) {
            highest = bound;
            best = child;
        }
    }
    return best;
}

/* Goes down the tree as far as a node that is new, and returns the number of steps. */
static int32_t descend(tw_ctx *tw, Node *node, Ledger *ledger, Step *path) {
    const Settings *settings = ledger->settings;
    int32_t depth = 0;
    while (depth < DEEPEST && depth < settings->horizon && (!depth || node->visits)) {
        const tw_plies moves = tw_legal(tw);
        if (!moves.count || !expand(tw, node, moves))
            break;
        node = select_child(tw, node, moves, settings->exploration / 100.0);
        if (!node)
            break;
        path[depth++] = (Step){node, tw_to_move(tw)};
        if (!play(tw, ledger, node->ply)) {
            path[depth - 1].mover = 0; /* so that it earns nothing */
            break;
        }
    }
    return depth;
}

static void play_out(tw_ctx *tw, Ledger *ledger, int32_t moves_left) {
    for (; moves_left > 0; moves_left--) {
        const tw_plies moves = tw_legal(tw);
        if (!moves.count)
            return;
        play(tw, ledger, moves.items[tw_random(tw, (uint32_t)moves.count)]);
    }
}

/* From 0 to 1: by the result if there is one, and else by how the seat's lead has changed. */
static double reward(tw_ctx *tw, tw_name seat, double gain, double scale, double winning) {
    double share = gain == 0 ? 0.5 : 0.5 + 0.5 * gain / (fabs(gain) + scale);
    if (tw_to_move(tw))
        return 0.05 + 0.9 * share;
    const bool drawn = !tw_read(tw, TW_GAME, TW_ID(field, "turn.winner")) && tw_seat(tw, 1);
    return winning * (tw_has_won(tw, seat) ? 1 : drawn ? 0.5 : 0) + (1 - winning) * share;
}

static tw_ply most_visited(const Node *root) {
    const Node *best = root->children;
    for (const Node *child = best; child < root->children + root->child_count; child++)
        if (child->visits > best->visits ||
            (child->visits == best->visits && child->reward > best->reward))
            best = child;
    return best->ply;
}

static tw_status think(tw_ctx *tw, const tw_thought *thought) {
    Memory *memory = thought->memory;
    Ledger ledger = open_ledger(tw);
    Step path[DEEPEST];
    int32_t depth = descend(tw, &memory->root, &ledger, path);
    if (!memory->root.children)
        return tw_fail(tw, "there are too many moves to search");
    play_out(tw, &ledger, ledger.settings->horizon - depth);

    const Account *end = ledger.accounts + ledger.seats;
    memory->root.visits++;
    for (const Account *each = ledger.accounts; each < end; each++)
        memory->swings += fabs(each->gain) / ledger.seats;
    for (const Account *each = ledger.accounts; each < end; each++) {
        double earned = reward(tw, each->seat, each->gain, memory->swings / memory->root.visits,
                               ledger.settings->winning / 100.0);
        for (int32_t k = 0; k < depth; k++)
            path[k].node->reward += path[k].mover == each->seat ? earned : 0;
    }
    for (int32_t k = 0; k < depth; k++)
        path[k].node->visits++;
    tw_prefer(tw, most_visited(&memory->root));
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_SETTINGS(tw, Settings, TW_FIELD_AS(Settings, horizon, "int 1..10000 = 70"),
                TW_FIELD_AS(Settings, exploration, "int 0..1000 = 60"),
                TW_FIELD_AS(Settings, patience, "int 1..100 = 90"),
                TW_FIELD_AS(Settings, winning, "int 0..100 = 90"));
    TW_BOT(tw, .name = "mcts", .think = think, .memory = sizeof(Memory));
}
