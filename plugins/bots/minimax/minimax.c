/* The bot `minimax`: alpha-beta search, a move deeper each round, on the belief that every other
 * seat plays against it. An iteration values one of its moves. */
#include <turnwise/plugin.h>

TW_PLUGIN("minimax", "1.0.0", "");

/* An iteration that would play more moves than this ends the search. */
enum { MOST_PLAYED = 2000, DEEPEST = 32 };

#define WON (INT64_MAX / 2)

typedef struct {
    uint64_t first; /* the move that this round starts with: the best of the last */
    uint64_t best_move;
    tw_value best;
    bool open; /* this round has met a position that more depth would tell more of */
} Memory;

typedef struct {
    tw_name seat;
    int32_t plays_left;
    bool open;
} Search;

/* A win counts for more, and a loss for less, the more depth is left. */
static tw_value outcome(tw_ctx *tw, tw_name seat, int32_t depth) {
    const tw_name won = tw_read_name(tw, TW_GAME, TW_ID(field, "turn.winner"));
    return tw_has_won(tw, seat) ? WON + depth : !won && tw_seat(tw, 1) ? 0 : -WON - depth;
}

static tw_value worth(tw_ctx *tw, Search *search, int32_t depth, tw_value least, tw_value most) {
    const tw_name mover = tw_to_move(tw);
    if (!mover)
        return outcome(tw, search->seat, depth);
    const tw_plies moves = depth ? tw_legal(tw) : (tw_plies){0};
    bool moved = false;
    search->open |= !depth;
    for (size_t i = 0; i < moves.count && least < most && --search->plays_left >= 0; i++) {
        if (tw_play(tw, moves.items[i]) != TW_OK)
            continue;
        const tw_value value = worth(tw, search, depth - 1, least, most);
        tw_take_back(tw);
        moved = true;
        if (mover == search->seat && value > least)
            least = value;
        if (mover != search->seat && value < most)
            most = value;
    }
    return !moved ? tw_lead(tw, search->seat) : mover == search->seat ? least : most;
}

static tw_status think(tw_ctx *tw, const tw_thought *thought) {
    Memory *memory = thought->memory;
    const tw_plies moves = tw_legal(tw);
    const uint64_t place = thought->iteration % moves.count;
    const int32_t depth = (int32_t)(thought->iteration / moves.count);
    if (!place) {
        const uint64_t first = depth ? memory->best_move : tw_random(tw, (uint32_t)moves.count);
        *memory = (Memory){first, first, INT64_MIN, false};
    }
    const uint64_t move = (memory->first + place) % moves.count;
    Search search = {thought->seat, MOST_PLAYED, false};
    const tw_value value = tw_play(tw, moves.items[move]) == TW_OK
                               ? worth(tw, &search, depth, memory->best, INT64_MAX)
                               : INT64_MIN;
    if (search.plays_left < 0)
        return TW_DECIDED;
    memory->open |= search.open;
    if (value > memory->best) {
        memory->best = value;
        memory->best_move = move;
    }
    /* The last round's best is valued first, so a move that beats it is better even mid-round. */
    tw_prefer(tw, moves.items[memory->best_move]);
    const bool last = place + 1 == moves.count;
    return last && (!memory->open || depth == DEEPEST) ? TW_DECIDED : TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_BOT(tw, .name = "minimax", .think = think, .memory = sizeof(Memory));
}
