/* Reversi's rules: `place` a disc so that it turns over lines of the other side's, or else `pass`.
 * A disc's side says whose it is, and it wears the visual named after that side. */
#include "board.h"

TW_PLUGIN("reversi", "1.0.0", "needs = phases");

typedef struct {
    int32_t discs;
    bool passed; /* and no disc has been placed since */
} Player;

#define PLAYER TW_ID(part, "player")
#define PLAYERS TW_ID(filter, "player seat=*")

static tw_status offer_cells(tw_ctx *tw, const tw_use *use) {
    offer_placements(tw, use->actor);
    return TW_OK;
}

static tw_status check_place(tw_ctx *tw, const tw_use *use) {
    const tw_cell cell = use->targets[0].cell;
    switch (try_cell(tw, use->actor, cell)) {
    case OFF_THE_BOARD: return tw_refuse(tw, "that is not on the board");
    case TAKEN: return tw_refuse(tw, "that square is taken");
    case TURNS_NONE: return tw_refuse(tw, "a disc there would turn none over");
    default: return TW_OK;
    }
}

static void claim(tw_ctx *tw, tw_object disc, tw_name side, tw_behaviour behaviour) {
    tw_write(tw, disc, TW_SIDE, side);
    tw_write(tw, disc, TW_VISUAL, side);
    TW_CUE(tw, .behaviour = behaviour, .object = disc, .flags = TW_BESIDE);
}

static void forget_passes(tw_ctx *tw) {
    const tw_objects all = tw_find(tw, PLAYERS, 0);
    for (size_t i = 0; i < all.count; i++)
        if (((const Player *)tw_get(tw, all.items[i], PLAYER))->passed)
            ((Player *)tw_edit(tw, all.items[i], PLAYER))->passed = false;
}

static tw_status place(tw_ctx *tw, const tw_use *use) {
    const tw_cell cell = use->targets[0].cell;
    const tw_name side = tw_read_name(tw, use->actor, TW_SIDE);
    int32_t turned = 0;
    int32_t lengths[MOST_WAYS + 1];
    count_trapped(tw, use->actor, cell, lengths);
    claim(tw, tw_spawn(tw, TW_ID(kind, "disc"), cell), side, TW_ID(behaviour, "pop_in"));
    for (tw_direction way = 1; way <= MOST_WAYS; way++) {
        tw_cell at = cell;
        for (int32_t i = 0; i < lengths[way]; i++, turned++) {
            at = tw_neighbour(tw, at, way);
            claim(tw, tw_first_at(tw, at, DISCS, 0), side, TW_ID(behaviour, "throb"));
        }
    }
    forget_passes(tw);
    TW_SAY(tw, 0, TW_ID(message, "placed"), {"player", use->actor}, {"at", tw_from_cell(cell)},
           {"turned", turned});
    return TW_OK;
}

static tw_status check_pass(tw_ctx *tw, const tw_use *use) {
    return tw_can_any(tw, use->actor, TW_ID(ability, "place"))
               ? tw_refuse(tw, "there is a disc to place, so you cannot pass")
               : TW_OK;
}

static tw_status pass(tw_ctx *tw, const tw_use *use) {
    ((Player *)tw_edit(tw, use->actor, PLAYER))->passed = true;
    TW_SAY(tw, 0, TW_ID(message, "passes"), {"player", use->actor});
    return TW_OK;
}

/* Counts the discs afresh, so that the score is right whatever else adds or turns them. */
static tw_status judge(tw_ctx *tw) {
    const tw_objects all = tw_find(tw, PLAYERS, 0);
    bool all_passed = true;
    int32_t most = -1;
    tw_name leader = 0;
    for (size_t i = 0; i < all.count; i++) {
        const tw_name seat = tw_read_name(tw, all.items[i], TW_SEAT);
        Player *own = tw_edit(tw, all.items[i], PLAYER);
        own->discs = count_own(tw, all.items[i]);
        tw_set_score(tw, seat, own->discs);
        all_passed &= own->passed;
        if (own->discs >= most)
            leader = own->discs > most ? seat : 0;
        most = own->discs > most ? own->discs : most;
    }
    if (all_passed || board_is_full(tw))
        tw_end_game(tw, leader);
    return TW_OK;
}

static tw_status judge_start(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    return judge(tw);
}

static tw_status judge_move(tw_ctx *tw, const tw_process *process) {
    (void)process;
    return judge(tw);
}

void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "disc");
    TW_PART(tw, "player", Player, TW_FIELD(Player, discs, 0), TW_FIELD(Player, passed, false));
    tw_declare_message(tw, "placed", "{player: object} at {at: cell} flips {turned}");
    tw_declare_message(tw, "passes", "{player: object} passes");
    TW_ABILITY(tw, .name = "place", .flags = TW_EXACT, .actor = "player", .targets = "cell",
               .candidates = offer_cells, .check = check_place, .use = place);
    TW_ABILITY(tw, .name = "pass", .actor = "player", .check = check_pass, .use = pass);
    TW_LISTEN(tw, .event = "started", .hear = judge_start);
    TW_PROCESSOR(tw, .name = "count_discs", .phase = "settle", .each = judge_move);
}
