/* Who has an ability, whether a use of it is legal, and which uses are. */
#include "turn/ability_call.h"

/* The object must be alive. */
static inline tw_list listed(const Engine *engine, tw_object object, bool granted) {
    const Column *column = engine->world.column_of.items[engine_rules(engine)->abilities];
    if (!bitset_has(&column->has, slot_of(object)))
        return (tw_list){0};
    const AbilityLists *lists = (const void *)column_row(column, slot_of(object));
    return granted ? lists->grants : lists->own;
}

NOT_INLINE static bool is_granted(const Engine *engine, tw_name id, tw_object actor,
                                  tw_object *item) {
    const World *world = &engine->world;
    EACH_IN_RING (slot, world, world->objects.items[slot_of(actor)].contents) {
        const tw_object each = handle_at(world, slot);
        if ((!*item || *item == each) &&
            list_find(engine_pool(engine), listed(engine, each, true), id) >= 0) {
            *item = each;
            return true;
        }
    }
    return false;
}

bool ability_is_listed(const Engine *engine, tw_name id, tw_object actor, tw_object *item) {
    const World *world = &engine->world;
    return world_alive(world, actor) &&
           ((!*item && list_find(world->catalog->pool, listed(engine, actor, false), id) >= 0) ||
            is_granted(engine, id, actor, item));
}

bool ability_is_held(const Engine *engine, Use *use) {
    return ability_is_listed(engine, use->ability->decl.id, use->actor, &use->item);
}

static inline bool visit_list(Engine *engine, tw_object actor, tw_object item, UseVisitor visit,
                              void *data) {
    const Catalog *catalog = engine->world.catalog;
    const tw_list list = listed(engine, item ? item : actor, item != 0);
    Use use = no_use;
    use.actor = actor;
    use.item = item;
    /* A visit may move the list's buffer. */
    const tw_value *ids;
    for (uint32_t i = 0; i < list.count && (ids = list_items(catalog->pool, list)); i++) {
        uint32_t first = 0;
        while (ids[first] != ids[i])
            first++;
        use.ability = catalog_get(catalog, TW_SPACE_ABILITY, (tw_name)ids[i]);
        if (use.ability && first == i && !visit(engine, &use, data))
            return false;
    }
    return true;
}

bool ability_each_held(Engine *engine, tw_object actor, UseVisitor visit, void *data) {
    const World *world = &engine->world;
    if (!world_alive(world, actor))
        return true;
    if (!world->objects.items[slot_of(actor)].contents)
        return visit_list(engine, actor, 0, visit, data);
    Arena mark = engine->scratch;
    tw_objects items = engine_contents(engine, actor);
    bool going = visit_list(engine, actor, 0, visit, data);
    for (size_t i = 0; going && i < items.count; i++)
        going = !world_alive(world, items.items[i]) ||
                visit_list(engine, actor, items.items[i], visit, data);
    arena_rewind(&engine->scratch, mark);
    return going;
}

static tw_status refuse_by_term(Engine *engine, tw_object object, const Term *term,
                                const char *verb) {
    if (engine->quiet)
        return engine->failed ? TW_FAILED : TW_REFUSED;
    Text why = {0};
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
        return engine_refuse(engine, use->actor ? "the actor no longer exists"
                                                : "the seat has nothing to act with");
    if (!ability_is_held(engine, use))
        return engine_refuse_for(engine, use->actor, "has no ability '%s'%s", ability->decl.name,
                                 use->item ? " from that item" : "");
    const World *world = &engine->world;
    if (filter_matches(world, ability->actor, use->actor, use->actor))
        return TW_OK;
    return refuse_by_term(engine, use->actor,
                          filter_failed_term(world, ability->actor, use->actor, use->actor),
                          ability->decl.name);
}

NOT_INLINE static tw_status check_cell(Engine *engine, const TargetSpec *spec, tw_object actor,
                                       tw_cell from, tw_cell cell) {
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

/* `from` is where the actor is. */
static ALWAYS_INLINE tw_status check_target(Engine *engine, Use *use, size_t index, tw_cell from) {
    const World *world = &engine->world;
    const TargetSpec *spec = &use->ability->targets[index];
    tw_target *target = &use->targets[index];
    Geometry geometry = world->catalog->geometry;
    if (spec->type == TW_DIRECTION) {
        *target = (tw_target){0, cell_neighbour(from, target->direction), target->direction};
        return target->direction >= 1 && target->direction <= (tw_direction)geometry
                   ? TW_OK
                   : engine_refuse(engine, "this grid has no direction '%s'",
                                   direction_name(target->direction));
    }
    if (spec->type == TW_CELL) {
        const tw_cell cell = {target->cell.x, target->cell.y, target->cell.level};
        target->object = 0;
        target->direction = from.level < 0 ? 0 : cell_toward(geometry, from, cell);
        return !spec->filter && spec->range == TW_FAR && world_cell(world, cell)
                   ? TW_OK
                   : check_cell(engine, spec, use->actor, from, cell);
    }
    if (!world_alive(world, target->object))
        return engine_refuse(engine, "the target does not exist");
    target->cell = world_where(world, target->object);
    target->direction = cell_toward(geometry, from, target->cell);
    const Term *failed = filter_failed_term(world, spec->filter, target->object, use->actor);
    return failed ? refuse_by_term(engine, target->object, failed, NULL) : TW_OK;
}

tw_status ability_check(Engine *engine, Use *use) {
    tw_status status = ability_check_actor(engine, use);
    for (size_t i = 0; status == TW_OK && i < use->ability->target_count; i++)
        status = check_target(engine, use, i, world_where(&engine->world, use->actor));
    if (status != TW_OK || !engine_descend(engine))
        return engine->failed ? TW_FAILED : status;
    status = ability_call(engine, use, IN_CHECK);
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

/* Returns false if `first_only` has not been settled, as without it. */
static ALWAYS_INLINE bool call_candidates(Engine *engine, Use *use, size_t chosen,
                                          bool first_only) {
    const Ability *ability = use->ability;
    UseCall call;
    call_enter(engine, &call, use, &ability->decl, IN_CANDIDATES, chosen, ability->user);
    call.first_only = first_only;
    frame_leave(engine, &call.frame, ability->candidates(&engine->abi, &call.given));
    return call.found;
}

static void add_candidates(Engine *engine, Use *use, size_t index) {
    const Ability *ability = use->ability;
    const TargetSpec *spec = &ability->targets[index];
    if (ability->candidates) {
        call_candidates(engine, use, index, false);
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

NOT_INLINE static bool take_candidate_slowly(Engine *engine, const tw_target *target) {
    UseCall *call = engine_detail(engine, IN_CANDIDATES, "tw_candidate");
    if (call && !target)
        engine_fail(engine, "tw_candidate needs a target");
    if (!call || !target || call->found)
        return false;
    if (!call->first_only) {
        VEC_PUSH(engine->candidates, *target);
        return true;
    }
    Use *use = call->use;
    const size_t last = use->ability->target_count - 1;
    use->targets[last] = *target;
    call->found = check_target(engine, use, last, world_where(&engine->world, use->actor)) == TW_OK;
    return !call->found;
}

bool ability_take_candidate(tw_ctx *tw, const tw_target *target) {
    Engine *engine = engine_of(tw);
    const Frame *frame = engine->frame;
    const size_t count = engine->candidates.count;
    if (UNLIKELY(frame->callback != IN_CANDIDATES || ((const UseCall *)frame->detail)->first_only ||
                 !target || count == engine->candidates.capacity))
        return take_candidate_slowly(engine, target);
    /* The plugin has just stored these one by one, and a wider load would have to wait for that. */
    const volatile tw_target *given = target;
    engine->candidates.items[count] = (tw_target){
        given->object, {given->cell.x, given->cell.y, given->cell.level}, given->direction};
    engine->candidates.count = count + 1;
    return true;
}

static ALWAYS_INLINE void add_move(Moves *moves, const Use *use) {
    VEC_RESERVE(*moves, moves->count + 1);
    Move *move = &moves->items[moves->count++];
    move->use = *use;
    move->option = 0;
}

/* Tries the candidates from `first` on as the last target, or with no targets the use as it is.
 * All their checks run in one frame. */
static bool list_checked(Engine *engine, Use *use, size_t first, const MoveList *list) {
    const Ability *ability = use->ability;
    const size_t count = ability->target_count;
    const size_t end = count ? engine->candidates.count : first + 1;
    const tw_cell from = world_where(&engine->world, use->actor);
    const bool beat = engine->frame == &engine->host_frame;
    bool found = false;
    tw_status status = TW_OK;
    UseCall call;
    call_enter_layer(engine, &call, use, IN_CHECK, ability->wraps.count);
    call.list = list;
    call.function = ability->trusted ? NULL : call.function;
    for (size_t i = first; i < end; i++) {
        if (count) {
            use->targets[count - 1] = engine->candidates.items[i];
            if (check_target(engine, use, count - 1, from) != TW_OK)
                continue;
        }
        engine->heartbeat->beats += beat;
        status = call_run(engine, &call);
        if (UNLIKELY(engine->scratch.block != call.frame.scratch.block))
            arena_rewind(&engine->scratch, call.frame.scratch);
        if (status == TW_REFUSED && !engine->failed)
            continue;
        found = true;
        if (UNLIKELY(status != TW_OK || engine->failed) || !list)
            break;
        add_move(list->moves, use);
    }
    frame_leave(engine, &call.frame, status);
    return found;
}

/* With the targets before `index` chosen. */
static bool list_from(Engine *engine, Use *use, size_t index, const MoveList *list) {
    const size_t first = engine->candidates.count;
    const bool last = index + 1 >= use->ability->target_count;
    bool found = false;
    if (last && use->ability->trusted && !list)
        return call_candidates(engine, use, index, true);
    if (use->ability->target_count)
        add_candidates(engine, use, index);
    if (last && !engine->failed)
        found = list_checked(engine, use, first, list);
    for (size_t i = first;
         !last && (list || !found) && !engine->failed && i < engine->candidates.count; i++) {
        use->targets[index] = engine->candidates.items[i];
        if (check_target(engine, use, index, world_where(&engine->world, use->actor)) == TW_OK)
            found |= list_from(engine, use, index + 1, list);
    }
    engine->candidates.count = first;
    return found;
}

bool ability_list_legal(Engine *engine, const Use *use, const MoveList *list) {
    if (!engine_descend(engine))
        return false;
    bool was_quiet = engine->quiet;
    engine->quiet = true;
    Use own = *use;
    const bool found = filter_matches(&engine->world, own.ability->actor, own.actor, own.actor) &&
                       list_from(engine, &own, 0, list);
    engine->quiet = was_quiet;
    engine->depth--;
    return found && !engine->failed;
}

static bool stop_if_legal(Engine *engine, const Use *use, void *ability) {
    return use->ability != ability || !ability_list_legal(engine, use, NULL);
}

/* A check that asks this while moves are listed, as that of a pass does, often asks of an ability
 * that has just been listed. */
bool ability_can_any(Engine *engine, const Ability *ability, tw_object actor) {
    const Frame *frame = engine->frame;
    const MoveList *list = frame->callback == IN_CHECK ? ((UseCall *)frame->detail)->list : NULL;
    const Move *last = list && list->moves->count > list->first
                           ? &list->moves->items[list->moves->count - 1]
                           : NULL;
    return ((last && last->use.ability == ability && last->use.actor == actor) ||
            !ability_each_held(engine, actor, stop_if_legal, (void *)ability)) &&
           !engine->failed;
}

bool ability_has_legal(Engine *engine, const Use *use) {
    Use own = *use;
    return ability_is_held(engine, &own) && ability_list_legal(engine, &own, NULL);
}

bool ability_explain(Engine *engine, Use *use) {
    size_t first = engine->candidates.count;
    bool found = true;
    for (size_t index = 0; found && index < use->ability->target_count; index++) {
        add_candidates(engine, use, index);
        found = false;
        for (size_t i = first; !found && i < engine->candidates.count; i++) {
            use->targets[index] = engine->candidates.items[i];
            found =
                check_target(engine, use, index, world_where(&engine->world, use->actor)) == TW_OK;
        }
        engine->candidates.count = first;
    }
    return found && ability_call(engine, use, IN_CHECK) != TW_OK;
}
