#include "ui/selection.h"

#include "ui/aim.h"

Abilities click_abilities(const Session *session, Arena *arena) {
    const Catalog *catalog = session->match->state->catalog;
    const Words lines = split(arena, session_binding(session, "click"), "|");
    Abilities abilities = {0};
    EACH (line, lines) {
        Words words;
        const Ability *ability = ability_of_line(catalog, arena, *line, &words);
        if (ability && !words.count && ability->target_count &&
            !target_is_value(ability->targets[0].type))
            VEC_PUSH_IN(arena, abilities, ability);
    }
    return abilities;
}

bool selection_can_act(const Selection *selection, tw_object unit) {
    EACH (move, selection->moves)
        if (move->use.actor == unit)
            return true;
    return false;
}

tw_object selection_unit_at(const Selection *selection, const World *world, tw_cell cell) {
    EACH (unit, selection->units) {
        const Footprint footprint = footprint_of(world, *unit);
        if (footprint_has(&footprint, cell))
            return *unit;
    }
    return 0;
}

/* Whether a click on a cell selects a unit, and so cannot give this use. A large unit may still
 * step to a cell that it covers. */
static bool click_selects(const Selection *selection, const World *world, const Use *use,
                          tw_cell cell) {
    const tw_object unit = selection_unit_at(selection, world, cell);
    return unit && (unit != use->actor || use->ability->targets[0].type == TW_OBJECT ||
                    tw_same_cell(use->targets[0].cell, world_where(world, unit)));
}

const Use *selection_click_at(const Selection *selection, const World *world, tw_cell cell) {
    EACH (move, selection->clicks) {
        const Footprint footprint = pick_footprint(world, &move->use, PICK_TARGET);
        if (footprint_has(&footprint, cell) && !click_selects(selection, world, &move->use, cell))
            return &move->use;
    }
    return NULL;
}

tw_object selection_next(const Selection *selection, bool backward) {
    const Objects *units = &selection->units;
    size_t at = backward ? 0 : units->count - 1;
    for (size_t i = 0; i < units->count; i++)
        at = units->items[i] == selection->unit ? i : at;
    for (size_t tried = 0; tried < units->count; tried++) {
        at = (at + (backward ? units->count - 1 : 1)) % units->count;
        if (selection_can_act(selection, units->items[at]))
            return units->items[at];
    }
    return 0;
}

void selection_set(Selection *selection, const Session *session, tw_object unit) {
    const World *world = &match_seen(session->match)->world;
    unit = selection->units.count == 1 ? selection->units.items[0] : unit;
    if (!unit || unit != selection->unit)
        selection->cursor = TW_NOWHERE;
    selection->unit = unit;
    selection->cell = world_where(world, unit);
    selection->kind = (tw_name)world_attribute(world, unit, ATTR_KIND);
    selection->could_act = selection_can_act(selection, unit);
    selection->clicks.count = 0;
    CLEANUP(arena_free) Arena arena = {0};
    const Abilities abilities = click_abilities(session, &arena);
    EACH (ability, abilities)
        EACH (move, selection->moves)
            if (move->use.ability == *ability && move->use.actor == unit &&
                !click_selects(selection, world, &move->use, move->use.targets[0].cell))
                VEC_PUSH(selection->clicks, *move);
}

static void find_moves(Selection *selection, const Session *session) {
    Engine *engine = match_seen(session->match);
    session_legal_uses(session, NULL, &selection->moves);
    engine->failed = false;
    const NameList *any_actor = &catalog_content(engine->world.catalog)->view.any_actor;
    VEC_KEEP(move, selection->moves, !name_list_has(any_actor, move->use.ability->decl.id));
}

/* The unit that was selected, by its id or else by its cell; or 0. */
static tw_object find_again(const Selection *selection, const World *world) {
    const tw_object candidates[] = {selection->unit,
                                    selection_unit_at(selection, world, selection->cell)};
    for (size_t i = 0; selection->kind && i < COUNT_OF(candidates); i++)
        if (objects_have(&selection->units, candidates[i]) &&
            world_attribute(world, candidates[i], ATTR_KIND) == selection->kind)
            return candidates[i];
    return 0;
}

void selection_update(Selection *selection, const Session *session, bool has_move) {
    const Engine *engine = match_seen(session->match);
    const World *world = &engine->world;
    const Filter *filter = catalog_content(world->catalog)->view.select;
    selection->units.count = selection->moves.count = 0;
    if (filter && has_move && !engine_turn(engine)->over)
        seat_actors(engine, &selection->units);
    VEC_KEEP(unit, selection->units,
             filter_matches(world, filter, *unit, *unit) &&
                 world_attribute(world, *unit, ATTR_AT) != NOWHERE);
    if (selection->units.count)
        find_moves(selection, session);
    const tw_name seat = engine_turn(engine)->seat;
    const tw_object unit = seat == selection->seat ? find_again(selection, world) : 0;
    const bool is_spent = selection->could_act && !selection_can_act(selection, unit);
    selection->seat = seat;
    selection_set(selection, session, is_spent ? 0 : unit);
}

void selection_forget_ids(Selection *selection) {
    selection->unit = 0;
    selection->units.count = selection->moves.count = selection->clicks.count = 0;
}

void selection_free(Selection *selection) {
    VEC_FREE(selection->units);
    VEC_FREE(selection->moves);
    VEC_FREE(selection->clicks);
}
