/* The bot `chess`. It plays each of its moves in the game, and searches on from there by itself, a
 * move deeper each round. An iteration values one move. */
#include "board.h"
#include "search.h"
#include "setup.h"

/* An iteration that would visit more positions than this ends the search. */
enum { MOST_NODES = 40000, DEEPEST = 12, UNBOUNDED = 2 * MATE };

typedef struct {
    uint64_t first; /* the move that this round starts with: the best of the last */
    uint64_t best_move;
    int32_t best;
} Memory;

/* A position that has stood before counts as a draw, since either side could bring it again. */
static int32_t worth_after_move(tw_ctx *tw, tw_name seat, int32_t depth, int32_t least,
                                int32_t *nodes) {
    const tw_name won = tw_read_name(tw, TW_GAME, TW_ID(field, "turn.winner"));
    if (!tw_to_move(tw))
        return won == seat ? UNBOUNDED : won ? 1 - UNBOUNDED : 0;
    const Position position = board_read(tw);
    const Colour mover = board_to_move(tw);
    if (board_times_seen(tw, &position, mover) > 1)
        return 0;
    return seat_of(mover) == seat ? search(&position, mover, depth, least, UNBOUNDED, nodes)
                                  : -search(&position, mover, depth, -UNBOUNDED, -least, nodes);
}

static tw_status think(tw_ctx *tw, const tw_thought *thought) {
    Memory *memory = thought->memory;
    const tw_plies moves = tw_legal(tw);
    const uint64_t place = thought->iteration % moves.count;
    const int32_t depth = (int32_t)(thought->iteration / moves.count);
    if (!place) {
        const uint64_t first = depth ? memory->best_move : tw_random(tw, (uint32_t)moves.count);
        *memory = (Memory){first, first, -UNBOUNDED};
        tw_prefer(tw, moves.items[first]);
    }
    const uint64_t move = (memory->first + place) % moves.count;
    int32_t nodes = MOST_NODES;
    const int32_t value = tw_play(tw, moves.items[move]) == TW_OK
                              ? worth_after_move(tw, thought->seat, depth, memory->best, &nodes)
                              : -UNBOUNDED;
    if (nodes < 0)
        return TW_DECIDED;
    if (value > memory->best) {
        *memory = (Memory){memory->first, move, value};
        tw_prefer(tw, moves.items[move]);
    }
    const bool is_last = place + 1 == moves.count && (depth == DEEPEST || memory->best >= MATE);
    return is_last || value == UNBOUNDED ? TW_DECIDED : TW_OK;
}

void bot_setup(tw_ctx *tw) {
    TW_BOT(tw, .name = "chess", .think = think, .memory = sizeof(Memory));
}
