/* The ability `drive`, which takes `wheels` and burns `fuel`, and two that refresh it: `refuel` for
 * a neighbour and `resupply` for every ally. */
#include <space/space.h>

TW_PLUGIN("drive", "1.0.0", "needs = space");

typedef struct {
    int32_t left, max;
} Fuel;

static tw_part fuel;
static tw_filter fleet;
static tw_slot space_slot;
static tw_name drive_ability;

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, space_slot);
    const Fuel *tank = tw_get(tw, use->actor, fuel);
    if (!tank->left)
        return tw_refuse(tw, "the tank is empty");
    return space_is_free(space_look_ahead(tw, space, use)) ? TW_OK
                                                           : tw_refuse(tw, "the way is blocked");
}

static tw_status drive(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, space_slot);
    Fuel *tank = tw_edit(tw, use->actor, fuel);
    tank->left--;
    return space->slide(tw, use->actor,
                        tw_neighbour(tw, tw_where(tw, use->actor), use->targets[0].direction));
}

static tw_status fill_tank(tw_ctx *tw, const tw_use *use) {
    Fuel *tank = tw_edit(tw, use->actor, fuel);
    tank->left = tank->max;
    return TW_OK;
}

static tw_status refuel(tw_ctx *tw, const tw_use *use) {
    return tw_queue_refresh(tw, TW_YIELD, use->targets[0].object, drive_ability);
}

static tw_status resupply(tw_ctx *tw, const tw_use *use) {
    tw_objects all = tw_find(tw, fleet, use->actor);
    for (size_t i = 0; i < all.count; i++)
        tw_queue_refresh(tw, TW_YIELD, all.items[i], drive_ability);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "wheels");
    fuel = TW_PART(tw, "fuel", Fuel, TW_FIELD_AS(Fuel, left, "int 0.. = 3"),
                   TW_FIELD_AS(Fuel, max, "int 0.. = 3"));
    fleet = tw_make_filter(tw, "fuel allied");
    space_slot = tw_need_table(tw, SPACE_TABLE);
    drive_ability = TW_ABILITY(tw, .name = "drive", .actor = "wheels fuel", .targets = "direction",
                               .check = check, .use = drive, .refresh = fill_tank);
    TW_ABILITY(tw, .name = "refuel", .targets = "fuel within=1", .use = refuel);
    TW_ABILITY(tw, .name = "resupply", .use = resupply);
}
