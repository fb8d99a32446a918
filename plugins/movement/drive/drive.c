/* The ability `drive`, which takes `wheels` and burns `fuel`, and two that refresh it: `refuel` for
 * a neighbour and `resupply` for every ally. */
#include <space/space.h>

TW_PLUGIN("drive", "1.0.0", "needs = space");

typedef struct {
    int32_t left, max;
} Fuel;

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    const Fuel *tank = tw_get(tw, use->actor, TW_ID(part, "fuel"));
    if (!tank->left)
        return tw_refuse(tw, "the tank is empty");
    return space_is_free(space_look_ahead(tw, space, use)) ? TW_OK
                                                           : tw_refuse(tw, "the way is blocked");
}

static tw_status drive(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    Fuel *tank = tw_edit(tw, use->actor, TW_ID(part, "fuel"));
    tank->left--;
    return space->slide(tw, use->actor,
                        tw_neighbour(tw, tw_where(tw, use->actor), use->targets[0].direction));
}

static tw_status fill_tank(tw_ctx *tw, const tw_use *use) {
    Fuel *tank = tw_edit(tw, use->actor, TW_ID(part, "fuel"));
    tank->left = tank->max;
    return TW_OK;
}

static tw_status refuel(tw_ctx *tw, const tw_use *use) {
    return tw_queue_refresh(tw, TW_YIELD, use->targets[0].object, TW_ID(ability, "drive"));
}

static tw_status resupply(tw_ctx *tw, const tw_use *use) {
    tw_objects all = tw_find(tw, TW_ID(filter, "fuel allied"), use->actor);
    for (size_t i = 0; i < all.count; i++)
        tw_queue_refresh(tw, TW_YIELD, all.items[i], TW_ID(ability, "drive"));
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "wheels");
    TW_PART(tw, "fuel", Fuel, TW_FIELD_AS(Fuel, left, "int 0.. = 3"),
            TW_FIELD_AS(Fuel, max, "int 0.. = 3"));
    TW_ABILITY(tw, .name = "drive", .actor = "wheels fuel", .targets = "direction", .check = check,
               .use = drive, .refresh = fill_tank);
    TW_ABILITY(tw, .name = "refuel", .targets = "fuel within=1", .use = refuel);
    TW_ABILITY(tw, .name = "resupply", .use = resupply);
}
