/* The bot `greedy`: tries one move an iteration, and takes the one that wins or leaves it furthest
 * ahead. Among equals it picks at random. */
#include <turnwise/plugin.h>

TW_PLUGIN("greedy", "1.0.0", "");

typedef struct {
    uint64_t first; /* so that a small budget does not always try the same moves */
    tw_value best;
    uint32_t equals;
} Memory;

static tw_value worth(tw_ctx *tw, tw_name seat) {
    if (tw_to_move(tw))
        return tw_lead(tw, seat);
    tw_name won = tw_read_name(tw, TW_GAME, TW_ID(field, "turn.winner"));
    bool drawn = !won && tw_seat(tw, 1);
    return tw_has_won(tw, seat) ? INT64_MAX : drawn ? 0 : INT64_MIN;
}

static tw_status think(tw_ctx *tw, const tw_thought *thought) {
    Memory *memory = thought->memory;
    const tw_plies moves = tw_legal(tw);
    if (!thought->iteration)
        *memory = (Memory){tw_random(tw, (uint32_t)moves.count), INT64_MIN, 0};
    tw_ply move = moves.items[(memory->first + thought->iteration) % moves.count];
    tw_value value = tw_play(tw, move) == TW_OK ? worth(tw, thought->seat) : INT64_MIN;
    if (value > memory->best)
        *memory = (Memory){memory->first, value, 0};
    if (value == memory->best && !tw_random(tw, ++memory->equals))
        tw_prefer(tw, move);
    return thought->iteration + 1 < moves.count ? TW_OK : TW_DECIDED;
}

void tw_setup(tw_ctx *tw) {
    TW_BOT(tw, .name = "greedy", .think = think, .memory = sizeof(Memory));
}
