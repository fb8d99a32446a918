#include "ui/aim.h"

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
static int32_t apart(const Aim *aim, tw_cell a, tw_cell b) {
    const Geometry geometry = aim->world->geometry;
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
        int64_t interest = 0;
        EACH_IN_RING (slot, aim->world, cell ? cell->first : 0) {
            tw_relation relation =
                side_relation(aim->world->catalog, world_label(aim->world, slot, ATTR_SIDE),
                              (tw_name)world_attribute(aim->world, actor, ATTR_SIDE));
            interest = GREATER(interest, relation == TW_HOSTILE ? 2 : slot != slot_of(actor));
        }
        int64_t rank = apart(aim, from, aim_cell(aim, i)) + (2 - interest) * TW_FAR;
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

const char *aim_find_moves(const Session *session, const Ability *ability, Moves *moves) {
    Engine *engine = match_seen(session->match);
    if (!session->client) {
        if (seat_legal_uses(engine, ability, moves) == TW_OK && moves->count)
            return NULL;
        return preview_explain(engine,
                               (Use){ability, seat_default_actor(engine, ability, 0), 0, {{0}}});
    }
    const Offered *offered = replica_offered(&session->client->replica, ability);
    if (offered)
        VEC_APPEND_IN(NULL, *moves, offered->moves);
    return moves->count                        ? NULL
           : engine_turn(engine)->over         ? "the game is over"
           : !client_has_move(session->client) ? "it is not your move"
           : offered                           ? offered->reason
                                               : "nothing of yours has this ability";
}

const char *aim_begin(Aim *aim, const Session *session, const Ability *ability, Words given,
                      Arena *arena) {
    aim_end(aim);
    *aim = (Aim){ability, .world = &match_seen(session->match)->world, .last = TW_NOWHERE};
    const char *refusal = aim_find_moves(session, ability, &aim->moves);
    VEC_KEEP(move, aim->moves, !refusal && agrees(aim, &move->use, &given, arena));
    if (!aim->moves.count) {
        aim_end(aim);
        return refusal ? arena_string(arena, refusal) : "it cannot be used on that";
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
        if (tw_same_cell(aim_cell(aim, i), cell)) {
            aim->cursor = i;
            return true;
        }
    }
    return false;
}

bool aim_pick(Aim *aim, tw_cell cell) {
    if (!aim_point(aim, cell))
        return false;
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

void aim_move_cursor(Aim *aim, Compass direction) {
    tw_cell from = aim_cell(aim, aim->cursor);
    int32_t nearest = TW_FAR;
    for (size_t step = 1, start = aim->cursor; step < aim->moves.count; step++) {
        size_t i = (start + step) % aim->moves.count;
        tw_cell cell = aim_cell(aim, i);
        const GridCell *there = world_cell(aim->world, cell);
        int32_t distance = direction ? apart(aim, from, cell) : !(there && there->first);
        if (!tw_same_cell(from, cell) && distance < nearest &&
            (!direction || lies_toward(aim->world->geometry, from, cell, direction))) {
            nearest = distance;
            aim->cursor = i;
        }
    }
}
