/* Who has an ability, whether a use of it is legal, and which uses are. */
#include "turn/ability.h"

static inline tw_list listed(const Engine *engine, tw_object object, bool granted) {
    const AbilityLists *lists = world_get(&engine->world, object, engine_rules(engine)->abilities);
    return !lists ? (tw_list){0} : granted ? lists->grants : lists->own;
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

static bool visit_list(Engine *engine, tw_object actor, tw_object item, UseVisitor visit,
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
        going = visit_list(engine, actor, items.items[i], visit, data);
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

static void add_candidates(Engine *engine, const Use *use, size_t index) {
    const Ability *ability = use->ability;
    const TargetSpec *spec = &ability->targets[index];
    if (ability->candidates) {
        ability_call_candidates(engine, use, index, NULL);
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

bool ability_take_candidate(tw_ctx *tw, const tw_target *target) {
    Engine *engine = engine_of(tw);
    if (UNLIKELY(engine->frame->callback != IN_CANDIDATES))
        return engine_detail(engine, IN_CANDIDATES, "tw_candidate") != NULL;
    CandidateSink *sink = ((const WrapLayer *)engine->frame->detail)->sink;
    if (UNLIKELY(!target)) {
        engine_fail(engine, "tw_candidate needs a target");
        return false;
    }
    if (sink && !sink->going)
        return false;
    /* The plugin has just stored these one by one, and a wider load would have to wait for that. */
    const volatile tw_target *given = target;
    const tw_target own = {
        given->object, {given->cell.x, given->cell.y, given->cell.level}, given->direction};
    if (!sink) {
        VEC_PUSH(engine->candidates, own);
        return true;
    }
    Use *use = sink->use;
    const size_t last = use->ability->target_count - 1;
    use->targets[last] = own;
    if (check_target(engine, use, last, sink->from) == TW_OK)
        sink->going = sink->visit(engine, use, sink->data);
    return sink->going;
}

static inline bool visit_if_legal(Engine *engine, const Use *use, UseVisitor visit, void *data) {
    engine->heartbeat->beats += engine->frame == &engine->host_frame;
    return ability_call(engine, use, IN_CHECK) != TW_OK || visit(engine, use, data);
}

static bool visit_targets(Engine *engine, Use *use, size_t index, UseVisitor visit, void *data) {
    const size_t first = engine->candidates.count;
    const tw_cell from = world_where(&engine->world, use->actor);
    const bool last = index + 1 == use->ability->target_count;
    if (last && use->ability->trusted) {
        CandidateSink sink = {use, from, visit, data, true};
        engine->heartbeat->beats += engine->frame == &engine->host_frame;
        ability_call_candidates(engine, use, index, &sink);
        return sink.going;
    }
    add_candidates(engine, use, index);
    bool going = true;
    for (size_t i = first; going && !engine->failed && i < engine->candidates.count; i++) {
        use->targets[index] = engine->candidates.items[i];
        if (check_target(engine, use, index, from) == TW_OK)
            going = last ? visit_if_legal(engine, use, visit, data)
                         : visit_targets(engine, use, index + 1, visit, data);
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
    bool going = !filter_matches(&engine->world, own.ability->actor, own.actor, own.actor) ||
                 (own.ability->target_count ? visit_targets(engine, &own, 0, visit, data)
                                            : visit_if_legal(engine, &own, visit, data));
    engine->quiet = was_quiet;
    engine->depth--;
    return going && !engine->failed;
}

static bool stop(Engine *engine, const Use *use, void *data) {
    (void)engine, (void)use, (void)data;
    return false;
}

bool ability_has_legal_as_held(Engine *engine, const Use *use) {
    return !ability_each_legal(engine, use, stop, NULL) && !engine->failed;
}

bool ability_has_legal(Engine *engine, const Use *use) {
    Use own = *use;
    return ability_is_held(engine, &own) && ability_has_legal_as_held(engine, &own);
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
