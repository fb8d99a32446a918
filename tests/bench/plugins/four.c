/* Connect Four as a newcomer would write it, with no bitboards. It is compiled with the headers of
 * ABI 1.0, so that this host and that release run the same file. */
#include <turnwise/plugin.h>

TW_PLUGIN("four", "1.0.0", "");

static tw_name disc;
static tw_filter discs, own_discs;

static tw_status offer_columns(tw_ctx *tw, const tw_use *use) {
    (void)use;
    for (int32_t x = 0; x < tw_level_extent(tw, 0).width; x++)
        tw_candidate(tw, (tw_target){.cell = {x, 0, 0}});
    return TW_OK;
}

static tw_status check_drop(tw_ctx *tw, const tw_use *use) {
    const tw_cell top = use->targets[0].cell;
    if (top.y != 0 || !tw_terrain(tw, top))
        return tw_refuse(tw, "discs go in at the top");
    return tw_first_at(tw, top, discs, 0) ? tw_refuse(tw, "that column is full") : TW_OK;
}

static int32_t run_length(tw_ctx *tw, tw_object player, tw_cell from, int32_t x, int32_t y) {
    int32_t length = 0;
    for (tw_cell at = {from.x + x, from.y + y, 0}; tw_first_at(tw, at, own_discs, player);
         at.x += x, at.y += y)
        length++;
    return length;
}

static tw_status drop(tw_ctx *tw, const tw_use *use) {
    static const int32_t lines[4][2] = {{1, 0}, {0, 1}, {1, 1}, {1, -1}};
    const tw_extent board = tw_level_extent(tw, 0);
    tw_cell at = {use->targets[0].cell.x, board.height - 1, 0};
    while (tw_first_at(tw, at, discs, 0))
        at.y--;
    tw_write(tw, tw_spawn(tw, disc, at), TW_SIDE, tw_read_name(tw, use->actor, TW_SIDE));
    for (int i = 0; i < 4; i++) {
        const int32_t x = lines[i][0], y = lines[i][1];
        if (run_length(tw, use->actor, at, x, y) + run_length(tw, use->actor, at, -x, -y) >= 3)
            tw_end_game(tw, tw_read_name(tw, use->actor, TW_SEAT));
    }
    if (at.y == 0 && tw_find(tw, discs, 0).count == (size_t)board.width * (size_t)board.height)
        tw_end_game(tw, 0);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    disc = tw_need(tw, TW_SPACE_KIND, "disc");
    discs = tw_make_filter(tw, "kind=disc");
    own_discs = tw_make_filter(tw, "kind=disc allied");
    TW_ABILITY(tw, .name = "drop", .targets = "cell", .candidates = offer_columns,
               .check = check_drop, .use = drop);
}
