/* What is `movable` answers a `push` by gliding, one action a cell, until its force is spent or its
 * `advance` is vetoed. The ability `shove` pushes a neighbour. */
#include <space/space.h>

TW_PLUGIN("impulse", "1.0.0", "needs = physics, space");

typedef struct {
    tw_direction direction;
    int32_t force;
} Glide;

typedef struct {
    int32_t force;
} Params;

static tw_status shove(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    return TW_SEND(tw, use->targets[0].object, TW_ID(event, "push"),
                   {"direction", use->targets[0].direction}, {"force", params->force});
}

static tw_status take_push(tw_ctx *tw, const tw_heard *heard) {
    const Glide args = {(tw_direction)tw_get_arg(tw, "direction"),
                        (int32_t)tw_get_arg(tw, "force")};
    return args.direction && args.force > 0
               ? tw_yield(tw, TW_ID(action, "glide"), heard->object, &args)
               : TW_OK;
}

static bool is_on_terrain(tw_ctx *tw, tw_cells cells) {
    for (size_t i = 0; i < cells.count; i++)
        if (!tw_terrain(tw, cells.items[i]))
            return false;
    return cells.count > 0;
}

static tw_status run_glide(tw_ctx *tw, const tw_act *act) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    const Glide *args = act->args;
    /* Returning the veto would take back whatever the vetoing listener set off. */
    if (TW_SEND(tw, act->owner, TW_ID(event, "advance"), {"direction", args->direction}) != TW_OK)
        return TW_OK;
    const tw_cell ahead = tw_neighbour(tw, tw_where(tw, act->owner), args->direction);
    if (!is_on_terrain(tw, tw_footprint(tw, tw_read_name(tw, act->owner, TW_SIZE), ahead)))
        return TW_OK;
    if (args->force > 1)
        tw_yield(tw, TW_ID(action, "glide"), act->owner,
                 &(Glide){args->direction, args->force - 1});
    return space->slide(tw, act->owner, ahead);
}

void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "movable");
    TW_ACTION(tw, .name = "glide", .flags = TW_PASSIVE, .run = run_glide,
              .args = TW_SCHEMA(Glide, TW_FIELD_AS(Glide, direction, "direction"),
                                TW_FIELD(Glide, force, 1)));
    TW_ABILITY(tw, .name = "shove", .targets = "movable other within=1", .use = shove,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, force, "int 1..100 = 5")));
    TW_LISTEN(tw, .event = "push", .filter = "movable", .hear = take_push);
}
