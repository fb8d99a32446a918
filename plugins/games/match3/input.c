/* The ability `swap`, which starts a cascade, and the processor `input`, which makes the swap. */
#include "board.h"
#include "cascade.h"

/* Swaps go across sides, as matches do, even where the grid has steps over corners. */
static bool are_side_by_side(tw_ctx *tw, tw_cell a, tw_cell b) {
    const tw_lattice *lattice = tw_grid_lattice(tw);
    return a.level == b.level && tw_length_squared(lattice, tw_offset(lattice->shape, a, b)) == 1;
}

static tw_status offer_cells(tw_ctx *tw, const tw_use *use) {
    if (use->target_count) {
        const tw_cells near = tw_cells_within(tw, use->targets[0].cell, 1);
        for (size_t i = 0; i < near.count; i++)
            if (are_side_by_side(tw, use->targets[0].cell, near.items[i]))
                tw_candidate(tw, (tw_target){.cell = near.items[i]});
        return TW_OK;
    }
    const Board board = board_read(tw);
    for (int32_t i = 0; i < board.count; i++)
        if (board_can_move(&board, &board.squares[i]))
            tw_candidate(tw, (tw_target){.cell = board.squares[i].cell});
    return TW_OK;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const tw_cell a = use->targets[0].cell;
    const tw_cell b = use->targets[1].cell;
    if (!are_side_by_side(tw, a, b))
        return tw_refuse(tw, "those two are not side by side");
    const Board board = board_read(tw);
    return board_swap_matches(&board, board_at(&board, a), board_at(&board, b))
               ? TW_OK
               : tw_refuse(tw, "that swap would not line up three");
}

static tw_status ask(tw_ctx *tw, const tw_use *use) {
    Cascade *cascade = cascade_edit(tw);
    cascade->from = use->targets[0].cell;
    cascade->to = use->targets[1].cell;
    return cascade_run(tw);
}

static tw_status exchange(tw_ctx *tw, const tw_process *process) {
    (void)process;
    const Cascade asked = *cascade_get(tw);
    if (asked.pass != 1)
        return TW_OK;
    const tw_object first = tw_first_at(tw, asked.from, TW_ID(filter, "gem"), 0);
    const tw_object second = tw_first_at(tw, asked.to, TW_ID(filter, "gem"), 0);
    board_slide(tw, first, asked.from, asked.to);
    board_slide(tw, second, asked.to, asked.from);
    cascade_edit(tw)->swapped = true;
    return TW_OK;
}

void input_setup(tw_ctx *tw) {
    TW_ABILITY(tw, .name = "swap", .targets = "cell with gem, cell with gem",
               .candidates = offer_cells, .check = check, .use = ask);
    TW_PROCESSOR(tw, .name = "input", .phase = "cascade", .each = exchange);
}
