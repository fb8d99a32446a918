#include "turn/ability.h"

#include "turn/event.h"
#include "turn/objects.h"
#include "turn/run.h"

/* A frame's detail: which layer of which use is running. Layer 0 is the ability's own. */
typedef struct Layer {
    const Use *use;
    size_t number;
} Layer;

tw_value target_value(tw_type type, const tw_target *target) {
    return type == TW_OBJECT ? target->object
           : type == TW_CELL ? tw_from_cell(target->cell)
                             : target->direction;
}

tw_target target_from_value(tw_type type, tw_value value) {
    return (tw_target){type == TW_OBJECT ? value : 0,
                       type == TW_CELL ? tw_to_cell(value) : TW_NOWHERE,
                       type == TW_DIRECTION ? (tw_direction)value : 0};
}

static tw_status call(Engine *engine, const Decl *decl, Callback callback, Layer *layer,
                      size_t target_count, tw_use_fn function, void *user) {
    const Use *use = layer->use;
    const Schema *params = &use->ability->params;
    const tw_use given = {sizeof given, use->ability->decl.id, user,         use->actor,
                          use->item,    params->initial,       use->targets, target_count};
    bool writes = callback == IN_USE || callback == IN_REFRESH;
    Frame frame = {.decl = decl,
                   .callback = callback,
                   .rights = writes ? ALL_GAME_RIGHTS : MAY_READ,
                   .schema = params,
                   .row = params->initial,
                   .detail = layer};
    frame_enter(engine, &frame);
    return frame_leave(engine, &frame, function(&engine->abi, &given));
}

/* Runs the outermost layer, from `number` in, that has this callback. */
static tw_status call_layers(Engine *engine, const Use *use, Callback callback, size_t number) {
    const Ability *ability = use->ability;
    for (Layer layer = {use, number}; layer.number; layer.number--) {
        const Wrap *wrap = ability->wraps.items[layer.number - 1];
        tw_use_fn function = callback == IN_CHECK ? wrap->check : wrap->use;
        if (function)
            return call(engine, &wrap->decl, callback, &layer, ability->target_count, function,
                        wrap->user);
    }
    tw_use_fn function = callback == IN_CHECK ? ability->check : ability->use;
    return function ? call(engine, &ability->decl, callback, &(Layer){use, 0},
                           ability->target_count, function, ability->user)
                    : TW_OK;
}

tw_status ability_call_inner(Engine *engine) {
    Callback callback = engine->frame->callback;
    const Layer *layer = callback == IN_CHECK || callback == IN_USE ? engine->frame->detail : NULL;
    if (!layer || !layer->number)
        return engine_fail(engine, "tw_inner can only be called from a wrapper");
    const Savepoint savepoint = engine_savepoint(engine);
    tw_status status = call_layers(engine, layer->use, callback, layer->number - 1);
    if (status == TW_REFUSED)
        engine_restore(engine, &savepoint);
    return status;
}

static tw_list listed(const Engine *engine, tw_object object, bool granted) {
    const AbilityLists *lists = world_get(&engine->world, object, engine_rules(engine)->abilities);
    return !lists ? (tw_list){0} : granted ? lists->grants : lists->own;
}

bool ability_is_held(const Engine *engine, Use *use) {
    const World *world = &engine->world;
    const Pool *pool = engine_pool(engine);
    tw_name id = use->ability->decl.id;
    if (!world_alive(world, use->actor))
        return false;
    if (!use->item && list_find(pool, listed(engine, use->actor, false), id) >= 0)
        return true;
    EACH_IN_RING (slot, world, world->objects.items[slot_of(use->actor)].contents) {
        tw_object item = handle_at(world, slot);
        if ((!use->item || use->item == item) &&
            list_find(pool, listed(engine, item, true), id) >= 0) {
            use->item = item;
            return true;
        }
    }
    return false;
}

static bool visit_list(Engine *engine, tw_object actor, tw_object item, UseVisitor visit,
                       void *data) {
    const Pool *pool = engine_pool(engine);
    tw_list list = listed(engine, item ? item : actor, item != 0);
    for (uint32_t i = 0; i < list.count && list_items(pool, list); i++) {
        tw_value id = list_items(pool, list)[i];
        const Use use = {
            catalog_get(engine->world.catalog, TW_SPACE_ABILITY, (tw_name)id), actor, item, {{0}}};
        if (use.ability && list_find(pool, list, id) == i && !visit(engine, &use, data))
            return false;
    }
    return true;
}

bool ability_each_held(Engine *engine, tw_object actor, UseVisitor visit, void *data) {
    const World *world = &engine->world;
    if (!world_alive(world, actor))
        return true;
    Arena mark = engine->scratch;
    EACH_IN_RING (slot, world, world->objects.items[slot_of(actor)].contents)
        VEC_PUSH(engine->found, handle_at(world, slot));
    tw_objects items = engine_take_found(engine);
    bool going = visit_list(engine, actor, 0, visit, data);
    for (size_t i = 0; going && i < items.count; i++)
        going = visit_list(engine, actor, items.items[i], visit, data);
    arena_rewind(&engine->scratch, mark);
    return going;
}

static tw_status refuse_by_term(Engine *engine, tw_object object, const Term *term,
                                const char *verb) {
    Text why = {0};
    if (!engine->quiet)
        term_explain(&why, engine->world.catalog, term);
    tw_status status =
        verb ? engine_refuse_for(engine, object, "cannot %s: it %s", verb, text_string(&why))
             : engine_refuse_for(engine, object, "%s", text_string(&why));
    VEC_FREE(why);
    return status;
}

tw_status ability_check_actor(Engine *engine, Use *use) {
    const Ability *ability = use->ability;
    if (!world_alive(&engine->world, use->actor))
        return engine_refuse(engine, "the actor no longer exists");
    if (!ability_is_held(engine, use))
        return engine_refuse_for(engine, use->actor, "has no ability '%s'%s", ability->decl.name,
                                 use->item ? " from that item" : "");
    const Term *failed = filter_failed_term(&engine->world, ability->actor, use->actor, use->actor);
    return failed ? refuse_by_term(engine, use->actor, failed, ability->decl.name) : TW_OK;
}

static tw_status check_cell(Engine *engine, const TargetSpec *spec, tw_object actor, tw_cell from,
                            tw_cell cell) {
    const World *world = &engine->world;
    const char *problem = NULL;
    if (!world_cell(world, cell))
        problem = "is off the map";
    else if (spec->range != TW_FAR &&
             cell_distance(world->catalog->geometry, from, cell) > spec->range)
        problem = "is out of range";
    else if (spec->filter &&
             (filter_first_at(world, spec->filter, actor, cell) != 0) == spec->without)
        problem = spec->without ? "already has " : "has no ";
    if (!problem)
        return TW_OK;
    return engine_refuse(engine, "%d,%d %s%s", cell.x, cell.y, problem,
                         spec->filter && *problem != 'i' ? spec->filter->decl.name : "");
}

static tw_status check_target(Engine *engine, Use *use, size_t index) {
    const World *world = &engine->world;
    const TargetSpec *spec = &use->ability->targets[index];
    tw_target *target = &use->targets[index];
    Geometry geometry = world->catalog->geometry;
    tw_cell from = world_where(world, use->actor);
    if (spec->type == TW_DIRECTION) {
        *target = (tw_target){0, cell_neighbour(from, target->direction), target->direction};
        return target->direction >= 1 && target->direction <= (tw_direction)geometry
                   ? TW_OK
                   : engine_refuse(engine, "this grid has no direction '%s'",
                                   direction_name(target->direction));
    }
    if (spec->type == TW_CELL) {
        *target = (tw_target){0, target->cell, cell_toward(geometry, from, target->cell)};
        return check_cell(engine, spec, use->actor, from, target->cell);
    }
    if (!world_alive(world, target->object))
        return engine_refuse(engine, "the target does not exist");
    target->cell = world_where(world, target->object);
    target->direction = cell_toward(geometry, from, target->cell);
    const Term *failed = filter_failed_term(world, spec->filter, target->object, use->actor);
    return failed ? refuse_by_term(engine, target->object, failed, NULL) : TW_OK;
}

static tw_status call_outermost(Engine *engine, const Use *use, Callback callback) {
    if (!engine->failed)
        text_cut(&engine->reason, 0);
    tw_status status = call_layers(engine, use, callback, use->ability->wraps.count);
    if (status == TW_REFUSED && !engine->quiet && !engine->reason.count)
        return engine_refuse_for(engine, use->actor, "cannot %s now", use->ability->decl.name);
    return status;
}

tw_status ability_check(Engine *engine, Use *use) {
    tw_status status = ability_check_actor(engine, use);
    for (size_t i = 0; status == TW_OK && i < use->ability->target_count; i++)
        status = check_target(engine, use, i);
    if (status != TW_OK || !engine_descend(engine))
        return engine->failed ? TW_FAILED : status;
    status = call_outermost(engine, use, IN_CHECK);
    engine->depth--;
    return status;
}

static void add_cells(Engine *engine, tw_cell centre, int32_t range) {
    const World *world = &engine->world;
    int32_t level = GREATER(centre.level, 0);
    if ((size_t)level >= world->levels.count)
        return;
    tw_extent extent = world->levels.items[level].extent;
    range = LESSER(range, LONGEST_SIDE);
    for (int32_t y = GREATER(centre.y - range, 0); y < LESSER(centre.y + range + 1, extent.height);
         y++)
        for (int32_t x = GREATER(centre.x - range, 0);
             x < LESSER(centre.x + range + 1, extent.width); x++)
            VEC_PUSH(engine->candidates, (tw_target){.cell = {x, y, level}});
}

static void add_candidates(Engine *engine, const Use *use, size_t index) {
    const Ability *ability = use->ability;
    const TargetSpec *spec = &ability->targets[index];
    if (ability->candidates) {
        call(engine, &ability->decl, IN_CANDIDATES, &(Layer){use, 0}, index, ability->candidates,
             ability->user);
    } else if (spec->type == TW_DIRECTION) {
        for (tw_direction way = 1; way <= (tw_direction)engine->world.catalog->geometry; way++)
            VEC_PUSH(engine->candidates, (tw_target){.direction = way});
    } else if (spec->type == TW_CELL) {
        add_cells(engine, world_where(&engine->world, use->actor), spec->range);
    } else {
        filter_find(&engine->world, spec->filter, use->actor, &engine->found);
        EACH (object, engine->found)
            VEC_PUSH(engine->candidates, (tw_target){.object = *object});
        engine->found.count = 0;
    }
}

static bool visit_targets(Engine *engine, Use *use, size_t index, UseVisitor visit, void *data) {
    if (index == use->ability->target_count) {
        engine->pulse->beats += engine->frame == &engine->host_frame;
        return call_outermost(engine, use, IN_CHECK) != TW_OK || visit(engine, use, data);
    }
    size_t first = engine->candidates.count;
    add_candidates(engine, use, index);
    bool going = true;
    for (size_t i = first; going && !engine->failed && i < engine->candidates.count; i++) {
        use->targets[index] = engine->candidates.items[i];
        if (check_target(engine, use, index) == TW_OK)
            going = visit_targets(engine, use, index + 1, visit, data);
    }
    engine->candidates.count = first;
    return going;
}

bool ability_each_legal(Engine *engine, const Use *use, UseVisitor visit, void *data) {
    if (!engine_descend(engine))
        return false;
    bool was_quiet = engine->quiet;
    engine->quiet = true;
    Use own = *use;
    bool going =
        ability_check_actor(engine, &own) != TW_OK || visit_targets(engine, &own, 0, visit, data);
    engine->quiet = was_quiet;
    engine->depth--;
    return going && !engine->failed;
}

static bool stop(Engine *engine, const Use *use, void *data) {
    (void)engine, (void)use, (void)data;
    return false;
}

bool ability_has_legal(Engine *engine, const Use *use) {
    return !ability_each_legal(engine, use, stop, NULL) && !engine->failed;
}

bool ability_explain(Engine *engine, Use *use) {
    size_t first = engine->candidates.count;
    bool found = true;
    for (size_t index = 0; found && index < use->ability->target_count; index++) {
        add_candidates(engine, use, index);
        found = false;
        for (size_t i = first; !found && i < engine->candidates.count; i++) {
            use->targets[index] = engine->candidates.items[i];
            found = check_target(engine, use, index) == TW_OK;
        }
        engine->candidates.count = first;
    }
    return found && call_outermost(engine, use, IN_CHECK) != TW_OK;
}

static tw_status call_as_cause(Engine *engine, const Use *use, Callback callback) {
    const Ability *ability = use->ability;
    const Action *outer = engine->action;
    const Action cause = {.actor = use->actor, .item = use->item, .ability = ability->decl.id};
    engine->action = &cause;
    tw_status status = callback == IN_USE
                           ? call_outermost(engine, use, IN_USE)
                           : call(engine, &ability->decl, IN_REFRESH, &(Layer){use, 0}, 0,
                                  ability->refresh, ability->user);
    const Event *used = engine_rules(engine)->used;
    if (status == TW_OK && callback == IN_USE && used->listeners.count)
        status = event_send_args(engine, used, use->actor, TW_ARGS({"ability", ability->decl.id}));
    engine->action = outer;
    return status;
}

static tw_status call_undoably(Engine *engine, const Use *use, Callback callback) {
    if (!engine_descend(engine))
        return TW_FAILED;
    const Savepoint savepoint = engine_savepoint(engine);
    tw_status status = call_as_cause(engine, use, callback);
    if (status == TW_REFUSED)
        engine_restore(engine, &savepoint);
    engine->depth--;
    return status;
}

tw_status ability_use(Engine *engine, Use *use) {
    tw_status status = ability_check(engine, use);
    return status == TW_OK ? call_undoably(engine, use, IN_USE) : status;
}

tw_status ability_queue_use(Engine *engine, tw_when when, const Use *use, tw_trigger trigger) {
    const Ability *ability = use->ability;
    Action *action =
        engine_queue_unless(engine, when, ACT_USE, ability->decl.id, use->actor, trigger);
    if (!action)
        return engine_status(engine);
    action->actor = use->actor;
    action->item = use->item;
    action->ability = ability->decl.id;
    tw_value row[2 * TW_MAX_TARGETS] = {0};
    for (size_t i = 0; i < ability->target_count; i++)
        field_store(&ability->target_schema.fields.items[i], row, 0,
                    target_value(ability->targets[i].type, &use->targets[i]));
    action_set_args(engine_pool(engine), action, row, ability->target_schema.size);
    return TW_OK;
}

tw_status ability_run_use(Engine *engine, const Action *action) {
    const Ability *ability = catalog_get(engine->world.catalog, TW_SPACE_ABILITY, action->type);
    if (!ability)
        return TW_OK;
    const void *row = action_args(engine_pool(engine), action, ability->target_schema.size);
    Use use = {ability, action->owner, action->item, {{0}}};
    for (size_t i = 0; i < ability->target_count; i++)
        use.targets[i] = target_from_value(
            ability->targets[i].type, field_load(&ability->target_schema.fields.items[i], row, 0));
    return ability_use(engine, &use);
}

static bool refresh_one(Engine *engine, const Use *use, void *data) {
    const Action *action = data;
    const Ability *ability = use->ability;
    if (ability->refresh && (!action->type || action->type == ability->decl.id) &&
        filter_matches(&engine->world, ability->actor, use->actor, use->actor))
        call_undoably(engine, use, IN_REFRESH);
    return !engine->failed;
}

tw_status ability_run_refresh(Engine *engine, const Action *action) {
    Action own = *action;
    ability_each_held(engine, action->owner, refresh_one, &own);
    return engine_status(engine);
}

/* The running action's queue and yields are set aside, so that only the use's own run. */
tw_status ability_try(Engine *engine, Use *use, tw_use_fn look, void *user) {
    if (!engine_descend(engine))
        return TW_FAILED;
    const Queue queue = engine->queue;
    const Actions yielded = engine->yielded;
    const Actions urgent = engine->urgent;
    Record *record = engine->record;
    size_t journal = engine->world.journal.count;
    size_t freed = engine->world.freed.count;
    bool observed = engine->world.observed;
    int64_t budget = engine->budget;
    engine->queue = (Queue){0};
    engine->yielded = engine->urgent = (Actions){0};
    engine->record = NULL;
    engine->world.observed = false;
    engine->budget = engine_rules(engine)->budget;

    tw_status status = ability_check(engine, use);
    if (status == TW_OK)
        status = ability_queue_use(engine, TW_APPEND, use, (tw_trigger){0});
    if (status == TW_OK)
        status = engine_step(engine);
    if (status == TW_OK)
        status = engine_run(engine);
    if (status == TW_OK && look)
        status = call(engine, engine->frame->decl, IN_LOOK, &(Layer){use, 0},
                      use->ability->target_count, look, user);

    world_rollback(&engine->world, journal);
    queue_free(&engine->queue);
    free(engine->yielded.items);
    free(engine->urgent.items);
    engine->queue = queue;
    engine->yielded = yielded;
    engine->urgent = urgent;
    engine->record = record;
    engine->world.freed.count = freed;
    engine->world.observed = observed;
    engine->budget = budget;
    engine->depth--;
    return status;
}
