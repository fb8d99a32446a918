/* Zones of control: an enemy's march ends where it comes within `zone.radius` of a living object,
 * unless the enemy has the label `skirmisher`. A panel marks the zones that the player faces. */
#include <life/life.h>

TW_PLUGIN("zones", "1.0.0", "needs = march, life");

typedef struct {
    int32_t radius;
} Zone;

typedef struct {
    uint32_t colour;
} Look;

static int32_t radius_against(tw_ctx *tw, tw_object holder, tw_object mover) {
    return life_is_dead(tw, holder) || tw_has(tw, mover, TW_ID(part, "skirmisher"))
               ? 0
               : ((const Zone *)tw_get(tw, holder, TW_ID(part, "zone")))->radius;
}

static tw_status answer(tw_ctx *tw, const tw_heard *heard) {
    tw_amend(tw, "radius", radius_against(tw, heard->object, tw_get_arg(tw, "mover")));
    return TW_OK;
}

static tw_status draw(tw_ctx *tw, const tw_panel *panel) {
    const Look *look = panel->params;
    const tw_objects all = tw_find(tw, TW_ID(filter, "zone hostile !inside"), panel->actor);
    for (const tw_object *each = all.items; each < all.items + all.count; each++) {
        const int32_t radius = radius_against(tw, *each, panel->actor);
        const tw_cells near = tw_cells_within(tw, tw_where(tw, *each),
                                              tw_radius_around(tw, tw_cells_of(tw, *each), radius));
        for (const tw_cell *cell = near.items; cell < near.items + near.count; cell++) {
            const int32_t distance = tw_distance(tw, tw_nearest_cell(tw, *each, *cell), *cell);
            if (distance && distance <= radius && tw_terrain(tw, *cell) &&
                !tw_terrain_part_at(tw, *cell, TW_ID(part, "solid")))
                TW_SHOW(tw, .sort = TW_MARK, .cell = *cell, .flags = TW_FAINT,
                        .colour = look->colour);
        }
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "zone", Zone, TW_FIELD_AS(Zone, radius, "int 0..8 = 1"));
    TW_LABEL(tw, "skirmisher");
    TW_LISTEN(tw, .event = "zone", .filter = "zone", .order = -100, .hear = answer);
    TW_PANEL(tw, .name = "zones", .place = TW_BOARD, .draw = draw,
             .params = TW_SCHEMA(Look, TW_FIELD_AS(Look, colour, "colour = #e5484d")));
}
