/* Reversi's rules: `place` a disc so that it turns over lines of the other side's, or else `pass`.
 * A disc's side says whose it is, and it wears the visual named after that side. */
#include "board.h"

TW_PLUGIN("reversi", "1.0.0", "needs = phases");

typedef struct {
    int32_t discs;
    bool passed; /* and no disc has been placed since */
} Player;

tw_filter discs, own_discs;
static tw_part player;
static tw_name disc_kind, place_ability;
static tw_filter players;
static tw_behaviour pop_in, throb;
static tw_message placed, passes;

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
    const tw_objects all = tw_find(tw, players, 0);
    for (size_t i = 0; i < all.count; i++)
        if (((const Player *)tw_get(tw, all.items[i], player))->passed)
            ((Player *)tw_edit(tw, all.items[i], player))->passed = false;
}

static tw_status place(tw_ctx *tw, const tw_use *use) {
    const tw_cell cell = use->targets[0].cell;
    const tw_name side = tw_read_name(tw, use->actor, TW_SIDE);
    int32_t turned = 0;
    int32_t lengths[MOST_WAYS + 1];
    count_trapped(tw, use->actor, cell, lengths);
    claim(tw, tw_spawn(tw, disc_kind, cell), side, pop_in);
    for (tw_direction way = 1; way <= MOST_WAYS; way++) {
        tw_cell at = cell;
        for (int32_t i = 0; i < lengths[way]; i++, turned++) {
            at = tw_neighbour(tw, at, way);
            claim(tw, tw_first_at(tw, at, discs, 0), side, throb);
        }
    }
    forget_passes(tw);
    TW_SAY(tw, 0, placed, {"player", use->actor}, {"at", tw_from_cell(cell)}, {"turned", turned});
    return TW_OK;
}

static tw_status check_pass(tw_ctx *tw, const tw_use *use) {
    return tw_can_any(tw, use->actor, place_ability)
               ? tw_refuse(tw, "there is a disc to place, so you cannot pass")
               : TW_OK;
}

static tw_status pass(tw_ctx *tw, const tw_use *use) {
    ((Player *)tw_edit(tw, use->actor, player))->passed = true;
    TW_SAY(tw, 0, passes, {"player", use->actor});
    return TW_OK;
}

/* Counts the discs afresh, so that the score is right whatever else adds or turns them. */
static tw_status judge(tw_ctx *tw) {
    const tw_objects all = tw_find(tw, players, 0);
    bool all_passed = true;
    int32_t most = -1;
    tw_name leader = 0;
    for (size_t i = 0; i < all.count; i++) {
        const tw_name seat = tw_read_name(tw, all.items[i], TW_SEAT);
        Player *own = tw_edit(tw, all.items[i], player);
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
    player =
        TW_PART(tw, "player", Player, TW_FIELD(Player, discs, 0), TW_FIELD(Player, passed, false));
    disc_kind = tw_need(tw, TW_SPACE_KIND, "disc");
    discs = tw_make_filter(tw, "disc");
    own_discs = tw_make_filter(tw, "disc allied");
    players = tw_make_filter(tw, "player seat=*");
    pop_in = tw_behaviour_named(tw, "pop_in");
    throb = tw_behaviour_named(tw, "throb");
    placed = tw_declare_message(tw, "placed", "{player: object} at {at: cell} flips {turned}");
    passes = tw_declare_message(tw, "passes", "{player: object} passes");
    place_ability =
        TW_ABILITY(tw, .name = "place", .flags = TW_EXACT, .actor = "player", .targets = "cell",
                   .candidates = offer_cells, .check = check_place, .use = place);
    TW_ABILITY(tw, .name = "pass", .actor = "player", .check = check_pass, .use = pass);
    TW_LISTEN(tw, .event = "started", .hear = judge_start);
    TW_PROCESSOR(tw, .name = "count_discs", .phase = "settle", .each = judge_move);
}
