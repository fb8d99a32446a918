#include "turn/sealed.h"

#include "turn/cue.h"
#include "turn/run.h"
#include "turn/seat.h"
#include "world/schema_build.h"

/* The part `sealed_moves`, on the game from a round's first move until its last has run. No seat
 * sees it. The moves are in the order of their seats. Objects, names and other values have a list
 * each, since saves and the hash treat them differently. Each list has SLOTS items a move, and
 * those that a move does not need are 0. */
typedef struct SealedMoves {
    tw_list objects, names, values;
    bool complete; /* all are in, and these have yet to run */
} SealedMoves;

/* A move's first slots hold its actor and item among the objects, and its seat and ability among
 * the names. */
enum { SLOT_WHO, SLOT_WHAT, SLOT_TARGETS, SLOTS = SLOT_TARGETS + TW_MAX_TARGETS };

typedef struct Slots {
    tw_value objects[SLOTS], names[SLOTS], values[SLOTS];
} Slots;

static const char move_lost[] = "sealed_move_lost";
static const char round_reopened[] = "sealed_round_reopened";

static tw_value *target_slot(Slots *slots, const Ability *ability, size_t index) {
    const tw_type type = ability->targets[index].type;
    tw_value *list = type == TW_OBJECT    ? slots->objects
                     : type_is_name(type) ? slots->names
                                          : slots->values;
    return &list[SLOT_TARGETS + index];
}

void sealed_allow(tw_ctx *tw) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_allow_sealed_moves");
    if (!catalog || catalog_rules(catalog)->sealed_round)
        return;
    const Schema round =
        HOST_SCHEMA(catalog, SealedRound, TW_FIELD_AS(SealedRound, seats, "list of name"),
                    TW_FIELD_AS(SealedRound, waiting, "list of name"));
    const Schema moves = HOST_SCHEMA(
        catalog, SealedMoves, TW_FIELD_AS(SealedMoves, objects, "list of object"),
        TW_FIELD_AS(SealedMoves, names, "list of name"),
        TW_FIELD_AS(SealedMoves, values, "list of int64"), TW_FIELD(SealedMoves, complete, false));
    Rules *rules = catalog_rules(catalog);
    Part *kept = part_declare(catalog, "sealed_moves", PART_PLAIN, moves, 0);
    kept->secrecy = SECRET_FROM_ALL;
    rules->sealed_moves = kept->decl.id;
    rules->sealed_round = part_declare(catalog, "sealed_round", PART_PLAIN, round, 0)->decl.id;
    message_declare(catalog, move_lost, "Your move could no longer be made.");
    message_declare(catalog, round_reopened, "The round could not be run, so all must move again.");
}

static const SealedMoves *sealed_moves(const Engine *engine) {
    return world_get(&engine->world, TW_GAME, engine_rules(engine)->sealed_moves);
}

static void remove_from_game(Engine *engine, tw_name part) {
    if (world_get(&engine->world, TW_GAME, part))
        world_remove(&engine->world, world_column(&engine->world, part), TW_GAME);
}

bool sealed_awaits(const Engine *engine, tw_name seat) {
    const SealedRound *round = sealed_round(engine);
    return round && list_find(engine_pool(engine), round->waiting, seat) >= 0;
}

void sealed_call_on(Engine *engine, tw_name seat) { turn_give(engine, seat, 0); }

static void call_on_first(Engine *engine) {
    const SealedRound *round = sealed_round(engine);
    if (round && round->waiting.count)
        sealed_call_on(engine, (tw_name)list_items(engine_pool(engine), round->waiting)[0]);
}

void sealed_give_turn(tw_ctx *tw, tw_name seat) {
    Engine *engine = engine_of(tw);
    if (!seat_reach(engine, seat, "tw_give_sealed_turn"))
        return;
    const Rules *rules = engine_rules(engine);
    if (!rules->sealed_round || !rules->order) {
        engine_fail(engine, "tw_give_sealed_turn needs %s",
                    rules->order ? "a call of tw_allow_sealed_moves in tw_setup"
                                 : "a turn order; declare one with TW_TURN_ORDER");
        return;
    }
    SealedRound *round = engine_edit_game(engine, rules->sealed_round);
    if (list_find(engine_pool(engine), round->seats, seat) < 0) {
        round->seats = seat_list_add(engine, round->seats, seat);
        round->waiting = seat_list_add(engine, round->waiting, seat);
    }
    call_on_first(engine);
}

void sealed_call_off(Engine *engine) {
    const SealedMoves *moves = sealed_moves(engine);
    if (moves && !moves->complete)
        remove_from_game(engine, engine_rules(engine)->sealed_moves);
    remove_from_game(engine, engine_rules(engine)->sealed_round);
}

/* Adds a move at an index, or with null takes away the one that is there. */
static void splice_moves(Engine *engine, uint32_t index, const Slots *slots) {
    SealedMoves *moves = engine_edit_game(engine, engine_rules(engine)->sealed_moves);
    const Slots own = slots ? *slots : (Slots){0};
    tw_list *lists[] = {&moves->objects, &moves->names, &moves->values};
    const tw_value *items[] = {own.objects, own.names, own.values};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const uint32_t start = LESSER(index * SLOTS, lists[i]->count);
        const uint32_t dropped = slots ? 0 : LESSER(SLOTS, lists[i]->count - start);
        *lists[i] = list_splice(engine_pool(engine), *lists[i], start, dropped, items[i],
                                slots ? SLOTS : 0);
    }
}

static void keep(Engine *engine, tw_name seat, const Use *use) {
    const Catalog *catalog = engine->world.catalog;
    Slots slots = {{use->actor, use->item}, {seat, use->ability->decl.id}, {0}};
    for (size_t i = 0; i < use->ability->target_count; i++)
        *target_slot(&slots, use->ability, i) =
            target_value(use->ability->targets[i].type, &use->targets[i]);
    const tw_list names = sealed_moves(engine) ? sealed_moves(engine)->names : (tw_list){0};
    uint32_t index = 0;
    while (index < names.count / SLOTS &&
           seat_place(catalog, (tw_name)list_items(catalog->pool, names)[(size_t)index * SLOTS]) <
               seat_place(catalog, seat))
        index++;
    splice_moves(engine, index, &slots);
}

/* Queues the turn order, marked as the action that carries the round on. */
static tw_status queue_rest_of_round(Engine *engine, tw_object actor, int32_t cost) {
    if (!engine_rules(engine)->order || seat_queue_turn(engine, actor, cost) != TW_OK)
        return engine_status(engine);
    Queue *queue = &engine->queue;
    queue_at(queue, queue_count(queue) - 1)->extra = engine_rules(engine)->by_sealing;
    return TW_OK;
}

tw_status sealed_pass_over(Engine *engine, tw_name seat) {
    const Rules *rules = engine_rules(engine);
    Pool *pool = engine_pool(engine);
    SealedRound *round = engine_edit_game(engine, rules->sealed_round);
    const uint32_t index = (uint32_t)list_find(pool, round->waiting, seat);
    round->waiting = list_splice(pool, round->waiting, index, 1, NULL, 0);
    call_on_first(engine);
    if (round->waiting.count)
        return TW_OK;
    sealed_call_on(engine, (tw_name)list_items(pool, round->seats)[0]); /* whoever came last */
    remove_from_game(engine, rules->sealed_round);
    ((SealedMoves *)engine_edit_game(engine, rules->sealed_moves))->complete = true;
    return queue_rest_of_round(engine, 0, 0);
}

static tw_status check(Engine *engine, Use *use) {
    tw_status status = ability_check_actor(engine, use);
    if (status == TW_OK)
        status = seat_can_pay(engine, use);
    return status == TW_OK ? ability_check(engine, use) : status;
}

tw_status sealed_submit(Engine *engine, const Use *use) {
    const tw_name seat = (tw_name)world_attribute(&engine->world, use->actor, ATTR_SEAT);
    Use checked = *use;
    sealed_call_on(engine, seat);
    const tw_status status = check(engine, &checked);
    if (status != TW_OK)
        return status;
    keep(engine, seat, &checked);
    const tw_status queued = sealed_pass_over(engine, seat);
    /* No listener hears of this, or it could make something of the order of arrival. */
    engine->world.observed = false;
    return queued;
}

/* With no seat, it tells all. */
static void tell(Engine *engine, tw_name seat, const char *name) {
    const tw_message message = {names_find(&engine_pool(engine)->names, name)};
    Frame frame = {.rights = ALL_GAME_RIGHTS};
    frame_enter(engine, &frame);
    cue_say(&engine->abi, seat, message, NULL, 0);
    frame_leave(engine, &frame, TW_OK);
}

tw_status sealed_reopen(Engine *engine, void *unused) {
    (void)unused;
    if (!seat_seals(engine))
        return engine_refuse(engine, "no sealed round is open");
    remove_from_game(engine, engine_rules(engine)->sealed_moves);
    SealedRound *round = engine_edit_game(engine, engine_rules(engine)->sealed_round);
    round->waiting = round->seats;
    call_on_first(engine);
    tell(engine, 0, round_reopened);
    engine->world.observed = false; /* no listener heard of the moves' arrival either */
    return engine_status(engine);
}

static void copy_first(const Pool *pool, tw_list list, tw_value *slots) {
    for (uint32_t i = 0; i < LESSER(list.count, SLOTS); i++)
        slots[i] = list_items(pool, list)[i];
}

/* A swap may have taken the move's seat or ability away since it was made. */
static void queue_move(Engine *engine, Slots *slots) {
    const Catalog *catalog = engine->world.catalog;
    const tw_name seat = (tw_name)slots->names[SLOT_WHO];
    Use use = {catalog_get(catalog, TW_SPACE_ABILITY, (tw_name)slots->names[SLOT_WHAT]),
               slots->objects[SLOT_WHO],
               slots->objects[SLOT_WHAT],
               {{0}}};
    const bool seated = seat_is_in_match(catalog, seat);
    if (seated)
        sealed_call_on(engine, seat);
    if (seated && use.ability && world_attribute(&engine->world, use.actor, ATTR_SEAT) == seat) {
        for (size_t i = 0; i < use.ability->target_count; i++)
            use.targets[i] = target_from_value(use.ability->targets[i].type,
                                               *target_slot(slots, use.ability, i));
        ability_queue_use(engine, TW_APPEND, &use, (tw_trigger){0},
                          engine_rules(engine)->by_sealing);
    } else if (seated) {
        tell(engine, seat, move_lost);
    }
    queue_rest_of_round(engine, use.actor, use.ability ? use.ability->cost : 0);
}

bool sealed_run_on(Engine *engine, const Action *turn) {
    const SealedMoves *moves = sealed_moves(engine);
    if (!moves || !moves->complete)
        return false;
    const TurnArgs *args = (const void *)turn->args.bytes;
    if (turn->extra != engine_rules(engine)->by_sealing) {
        seat_queue_turn(engine, args->actor, args->cost);
        return true;
    }
    if (!queue_has_only_turns(&engine->queue)) {
        queue_rest_of_round(engine, args->actor, args->cost);
        return true;
    }
    if (!moves->names.count) {
        remove_from_game(engine, engine_rules(engine)->sealed_moves);
        call_on_first(engine);
        return false;
    }
    Slots slots = {0};
    copy_first(engine_pool(engine), moves->objects, slots.objects);
    copy_first(engine_pool(engine), moves->names, slots.names);
    copy_first(engine_pool(engine), moves->values, slots.values);
    splice_moves(engine, 0, NULL);
    queue_move(engine, &slots);
    return true;
}

/* The reason is not passed on, since it may name what the seat cannot see. */
tw_status sealed_run_use(Engine *engine, Use *use) {
    const tw_name seat = engine_turn(engine)->seat;
    tw_status status = seat_can_pay(engine, use);
    if (status == TW_OK)
        status = ability_use(engine, use, engine_rules(engine)->by_sealing);
    if (status == TW_REFUSED)
        tell(engine, seat, move_lost);
    return engine_status(engine);
}

void sealed_mask(const Engine *engine, tw_name seat, tw_name part, void *row) {
    if (!sealed_awaits(engine, seat))
        return;
    if (part == engine_rules(engine)->turn)
        ((TurnState *)row)->seat = seat;
    else if (part == engine_rules(engine)->sealed_round)
        ((SealedRound *)row)->waiting = ((SealedRound *)row)->seats;
}
