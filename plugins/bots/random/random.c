/* The bot `random`: any legal move. */
#include <turnwise/plugin.h>

TW_PLUGIN("random", "1.0.0", "");

static tw_status think(tw_ctx *tw, const tw_thought *thought) {
    (void)thought;
    const tw_plies moves = tw_legal(tw);
    tw_prefer(tw, moves.items[tw_random(tw, (uint32_t)moves.count)]);
    return TW_DECIDED;
}

void tw_setup(tw_ctx *tw) { TW_BOT(tw, .name = "random", .think = think); }
