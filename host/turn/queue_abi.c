/* The `queue` table: actions, triggers and choices. */
#include "turn/range.h"
#include "turn/run.h"
#include "turn/tables.h"
#include "world/directions.h"
#include "world/schema_build.h"

static tw_action declare_action(tw_ctx *tw, const tw_action_desc *given) {
    tw_action_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_ACTION");
    if (!catalog)
        return (tw_action){0};
    ActionType *type = DECLARE(catalog, TW_SPACE_ACTION, desc.name, ActionType, desc.flags);
    const char *owner = arena_format(&catalog->arena, "the action '%s'", type->decl.name);
    type->args = schema_from_struct(catalog, owner, &desc.args);
    type->run = desc.run;
    type->user = desc.user;
    type->passive = desc.flags & TW_PASSIVE;
    type->bounded = schema_is_bounded(&type->args);
    if (!desc.run)
        catalog_error(catalog, "%s has no `run`; give it one", owner);
    return (tw_action){type->decl.id};
}

static tw_trigger declare_trigger(tw_ctx *tw, const char *name) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_declare_trigger");
    if (!catalog)
        return (tw_trigger){0};
    Schema trigger_row = schema_copy(&catalog->arena, &catalog_rules(catalog)->trigger_row);
    return (tw_trigger){part_declare(catalog, name, PART_TRIGGER, trigger_row, 0)->decl.id};
}

NOT_INLINE static tw_status queue_slowly(tw_ctx *tw, tw_when when, tw_action id, tw_object owner,
                                         const void *args, tw_trigger cancelled_by) {
    Engine *engine = engine_of(tw);
    const ActionType *type = engine_reach(engine, MAY_WRITE, TW_SPACE_ACTION, id.id, "tw_queue");
    if (type && type->bounded && args &&
        !range_check_row(engine, &type->args, type->args.initial, args))
        return TW_FAILED;
    Action *action =
        type ? engine_queue_unless(engine, when, ACT_PLAIN, id.id, owner, cancelled_by) : NULL;
    if (action)
        action_set_args(engine_pool(engine), action,
                        args ? args : world_initial_row(&engine->world, &type->args),
                        type->args.size);
    return type ? engine_status(engine) : TW_FAILED;
}

/* The common cases are handled here with no further call; the rest go to queue_slowly. */
static tw_status queue(tw_ctx *tw, tw_when when, tw_action id, tw_object owner, const void *args,
                       tw_trigger cancelled_by) {
    Engine *engine = engine_of(tw);
    if (UNLIKELY(!(engine->frame->rights & MAY_WRITE) || cancelled_by.id || !owner ||
                 engine->budget <= 0))
        return queue_slowly(tw, when, id, owner, args, cancelled_by);
    const ActionType *type = catalog_get(engine->world.catalog, TW_SPACE_ACTION, id.id);
    uint32_t size = type ? type->args.size : 1;
    if (UNLIKELY(size && (!args || (size != 4 && size != 8) || type->bounded)))
        return queue_slowly(tw, when, id, owner, args, cancelled_by);
    if (UNLIKELY(when == TW_APPEND
                     ? queue_is_full(&engine->queue)
                     : when != TW_YIELD || engine->yielded.count == engine->yielded.capacity))
        return queue_slowly(tw, when, id, owner, args, cancelled_by);
    Action *action = when == TW_APPEND ? queue_push_back(&engine->queue)
                                       : &engine->yielded.items[engine->yielded.count++];
    engine->budget--;
    action_begin(action, engine, ACT_PLAIN, id.id, owner);
    action_set_args(NULL, action, args, size == 4 ? 4 : size ? 8 : 0);
    return TW_OK;
}

static tw_status ask_seat(tw_ctx *tw, const tw_choice *given) {
    Engine *engine = engine_of(tw);
    tw_choice choice;
    if (!engine_may(engine, MAY_WRITE, "tw_ask_seat") ||
        !engine_take(engine, &choice, sizeof choice, given, "tw_ask_seat") ||
        !engine_find(engine, TW_SPACE_SEAT, choice.seat, "tw_ask_seat"))
        return TW_FAILED;
    Pool *pool = engine_pool(engine);
    ChoiceArgs args = {choice.seat, names_intern_temporary(&pool->names, choice.prompt), {0}};
    Words options = split_list(&engine->scratch, choice.options);
    EACH (option, options) {
        if (!is_identifier(*option))
            return engine_fail(engine, "tw_ask_seat: the option '%s' is not one word", *option);
        args.options = list_push(pool, args.options, names_intern_temporary(&pool->names, *option));
    }
    if (!options.count)
        return engine_fail(engine, "tw_ask_seat was given no options");
    Action *action =
        engine_queue_unless(engine, choice.when, ACT_CHOICE, 0, choice.owner, (tw_trigger){0});
    if (!action)
        return TW_FAILED;
    action_set_args(pool, action, &args, sizeof args);
    return queue(tw, choice.when, choice.then, choice.owner, choice.args, (tw_trigger){0});
}

static void set_trigger(tw_ctx *tw, tw_object object, tw_trigger trigger, bool up) {
    Engine *engine = engine_of(tw);
    World *world = &engine->world;
    const char *function = up ? "tw_raise" : "tw_lower";
    Column *column =
        engine_may(engine, MAY_WRITE, function) ? trigger_column(engine, trigger, function) : NULL;
    if (!column || !world_alive(world, object))
        return;
    TriggerState *trigger_row = (void *)world_edit(world, column, object);
    if (!trigger_row && up)
        trigger_row = (void *)world_add(world, column, object, column->part->schema.initial);
    if (trigger_row) {
        trigger_row->raises += up;
        trigger_row->up = up;
    }
}

static bool raised(tw_ctx *tw, tw_object object, tw_trigger trigger) {
    Engine *engine = engine_of(tw);
    const Column *column = engine_may(engine, MAY_READ, "tw_raised")
                               ? trigger_column(engine, trigger, "tw_raised")
                               : NULL;
    return column && trigger_state(&engine->world, column, object).up;
}

static void cause(tw_ctx *tw, tw_cause *wanted) {
    const Action *action = engine_of(tw)->action;
    const tw_cause own = {sizeof own, action->ability, action->actor, action->item};
    if (engine_may(engine_of(tw), MAY_READ, "tw_get_cause"))
        engine_give(engine_of(tw), wanted, &own, sizeof own, "tw_get_cause");
}

static void set_cause(tw_ctx *tw, const tw_cause *given) {
    Engine *engine = engine_of(tw);
    tw_cause cause;
    if (!engine_may(engine, MAY_WRITE, "tw_set_cause") ||
        !engine_take(engine, &cause, sizeof cause, given, "tw_set_cause"))
        return;
    /* Any name will do, since the ability may have left with its mod. */
    if (!names_has(&engine_pool(engine)->names, cause.ability)) {
        engine_fail(engine, "tw_set_cause: %u is no name", cause.ability);
        return;
    }
    Action *own = &engine->causes[engine->depth];
    *own = (Action){.actor = cause.actor, .item = cause.item, .ability = cause.ability};
    engine->action = own;
}

static void cancel(tw_ctx *tw, tw_object owner) {
    Engine *engine = engine_of(tw);
    if (!engine_may(engine, MAY_WRITE, "tw_cancel"))
        return;
    if (owner == TW_GAME)
        engine_fail(engine, "tw_cancel: the game's actions include the turn order; queue your own "
                            "under a trigger, and raise that");
    else if (world_alive(&engine->world, owner))
        cancel_request(engine, owner);
}

const tw_queue_1 queue_table = {declare_action, declare_trigger, queue,     ask_seat, set_trigger,
                                raised,         cause,           set_cause, cancel};
