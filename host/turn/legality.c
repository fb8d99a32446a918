/* Who has an ability, whether a use of it is legal, and which uses are. */
#include "turn/ability_call.h"
#include "world/footprint.h"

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
    CLEANUP(vec_free) Text why = {0};
    term_explain(&why, engine->world.catalog, term);
    return verb ? engine_refuse_for(engine, object, "cannot %s: it %s", verb, text_string(&why))
                : engine_refuse_for(engine, object, "%s", text_string(&why));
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

static tw_status check_cell(Engine *engine, const TargetSpec *spec, tw_object actor, tw_cell from,
                            tw_cell cell) {
    const World *world = &engine->world;
    const char *problem = NULL;
    if (!world_cell(world, cell))
        problem = "is off the map";
    else if (spec->range != TW_FAR && cell_distance(world->geometry, from, cell) > spec->range)
        problem = "is out of range";
    else if (spec->filter &&
             (filter_first_at(world, spec->filter, actor, cell) != 0) == spec->without)
        problem = spec->without ? "already has " : "has no ";
    if (!problem)
        return TW_OK;
    return engine_refuse(engine, "%d,%d %s%s", cell.x, cell.y, problem,
                         spec->filter && *problem != 'i' ? spec->filter->decl.name : "");
}

static tw_status check_value(Engine *engine, const TargetSpec *spec, tw_value value) {
    if (spec->type == TW_INT64
            ? value >= spec->least && value <= spec->most
            : value == (tw_name)value && name_list_has(&spec->names, (tw_name)value))
        return TW_OK;
    CLEANUP(arena_free) Arena arena = {0};
    return engine_refuse(engine, "the target must be %s",
                         target_values_text(engine->world.catalog, &arena, spec));
}

static inline void complete_cell(Geometry geometry, tw_cell from, tw_target *target) {
    target->object = 0;
    target->direction = from.level < 0 ? 0 : cell_toward(geometry, from, target->cell);
}

/* Also fills in the members of the target that follow from its own. `from` is the actor's place. */
static tw_status check_target(Engine *engine, const TargetSpec *spec, tw_object actor, tw_cell from,
                              tw_target *target) {
    const World *world = &engine->world;
    Geometry geometry = world->geometry;
    if (spec->type == TW_DIRECTION) {
        /* Hexes have lower numbers for the last two points of the compass. */
        if (UNLIKELY(geometry_is_hex(geometry)) && target->direction > COMPASS_DOWN_RIGHT)
            target->direction = compass_direction(geometry, (Compass)target->direction);
        *target =
            (tw_target){0, cell_neighbour(geometry, from, target->direction), target->direction};
        if (UNLIKELY(world_size(world, actor)))
            target->cell = world_beside(world, actor, target->direction);
        return target->direction >= 1 && target->direction <= geometry_neighbours(geometry)
                   ? TW_OK
                   : engine_refuse(engine, "this grid has no direction '%s'",
                                   direction_name(geometry, target->direction));
    }
    if (spec->type == TW_CELL) {
        from = world_nearest_from(world, actor, from, target->cell);
        complete_cell(geometry, from, target);
        return check_cell(engine, spec, actor, from, target->cell);
    }
    if (target_is_value(spec->type)) {
        *target = tw_to_target(tw_from_target(*target));
        return check_value(engine, spec, tw_from_target(*target));
    }
    if (!world_alive(world, target->object))
        return engine_refuse(engine, "the target does not exist");
    target->cell = world_where(world, target->object);
    if (UNLIKELY(world->large.count)) {
        const tw_gap gap = world_gap(world, actor, target->object);
        from = gap.from;
        target->cell = gap.to;
    }
    target->direction = cell_toward(geometry, from, target->cell);
    return filter_matches(world, spec->filter, target->object, actor)
               ? TW_OK
               : refuse_by_term(engine, target->object,
                                filter_failed_term(world, spec->filter, target->object, actor),
                                NULL);
}

static inline tw_status check_chosen(Engine *engine, Use *use, size_t index) {
    return check_target(engine, &use->ability->targets[index], use->actor,
                        world_where(&engine->world, use->actor), &use->targets[index]);
}

tw_status ability_check(Engine *engine, Use *use) {
    tw_status status = ability_check_actor(engine, use);
    for (size_t i = 0; status == TW_OK && i < use->ability->target_count; i++)
        status = check_chosen(engine, use, i);
    if (status != TW_OK || !engine_descend(engine))
        return engine->failed ? TW_FAILED : status;
    status = ability_call(engine, use, IN_CHECK);
    engine->depth--;
    return status;
}

NOT_INLINE static void add_cells(Engine *engine, tw_object actor, int32_t range) {
    const World *world = &engine->world;
    const tw_cell centre = world_where(world, actor);
    int32_t level = GREATER(centre.level, 0);
    if ((size_t)level >= world->levels.count)
        return;
    tw_extent extent = world->levels.items[level].extent;
    range = size_reach(world->catalog, world_size(world, actor), LESSER(range, LONGEST_SIDE));
    for (int32_t y = GREATER(centre.y - range, 0); y < LESSER(centre.y + range + 1, extent.height);
         y++)
        for (int32_t x = GREATER(centre.x - range, 0);
             x < LESSER(centre.x + range + 1, extent.width); x++)
            VEC_PUSH(engine->candidates, (tw_target){.cell = {x, y, level}});
}

/* With `first_only` they are not kept, and it returns whether any is a good last target. */
static ALWAYS_INLINE bool call_candidates(Engine *engine, Use *use, size_t chosen,
                                          bool first_only) {
    const Ability *ability = use->ability;
    UseCall call;
    call_enter(engine, &call, use, &ability->decl, IN_CANDIDATES, chosen, ability->user);
    call.first_only = first_only;
    frame_leave(engine, &call.frame, ability->candidates(&engine->abi, &call.given));
    return call.found;
}

NOT_INLINE static void add_every_target(Engine *engine, const TargetSpec *spec, tw_object actor) {
    if (spec->type == TW_DIRECTION) {
        for (tw_direction way = 1; way <= geometry_neighbours(engine->world.geometry); way++)
            VEC_PUSH(engine->candidates, (tw_target){.direction = way});
    } else if (spec->type == TW_CELL) {
        add_cells(engine, actor, spec->range);
    } else if (spec->type == TW_INT64) {
        for (tw_value number = spec->least; number <= spec->most; number++)
            VEC_PUSH(engine->candidates, tw_to_target(number));
    } else if (spec->type == TW_NAME) {
        EACH (name, spec->names)
            VEC_PUSH(engine->candidates, tw_to_target(*name));
    } else {
        filter_find(&engine->world, spec->filter, actor, &engine->found);
        EACH (object, engine->found)
            VEC_PUSH(engine->candidates, (tw_target){.object = *object});
        engine->found.count = 0;
    }
}

/* Appends to `engine->candidates` what can be a use's next target, as far as the host can tell. */
NOT_INLINE static void add_candidates(Engine *engine, Use *use, size_t index) {
    const World *world = &engine->world;
    const TargetSpec *spec = &use->ability->targets[index];
    const size_t first = engine->candidates.count;
    if (use->ability->candidates)
        call_candidates(engine, use, index, false);
    else
        add_every_target(engine, spec, use->actor);
    if (first == engine->candidates.count)
        return;
    const tw_cell from = world_where(world, use->actor);
    const tw_target *end = engine->candidates.items + engine->candidates.count;
    tw_target *kept = engine->candidates.items + first;
    if (spec->type == TW_CELL && !spec->filter && spec->range == TW_FAR && world->levels.count &&
        !world_size(world, use->actor)) {
        /* Any cell of the map will do, and most games have one level. */
        const tw_extent extent = world->levels.items[0].extent;
        for (; kept != end && !kept->cell.level && extent_has(extent, kept->cell); kept++)
            complete_cell(world->geometry, from, kept);
    }
    for (tw_target *each = kept; each != end; each++)
        if (check_target(engine, spec, use->actor, from, each) == TW_OK)
            *kept++ = *each;
    engine->candidates.count = (size_t)(kept - engine->candidates.items);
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
    call->found = check_chosen(engine, use, last) == TW_OK;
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

static inline void fill_move(Move *move, const Use *use, size_t index, const tw_target *target) {
    move->use = *use;
    move->use.targets[index] = *target;
    move->option = 0;
}

/* Asks the check about the use with each of `count` candidates as its last target, all in one
 * frame. With no list, it stops at the first that is legal. */
static ALWAYS_INLINE bool list_checked(Engine *engine, Use *use, size_t first, size_t count,
                                       const MoveList *list) {
    const size_t index = use->ability->target_count ? use->ability->target_count - 1 : 0;
    const bool is_outermost = engine->frame == &engine->host_frame;
    Move only;
    Moves *moves = list ? list->moves : &(Moves){&only, 0, 1};
    const size_t start = moves->count;
    tw_status status = TW_OK;
    UseCall call;
    call_enter_layer(engine, &call, use, IN_CHECK, use->ability->wraps.count);
    call.list = list;
    for (size_t i = first; i < first + count && (list || !moves->count); i++) {
        if (list)
            VEC_RESERVE(*moves, moves->count + 1);
        Move *next = &moves->items[moves->count];
        fill_move(next, use, index, &engine->candidates.items[i]);
        call.use = &next->use;
        call.given.targets = next->use.targets;
        if (is_outermost)
            engine->heartbeat->beats++;
        status = call_run(engine, &call);
        if (UNLIKELY(engine->failed || (uint32_t)status > TW_REFUSED))
            break;
        moves->count += status == TW_OK;
        if (UNLIKELY(engine->scratch.block != call.frame.scratch.block))
            arena_rewind(&engine->scratch, call.frame.scratch);
    }
    frame_leave(engine, &call.frame, status);
    return moves->count != start;
}

NOT_INLINE static bool any_is_legal(Engine *engine, Use *use, size_t first, size_t count) {
    return list_checked(engine, use, first, count, NULL);
}

/* With all targets but the last chosen. A use that takes none has one candidate, which is blank. */
static bool list_last(Engine *engine, Use *use, size_t index, const MoveList *list) {
    const bool trusted = use->ability->trusted;
    const size_t first = engine->candidates.count;
    if (trusted && !list)
        return call_candidates(engine, use, index, true);
    if (use->ability->target_count)
        add_candidates(engine, use, index);
    else
        VEC_PUSH(engine->candidates, (tw_target){0});
    const size_t count = engine->failed ? 0 : engine->candidates.count - first;
    bool found = count;
    if (count && trusted) {
        VEC_RESERVE(*list->moves, list->moves->count + count);
        Move *moves = list->moves->items + list->moves->count;
        const tw_target *targets = engine->candidates.items + first;
        for (size_t i = 0; i < count; i++)
            fill_move(&moves[i], use, index, &targets[i]);
        list->moves->count += count;
        engine->heartbeat->beats += engine->frame == &engine->host_frame;
    } else if (count) {
        found = list ? list_checked(engine, use, first, count, list)
                     : any_is_legal(engine, use, first, count);
    }
    engine->candidates.count = first;
    return found;
}

/* With the targets before `index` chosen. */
NOT_INLINE static bool list_from(Engine *engine, Use *use, size_t index, const MoveList *list) {
    if (index + 1 == use->ability->target_count)
        return list_last(engine, use, index, list);
    const size_t first = engine->candidates.count;
    bool found = false;
    add_candidates(engine, use, index);
    for (size_t i = first; (list || !found) && !engine->failed && i < engine->candidates.count;
         i++) {
        use->targets[index] = engine->candidates.items[i];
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
    /* Member by member, as they have just been stored: a wider load would have to wait for that. */
    Use own = no_use;
    own.ability = use->ability;
    own.actor = use->actor;
    own.item = use->item;
    const bool found =
        filter_matches(&engine->world, own.ability->actor, own.actor, own.actor) &&
        (own.ability->target_count > 1 ? list_from : list_last)(engine, &own, 0, list);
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
    const size_t first = engine->candidates.count;
    for (size_t index = 0; index < use->ability->target_count; index++) {
        const bool was_quiet = engine->quiet;
        engine->quiet = true;
        add_candidates(engine, use, index);
        bool fits = false;
        for (size_t i = first; !fits && i < engine->candidates.count; i++) {
            use->targets[index] = engine->candidates.items[i];
            fits = check_chosen(engine, use, index) == TW_OK;
        }
        engine->quiet = was_quiet;
        engine->candidates.count = first;
        if (!fits)
            return false;
    }
    return ability_call(engine, use, IN_CHECK) != TW_OK;
}
