#include "ui/aim.h"

#include "turn/refusal.h"

static tw_value pick_of(const Aim *aim, const Use *use, size_t step) {
    return step == PICK_ACTOR  ? use->actor
           : step == PICK_ITEM ? use->item
                               : target_value(aim->ability->targets[step - PICK_TARGET].type,
                                              &use->targets[step - PICK_TARGET]);
}

tw_value aim_value(const Aim *aim, size_t move) {
    return pick_of(aim, &aim->moves.items[move].use, aim->step);
}

tw_type aim_type(const Aim *aim) {
    return aim->step < PICK_TARGET ? TW_OBJECT
                                   : aim->ability->targets[aim->step - PICK_TARGET].type;
}

tw_object aim_object(const Aim *aim, size_t move) {
    return aim_type(aim) == TW_OBJECT ? aim_value(aim, move) : 0;
}

tw_cell aim_cell(const Aim *aim, size_t move) {
    return aim->step < PICK_TARGET
               ? world_where(aim->world, aim_value(aim, move))
               : aim->moves.items[move].use.targets[aim->step - PICK_TARGET].cell;
}

Footprint pick_footprint(const World *world, const Use *use, size_t step) {
    if (step < PICK_TARGET)
        return footprint_of(world, step == PICK_ACTOR ? use->actor : use->item);
    const tw_target *target = &use->targets[step - PICK_TARGET];
    return use->ability->targets[step - PICK_TARGET].type == TW_OBJECT
               ? footprint_of(world, target->object)
               : footprint_at(world, 0, target->cell);
}

bool has_enemy_at(const World *world, tw_object actor, tw_cell cell) {
    const GridCell *here = world_cell(world, cell);
    EACH_IN_RING (slot, world, here ? here->first : 0)
        if (side_relation(world->catalog, world_label(world, slot, ATTR_SIDE),
                          (tw_name)world_attribute(world, actor, ATTR_SIDE)) == TW_HOSTILE)
            return true;
    return false;
}

bool aim_wants_direction(const Aim *aim) { return aim_type(aim) == TW_DIRECTION; }

/* Moves come grouped by what is picked first. */
bool aim_repeats(const Aim *aim, size_t move) {
    return move && aim_value(aim, move) == aim_value(aim, move - 1);
}

static void keep_same_pick(Aim *aim, size_t move) {
    tw_value pick = aim_value(aim, move);
    VEC_KEEP(each, aim->moves, pick_of(aim, &each->use, aim->step) == pick);
    aim->step++;
}

/* An actor or an item that is the only one, or the only sort, is not asked for; nor is the one
 * thing at the actor's feet. */
static bool is_only_choice(const Aim *aim) {
    const World *world = aim->world;
    tw_object first = aim_object(aim, 0);
    if (aim->step == PICK_ACTOR &&
        name_list_has(&catalog_content(world->catalog)->view.any_actor, aim->ability->decl.id))
        return true;
    for (size_t i = 1; i < aim->moves.count; i++)
        if (aim->step == PICK_ITEM ? world_attribute(world, aim_object(aim, i), ATTR_KIND) !=
                                         world_attribute(world, first, ATTR_KIND)
                                   : aim_object(aim, i) != first)
            return false;
    return aim->step < PICK_TARGET ||
           (first && world_attribute(world, first, ATTR_AT) ==
                         tw_from_cell(world_where(world, aim->moves.items[0].use.actor)));
}

/* To the eye, a square's diagonal neighbours are further than its straight ones. */
static int32_t apart(Geometry geometry, tw_cell a, tw_cell b) {
    return cell_distance(geometry_is_hex(geometry) ? geometry : SQUARE_4, a, b);
}

/* Makes the picks that offer no choice, and puts the cursor on the likeliest target. */
static void begin_step(Aim *aim) {
    while (!aim_complete(aim) && is_only_choice(aim))
        keep_same_pick(aim, 0);
    tw_object actor = aim->moves.items[0].use.actor;
    tw_cell from = aim->last.level >= 0 ? aim->last : world_where(aim->world, actor);
    int64_t best = INT64_MAX;
    aim->listing = !aim_complete(aim) && target_is_value(aim_type(aim));
    aim->cursor = 0;
    if (aim_complete(aim) || aim->listing)
        return;
    for (size_t i = 0; i < aim->moves.count; i++) {
        tw_object object = aim_object(aim, i);
        aim->listing |= object && world_attribute(aim->world, object, ATTR_AT) == NOWHERE;
        const GridCell *cell = world_cell(aim->world, aim_cell(aim, i));
        int64_t interest = has_enemy_at(aim->world, actor, aim_cell(aim, i)) ? 2 : 0;
        EACH_IN_RING (slot, aim->world, cell ? cell->first : 0)
            interest = GREATER(interest, slot != slot_of(actor));
        int64_t rank =
            apart(aim->world->geometry, from, aim_cell(aim, i)) + (2 - interest) * TW_FAR;
        aim->cursor = rank < best ? i : aim->cursor;
        best = LESSER(best, rank);
    }
}

const Ability *ability_of_line(const Catalog *catalog, Arena *arena, const char *line,
                               Words *words) {
    *words = split(arena, line, " \t");
    if (words->count < 2 || !after_word(words->items[0], "use"))
        return NULL;
    const char *name = words->items[1];
    *words = (Words){words->items + 2, words->count - 2, 0};
    return catalog_find(catalog, TW_SPACE_ABILITY, name);
}

/* Whether a word is `by` or `with`, and has an object after it. */
static bool names_next(const Words *given, size_t i) {
    return (same(given->items[i], "by") || same(given->items[i], "with")) && i + 1 < given->count;
}

size_t targets_given(const Words *given) {
    size_t targets = 0;
    for (size_t i = 0; i < given->count; i += names_next(given, i) ? 2U : 1U)
        targets += !names_next(given, i);
    return targets;
}

static bool agrees(const Aim *aim, const Use *use, const Words *given, Arena *arena) {
    Reading reading = {aim->world->catalog->pool, aim->world, .arena = arena};
    for (size_t i = 0, target = 0; i < given->count; i++) {
        bool named = names_next(given, i);
        size_t step = !named                    ? PICK_TARGET + target++
                      : *given->items[i] == 'b' ? PICK_ACTOR
                                                : PICK_ITEM;
        const Field field =
            field_of_type("target", named ? TW_OBJECT : aim->ability->targets[target - 1].type);
        tw_value value;
        if (!value_parse(&reading, &field, given->items[i += named], &value) ||
            value != pick_of(aim, use, step))
            return false;
    }
    return true;
}

/* The object that follows `by`, or 0. */
static tw_object actor_given(const World *world, const Words *given, Arena *arena) {
    Reading reading = {world->catalog->pool, world, .arena = arena};
    tw_object actor = 0;
    for (size_t i = 0; i + 1 < given->count; i++)
        if (same(given->items[i], "by"))
            object_parse(&reading, given->items[i + 1], &actor);
    return actor;
}

const char *aim_begin(Aim *aim, const Session *session, const Ability *ability, Words given,
                      Arena *arena) {
    aim_end(aim);
    const World *world = &match_seen(session->match)->world;
    *aim = (Aim){ability, .world = world, .last = TW_NOWHERE};
    const tw_object actor = actor_given(world, &given, arena);
    session_legal_uses(session, ability, &aim->moves);
    VEC_KEEP(move, aim->moves, !actor || move->use.actor == actor);
    const bool has_uses = aim->moves.count;
    VEC_KEEP(move, aim->moves, agrees(aim, &move->use, &given, arena));
    if (!aim->moves.count) {
        aim_end(aim);
        return has_uses ? refusal_text(world, arena, REFUSED_NOTHING_THERE,
                                       &(const Use){.ability = ability, .actor = actor}, 0)
                        : session_refusal(session, actor, ability, arena);
    }
    size_t targets = targets_given(&given);
    while (targets && aim->step < PICK_TARGET + targets)
        keep_same_pick(aim, 0);
    begin_step(aim);
    return NULL;
}

void aim_end(Aim *aim) {
    VEC_FREE(aim->moves);
    memset(aim, 0, sizeof *aim);
}

void aim_pick_move(Aim *aim, size_t move) {
    aim->last = aim->listing ? aim->last : aim_cell(aim, move);
    keep_same_pick(aim, move);
    begin_step(aim);
}

bool aim_point(Aim *aim, tw_cell cell) {
    for (size_t i = 0; !aim->listing && i < aim->moves.count; i++) {
        const Footprint footprint = pick_footprint(aim->world, &aim->moves.items[i].use, aim->step);
        if (tw_same_cell(aim_cell(aim, i), cell) || footprint_has(&footprint, cell)) {
            aim->cursor = i;
            return true;
        }
    }
    return false;
}

void aim_resume(Aim *aim, tw_cell cell) {
    if (aim_complete(aim) || aim->listing ||
        world_where(aim->world, aim->moves.items[0].use.actor).level >= 0)
        return;
    for (size_t i = 0; i < aim->moves.count; i++)
        if (apart(aim->world->geometry, cell, aim_cell(aim, i)) <
            apart(aim->world->geometry, cell, aim_cell(aim, aim->cursor)))
            aim->cursor = i;
}

bool aim_pick(Aim *aim, tw_cell cell) {
    if (!aim_point(aim, cell))
        return false;
    cell = aim_cell(aim, aim->cursor);
    VEC_KEEP(move, aim->moves,
             tw_same_cell(aim_cell(aim, (size_t)(move - aim->moves.items)), cell));
    aim->cursor = 0;
    aim->listing = aim_value(aim, 0) != aim_value(aim, aim->moves.count - 1);
    if (!aim->listing)
        aim_pick_move(aim, 0);
    return true;
}

bool aim_pick_direction(Aim *aim, tw_direction direction) {
    for (size_t i = 0; i < aim->moves.count; i++) {
        if (aim_value(aim, i) == direction) {
            aim_pick_move(aim, i);
            return true;
        }
    }
    return false;
}

bool aim_pick_compass(Aim *aim, Compass compass) {
    const tw_cell from = world_where(aim->world, aim->moves.items[0].use.actor);
    return aim_pick_direction(aim, compass_step(aim->world->geometry, from, compass));
}

/* The arrow keys go by columns and rows on hexes too, so that they reach every cell. */
static bool lies_toward(Geometry geometry, tw_cell from, tw_cell cell, Compass compass) {
    if (compass <= COMPASS_LEFT)
        return cell_toward(SQUARE_4, from, cell) == (tw_direction)compass;
    geometry = geometry_is_hex(geometry) ? geometry : SQUARE_8;
    return direction_compass(geometry, cell_toward(geometry, from, cell)) == compass;
}

int64_t distance_toward(Geometry geometry, tw_cell from, tw_cell cell, Compass compass) {
    if (tw_same_cell(from, cell) || !lies_toward(geometry, from, cell, compass))
        return INT64_MAX;
    /* Counted in steps, ties would leave some targets that no run of arrows leads to. */
    const int64_t across = (int64_t)cell.x - from.x;
    const int64_t down = (int64_t)cell.y - from.y;
    return across * across + down * down;
}

void aim_move_cursor(Aim *aim, Compass direction) {
    tw_cell from = aim_cell(aim, aim->cursor);
    int64_t nearest = INT64_MAX;
    for (size_t step = 1, start = aim->cursor; step < aim->moves.count; step++) {
        size_t i = (start + step) % aim->moves.count;
        tw_cell cell = aim_cell(aim, i);
        const GridCell *there = world_cell(aim->world, cell);
        int64_t distance = direction ? distance_toward(aim->world->geometry, from, cell, direction)
                                     : !(there && there->first);
        if (!tw_same_cell(from, cell) && distance < nearest) {
            nearest = distance;
            aim->cursor = i;
        }
    }
}
