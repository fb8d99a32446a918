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

static tw_part breakable;
static tw_slot space_slot;
static tw_event rammed;
static tw_action stride;
static tw_behaviour smash;

static const Breakable *wall_to_break(tw_ctx *tw, tw_cell cell, int32_t walls) {
    const Breakable *wall = walls ? tw_terrain_part_at(tw, cell, breakable) : NULL;
    return wall && wall->becomes ? wall : NULL;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, space_slot);
    const Params *params = use->params;
    const tw_target *ahead = &use->targets[0];
    if (space->is_passable(tw, tw_where(tw, use->actor), ahead->direction) ||
        wall_to_break(tw, ahead->cell, params->walls))
        return TW_OK;
    return tw_refuse(tw, params->walls ? "that is too hard to break" : "the way is blocked");
}

static tw_status rush(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    return tw_yield(tw, stride, use->actor,
                    &(Stride){use->targets[0].direction, params->range, params->walls});
}

static tw_status run_stride(tw_ctx *tw, const tw_act *act) {
    const space_table *space = tw_table(tw, space_slot);
    Stride rest = *(const Stride *)act->args;
    const tw_cell here = tw_where(tw, act->owner);
    const tw_cell ahead = tw_neighbour(tw, here, rest.direction);
    const Breakable *wall = wall_to_break(tw, ahead, rest.walls);
    if (wall) {
        TW_CUE(tw, .behaviour = smash, .object = act->owner, .from = here, .to = ahead);
        tw_set_terrain(tw, ahead, wall->becomes);
        rest.walls--;
    }
    if (!space->is_passable(tw, here, rest.direction))
        return TW_OK;
    const tw_object other = space->blocker(tw, ahead);
    if (other) {
        TW_SEND(tw, other, rammed, {"direction", rest.direction});
        return TW_OK;
    }
    if (--rest.range > 0)
        tw_yield(tw, stride, act->owner, &rest);
    return space->slide(tw, act->owner, ahead);
}

void tw_setup(tw_ctx *tw) {
    breakable =
        TW_PART(tw, "breakable", Breakable, TW_FIELD_AS(Breakable, becomes, "name of terrain"));
    space_slot = tw_need_table(tw, SPACE_TABLE);
    smash = tw_behaviour_named(tw, "smash");
    rammed = TW_EVENT(tw, .name = "rammed", .fields = "direction: direction");
    stride = TW_ACTION(tw, .name = "stride", .run = run_stride,
                       .args = TW_SCHEMA(Stride, TW_FIELD_AS(Stride, direction, "direction"),
                                         TW_FIELD(Stride, range, 1), TW_FIELD(Stride, walls, 0)));
    TW_ABILITY(tw, .name = "rush", .targets = "direction", .check = check, .use = rush,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, range, "int 1..100 = 3"),
                                   TW_FIELD_AS(Params, walls, "int 0..100 = 0")));
}
