/* Running the game's turn order, and the `turns` table through which it gives the turn. */
#include "turn/run.h"
#include "turn/sealed.h"
#include "turn/seat.h"
#include "turn/tables.h"

static inline tw_status call(Engine *engine, tw_status (*function)(tw_ctx *tw, const tw_turn *turn),
                             uint32_t rights, tw_object actor, int32_t cost) {
    const TurnOrder *order = engine_rules(engine)->order;
    const tw_turn turn = {sizeof turn, cost, order->user, actor};
    Frame frame = {.decl = &order->decl, .callback = IN_TURN_ORDER, .rights = rights};
    frame_enter(engine, &frame);
    return frame_leave(engine, &frame, function(&engine->abi, &turn));
}

tw_status seat_queue_turn(Engine *engine, tw_object actor, int32_t cost) {
    Action *action =
        engine_rules(engine)->order ? engine_queue(engine, TW_APPEND, ACT_TURN, 0, TW_GAME) : NULL;
    if (action) {
        TurnArgs *args = (void *)action->args.bytes;
        args->actor = actor;
        args->cost = cost;
        action->actor = action->item = 0;
        action->ability = 0;
    }
    return engine_status(engine);
}

tw_status seat_run_turn_order(Engine *engine, const Action *action) {
    const TurnOrder *order = engine_rules(engine)->order;
    const TurnArgs *args = (const void *)action->args.bytes;
    /* A round's moves were made at once, so they all run even if the first ends the game. */
    if (UNLIKELY(engine_rules(engine)->sealed_round) && sealed_run_on(engine, action))
        return engine_status(engine);
    if (!order || engine_turn(engine)->over)
        return TW_OK;
    /* Waits for all other actions, but not for other turns, or two would defer to each other for
     * ever. */
    if (!queue_has_only_turns(&engine->queue))
        return seat_queue_turn(engine, args->actor, args->cost);
    return call(engine, order->next, ALL_GAME_RIGHTS, args->actor, args->cost);
}

tw_status turn_charge(Engine *engine, const Use *use, tw_name chooser, int32_t cost) {
    const TurnOrder *order = engine_rules(engine)->order;
    if (chooser == engine_rules(engine)->by_seat) {
        if (!order || cost == use->ability->cost)
            return TW_OK;
        if (!use->ability->cost)
            return seat_queue_turn(engine, use->actor, cost);
        /* A seat's use runs as soon as it is given, with its turn the next to wait. */
        Action *turn = queue_at(&engine->queue, 0);
        if (queue_count(&engine->queue) && turn->op == ACT_TURN)
            ((TurnArgs *)(void *)turn->args.bytes)->cost = cost;
        return TW_OK;
    }
    if (!order || !order->charge)
        return TW_OK;
    const tw_status status = call(engine, order->charge, ALL_GAME_RIGHTS, use->actor, cost);
    return status == TW_FAILED ? TW_FAILED : TW_OK;
}

tw_status seat_can_pay(Engine *engine, const Use *use) {
    const TurnOrder *order = engine_rules(engine)->order;
    if (!order || !order->allows)
        return TW_OK;
    const Action *outer = engine->action;
    const Action cause = {.actor = use->actor, .item = use->item, .ability = use->ability->decl.id};
    engine->action = &cause;
    const tw_status status = call(engine, order->allows, MAY_READ, use->actor, use->ability->cost);
    engine->action = outer;
    return status;
}

static void declare(tw_ctx *tw, const tw_turn_order_desc *given) {
    tw_turn_order_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_TURN_ORDER");
    if (!catalog)
        return;
    TurnOrder *order = DECLARE(catalog, SPACE_TURN_ORDER, desc.name, TurnOrder, desc.flags);
    order->next = desc.next;
    order->allows = desc.allows;
    order->charge = desc.charge;
    order->user = desc.user;
    if (!desc.next)
        catalog_error(catalog, "the turn order '%s' has no `next`; give it one", order->decl.name);
}

static tw_name seat_at(tw_ctx *tw, uint32_t index) {
    Engine *engine = engine_of(tw);
    if (!engine_reads(engine))
        return (tw_name)engine_deny_read(engine, 0, "tw_seat");
    const Decl *seat = catalog_nth(engine->world.catalog, TW_SPACE_SEAT, index);
    return seat ? seat->id : 0;
}

static tw_status queue_turn_order(tw_ctx *tw) {
    return engine_may(engine_of(tw), MAY_WRITE, "tw_queue_turn_order")
               ? seat_queue_turn(engine_of(tw), 0, 0)
               : TW_FAILED;
}

static inline TurnState *edit_turn(Engine *engine) {
    TurnState *turn = (TurnState *)engine_turn(engine);
    world_journal_row(&engine->world, ROW_EDITED,
                      engine->world.column_of.items[engine_rules(engine)->turn], TW_GAME,
                      (const uint8_t *)turn);
    return turn;
}

void turn_give(Engine *engine, tw_name seat, tw_object actor) {
    TurnState *turn = edit_turn(engine);
    turn->seat = seat;
    turn->actor = actor;
}

bool seat_reach(Engine *engine, tw_name seat, const char *function) {
    const Decl *decl = engine_reach(engine, MAY_WRITE, TW_SPACE_SEAT, seat, function);
    if (LIKELY(decl && seat_is_in_match(engine->world.catalog, seat)))
        return true;
    if (decl)
        engine_fail(
            engine,
            "%s: this match is played without the seat '%s'; tw_seat lists those that it has",
            function, decl->name);
    return false;
}

static void give(tw_ctx *tw, tw_name seat, tw_object actor) {
    if (!seat_reach(engine_of(tw), seat, "tw_give_turn"))
        return;
    if (sealed_round(engine_of(tw)))
        sealed_call_off(engine_of(tw));
    turn_give(engine_of(tw), seat, actor);
}

size_t seat_place(const Catalog *catalog, tw_name seat) {
    size_t index = 0;
    for (const Decl *each; (each = catalog_nth(catalog, TW_SPACE_SEAT, index)) && each->id != seat;)
        index++;
    return index;
}

bool seat_is_in_match(const Catalog *catalog, tw_name seat) {
    return catalog_nth(catalog, TW_SPACE_SEAT, seat_place(catalog, seat));
}

tw_list seat_list_add(const Engine *engine, tw_list seats, tw_name seat) {
    const Catalog *catalog = engine->world.catalog;
    uint32_t index = 0;
    while (index < seats.count &&
           seat_place(catalog, (tw_name)list_items(catalog->pool, seats)[index]) <
               seat_place(catalog, seat))
        index++;
    return list_splice(catalog->pool, seats, index, 0, &(const tw_value){seat}, 1);
}

static void set_score(tw_ctx *tw, tw_name seat, tw_value score) {
    if (!engine_reach(engine_of(tw), MAY_WRITE, TW_SPACE_SEAT, seat, "tw_set_score"))
        return;
    Pool *pool = engine_pool(engine_of(tw));
    tw_list scores = engine_turn(engine_of(tw))->scores;
    uint32_t place = UINT32_MAX;
    EACH_DECL (const Decl, each, engine_of(tw)->world.catalog, TW_SPACE_SEAT) {
        if (each_index == scores.count)
            scores = list_push(pool, scores, 0);
        if (each->id == seat)
            place = (uint32_t)each_index;
    }
    if (place != UINT32_MAX && list_items(pool, scores)[place] != score)
        scores = list_splice(pool, scores, place, 1, &score, 1);
    edit_turn(engine_of(tw))->scores = scores;
}

static void end(tw_ctx *tw, tw_name winner) {
    Engine *engine = engine_of(tw);
    if (engine_may(engine, MAY_WRITE, "tw_end_game") &&
        (!winner || seat_reach(engine, winner, "tw_end_game")) && !engine_turn(engine)->over) {
        TurnState *turn = edit_turn(engine);
        turn->over = true;
        turn->winner = winner;
        if (sealed_round(engine))
            sealed_call_off(engine);
    }
}

bool seat_has_won(const Engine *engine, tw_name seat) {
    const TurnState *turn = engine_turn(engine);
    if (!turn->over || !turn->winner)
        return false;
    const SharedWin *shared = world_get(&engine->world, TW_GAME, engine_rules(engine)->shared_win);
    return seat == turn->winner ||
           (shared && list_find(engine_pool(engine), shared->seats, seat) >= 0);
}

Words seat_winners(const Engine *engine, Arena *arena) {
    const Catalog *catalog = engine->world.catalog;
    const SharedWin *shared = world_get(&engine->world, TW_GAME, engine_rules(engine)->shared_win);
    const tw_name first = engine_turn(engine)->winner;
    Words names = {0};
    if (!seat_has_won(engine, first))
        return names;
    for (uint32_t i = 0; shared && i < shared->seats.count; i++)
        VEC_PUSH_IN(arena, names,
                    catalog_text(catalog, (tw_name)list_items(catalog->pool, shared->seats)[i]));
    words_add_new(arena, &names, catalog_text(catalog, first));
    return names;
}

static void share_win(tw_ctx *tw, tw_name seat) {
    Engine *engine = engine_of(tw);
    if (!seat_reach(engine, seat, "tw_share_win"))
        return;
    end(tw, seat);
    if (!engine_turn(engine)->winner)
        edit_turn(engine)->winner = seat;
    if (seat_has_won(engine, seat))
        return;
    const tw_name first = engine_turn(engine)->winner;
    SharedWin *shared = engine_edit_game(engine, engine_rules(engine)->shared_win);
    if (!shared->seats.count)
        shared->seats = seat_list_add(engine, shared->seats, first);
    shared->seats = seat_list_add(engine, shared->seats, seat);
}

static bool has_won(tw_ctx *tw, tw_name seat) {
    return engine_reach(engine_of(tw), MAY_READ, TW_SPACE_SEAT, seat, "tw_has_won") &&
           seat_has_won(engine_of(tw), seat);
}

const tw_turns_1 turns_table = {declare, seat_at,      queue_turn_order, give,      set_score,
                                end,     sealed_allow, sealed_give_turn, share_win, has_won};
