#include "seats/aim.h"

tw_cell aim_cell(const Aim *aim, size_t move) {
    const Use *use = &aim->moves.items[move].use;
    return aim->needs_actor ? world_where(aim->world, use->actor) : use->targets[aim->picked].cell;
}

bool aim_wants_direction(const Aim *aim) {
    return !aim->needs_actor && aim->ability->targets[aim->picked].type == TW_DIRECTION;
}

static void explain(Engine *engine, Use use, Text *reason) {
    bool refused = engine->failed || ability_check_actor(engine, &use) != TW_OK ||
                   seat_can_pay(engine, &use) != TW_OK;
    if (!refused)
        refused = ability_explain(engine, &use);
    if (refused)
        text_add(reason, text_string(&engine->reason));
    else
        text_format(reason, "%s has no target", use.ability->decl.name);
}

bool aim_begin(Aim *aim, Engine *engine, const Ability *ability, Text *reason) {
    aim_end(aim);
    aim->ability = ability;
    const Use use = {ability, seat_default_actor(engine, ability, 0), 0, {{0}}};
    if (seat_legal_uses(engine, ability, &aim->moves) != TW_OK || !aim->moves.count) {
        if (engine_turn(engine)->over)
            text_add(reason, "the game is over");
        else
            explain(engine, use, reason);
        aim_end(aim);
        return false;
    }
    aim->world = &engine->world;
    aim->last = TW_NOWHERE;
    EACH (move, aim->moves)
        aim->needs_actor |= move->use.actor != aim->moves.items[0].use.actor &&
                            world_where(aim->world, move->use.actor).level >= 0;
    tw_cell from = world_where(&engine->world, use.actor);
    int64_t best = INT64_MAX;
    for (size_t i = 0; !aim_complete(aim) && i < aim->moves.count; i++) {
        tw_object there = filter_first_at(&engine->world, NULL, 0, aim_cell(aim, i));
        int64_t rank = cell_distance(SQUARE_4, from, aim_cell(aim, i)) +
                       (there && there != use.actor ? 0 : (int64_t)TW_FAR);
        aim->cursor = rank < best ? i : aim->cursor;
        best = LESSER(best, rank);
    }
    return true;
}

void aim_end(Aim *aim) {
    VEC_FREE(aim->moves);
    memset(aim, 0, sizeof *aim);
}

bool aim_pick(Aim *aim, tw_cell cell) {
    size_t kept = 0;
    for (size_t i = 0; i < aim->moves.count; i++)
        if (tw_same_cell(aim_cell(aim, i), cell))
            aim->moves.items[kept++] = aim->moves.items[i];
    if (!kept)
        return false;
    aim->moves.count = kept;
    aim->picked += !aim->needs_actor;
    aim->needs_actor = false;
    aim->last = cell;
    aim->cursor = 0;
    return true;
}

bool aim_pick_direction(Aim *aim, tw_direction direction) {
    EACH (move, aim->moves)
        if (move->use.targets[aim->picked].direction == direction)
            return aim_pick(aim, move->use.targets[aim->picked].cell);
    return false;
}

void aim_move_cursor(Aim *aim, tw_direction direction) {
    tw_cell from = aim_cell(aim, aim->cursor);
    int32_t nearest = TW_FAR;
    for (size_t step = 1, start = aim->cursor; step < aim->moves.count; step++) {
        size_t i = (start + step) % aim->moves.count;
        int32_t distance = direction ? cell_distance(SQUARE_4, from, aim_cell(aim, i)) : 0;
        if (!tw_same_cell(from, aim_cell(aim, i)) && distance < nearest &&
            (!direction || cell_toward(SQUARE_4, from, aim_cell(aim, i)) == direction)) {
            nearest = distance;
            aim->cursor = i;
        }
    }
}
