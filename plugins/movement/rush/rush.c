/* The ability `rush`: a run in a straight line, of up to `range` cells. It breaks through as many
 * as `walls` cells of `breakable` terrain, and sends `rammed` to a solid object that stops it.
 * Derive a dash, a charge or a leap from it, and say what `rammed` does in a rule. */
#include <space/space.h>

TW_PLUGIN("rush", "1.0.0", "needs = space");

typedef struct {
    tw_name becomes;
} Breakable;

typedef struct {
    int32_t range, walls;
} Params;

typedef struct {
    tw_direction direction;
    int32_t range, walls;
} Stride;

static const Breakable *wall_to_break(tw_ctx *tw, tw_cell cell, int32_t walls) {
    const Breakable *wall = walls ? tw_terrain_part_at(tw, cell, TW_ID(part, "breakable")) : NULL;
    return wall && wall->becomes ? wall : NULL;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    const Params *params = use->params;
    const tw_direction way = use->targets[0].direction;
    const tw_cells front = space_front(tw, tw_cells_of(tw, use->actor), way);
    bool possible = front.count > 0;
    for (size_t i = 0; possible && i < front.count; i++)
        possible = space->is_passable(tw, front.items[i], way) ||
                   wall_to_break(tw, tw_neighbour(tw, front.items[i], way), params->walls);
    return possible ? TW_OK
                    : tw_refuse(tw, params->walls ? TW_WORDS("that is too hard to break")
                                                  : TW_WORDS("the way is blocked"));
}

static tw_status rush(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    return tw_yield(tw, TW_ID(action, "stride"), use->actor,
                    &(Stride){use->targets[0].direction, params->range, params->walls});
}

/* All that a large runner breaks in one step counts as one wall. */
static bool break_walls(tw_ctx *tw, tw_object runner, const Stride *rest) {
    const tw_cells front = space_front(tw, tw_cells_of(tw, runner), rest->direction);
    bool broken = false;
    for (size_t i = 0; i < front.count; i++) {
        const tw_cell ahead = tw_neighbour(tw, front.items[i], rest->direction);
        const Breakable *wall = wall_to_break(tw, ahead, rest->walls);
        if (wall) {
            TW_CUE(tw, .behaviour = TW_ID(behaviour, "smash"), .object = runner,
                   .from = front.items[i], .to = ahead);
            tw_set_terrain(tw, ahead, wall->becomes);
            broken = true;
        }
    }
    return broken;
}

static tw_status run_stride(tw_ctx *tw, const tw_act *act) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    Stride rest = *(const Stride *)act->args;
    rest.walls -= break_walls(tw, act->owner, &rest);
    const space_step step = space_look(tw, space, act->owner, rest.direction);
    for (size_t i = 0; i < step.blockers.count; i++)
        TW_SEND(tw, step.blockers.items[i], TW_ID(event, "rammed"), {"direction", rest.direction});
    if (!space_is_free(step))
        return TW_OK;
    if (--rest.range > 0)
        tw_yield(tw, TW_ID(action, "stride"), act->owner, &rest);
    return space->slide(tw, act->owner, step.to);
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "breakable", Breakable, TW_FIELD_AS(Breakable, becomes, "name of terrain"));
    TW_EVENT(tw, .name = "rammed", .fields = "direction: direction");
    TW_ACTION(tw, .name = "stride", .run = run_stride,
              .args = TW_SCHEMA(Stride, TW_FIELD_AS(Stride, direction, "direction"),
                                TW_FIELD(Stride, range, 1), TW_FIELD(Stride, walls, 0)));
    TW_ABILITY(tw, .name = "rush", .targets = "direction", .check = check, .use = rush,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, range, "int 1..100 = 3"),
                                   TW_FIELD_AS(Params, walls, "int 0..100 = 0")));
}
