/* New gems, of the kinds in `palette.gems`: the deal that starts a level, and the processor
 * `refill`, which drops one into each free square. */
#include "board.h"
#include "cascade.h"

enum { FEWEST_KINDS = 3 };

typedef struct {
    tw_list gems;
} Palette;

typedef struct {
    /* From this pass on new gems avoid matching: with few kinds, chance alone may never stop. */
    int32_t calm_from;
} Params;

static tw_status read_palette(tw_ctx *tw, tw_list *kinds) {
    const Palette *own = tw_get(tw, TW_GAME, TW_ID(part, "palette"));
    *kinds = own ? own->gems : (tw_list){0};
    uint32_t different = 0;
    for (uint32_t i = 0; i < kinds->count; i++) {
        const char *name = tw_text(tw, (tw_name)tw_item(tw, *kinds, i));
        if (!tw_declared(tw, TW_SPACE_KIND, name))
            return tw_fail(tw, "palette.gems has '%s', which is no kind; define [kind %s]", name,
                           name);
        uint32_t first = 0;
        while (tw_item(tw, *kinds, first) != tw_item(tw, *kinds, i))
            first++;
        different += first == i;
    }
    if (different < FEWEST_KINDS)
        return tw_fail(tw, "palette.gems has too few kinds; list at least %d in [kind game]",
                       FEWEST_KINDS);
    return TW_OK;
}

/* If `calm`, it takes a kind that makes no match there, as long as there is one. */
static tw_status spawn_gem(tw_ctx *tw, const Board *board, Square *square, tw_list kinds,
                           bool calm) {
    tw_name *choices = tw_scratch(tw, kinds.count * sizeof *choices);
    int32_t count = 0;
    for (uint32_t i = 0; i < kinds.count; i++) {
        square->kind = (tw_name)tw_item(tw, kinds, i);
        if (!calm || !board_in_match(board, square))
            choices[count++] = square->kind;
    }
    if (count)
        square->kind = choices[tw_roll(tw, TW_ID(dice, "gems"), 0, count - 1)];
    square->gem = tw_spawn(tw, square->kind, square->cell);
    if (!tw_has(tw, square->gem, TW_ID(part, "gem")))
        return tw_fail(tw, "palette.gems has '%s', which is no gem; give it 'parts += gem'",
                       tw_text(tw, square->kind));
    return TW_OK;
}

static tw_status deal(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    tw_list kinds;
    if (read_palette(tw, &kinds) != TW_OK)
        return TW_FAILED;
    const Board board = board_read(tw);
    for (Square *square = board.squares; square < board.squares + board.count; square++)
        if (square->open && !square->gem && spawn_gem(tw, &board, square, kinds, true) != TW_OK)
            return TW_FAILED;
    if ((board_has_match(&board) || !board_has_move(&board)) && board_shuffle(tw, &board))
        board_write(tw, &board, false);
    cascade_end_if_stuck(tw);
    return TW_OK;
}

static tw_status refill(tw_ctx *tw, const tw_process *process) {
    const bool calm = cascade_get(tw)->pass >= ((const Params *)process->params)->calm_from;
    tw_list kinds;
    if (read_palette(tw, &kinds) != TW_OK)
        return TW_FAILED;
    const Board board = board_read(tw);
    for (int32_t x = 0; x < board.width; x++) {
        tw_cell above = {x, -1, 0};
        for (tw_cell cell = {x, board.height - 1, 0}; cell.y >= 0; cell.y--) {
            Square *square = board_at(&board, cell);
            if (!square->open || square->gem)
                continue;
            if (spawn_gem(tw, &board, square, kinds, calm) != TW_OK)
                return TW_FAILED;
            board_slide(tw, square->gem, above, cell);
            above.y--;
            cascade_edit(tw)->stirred = true;
        }
    }
    return TW_OK;
}

void refill_setup(tw_ctx *tw) {
    TW_PART(tw, "palette", Palette, TW_FIELD_AS(Palette, gems, "list of name"));
    TW_LISTEN(tw, .name = "deal", .event = "started", .hear = deal);
    TW_PROCESSOR(tw, .name = "refill", .phase = "cascade", .after = "falling", .each = refill,
                 .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, calm_from, "int 1..100 = 12")));
}
