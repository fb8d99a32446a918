/* What is `explosive` bursts on `impact`: it is sent `exploded` and deleted, and all near it get
 * `damage` and a `push` outward. With the plugin `sight`, what is opaque gives shelter. */
#include <sight/sight.h>

TW_PLUGIN("explosion", "1.0.0", "needs = physics, life\n optional = sight");

typedef struct {
    int32_t radius, damage, force;
    tw_name type;
} Explosive;

/* As an action of its own, a chain of any length takes no depth, and nothing bursts twice. */
static tw_status take_impact(tw_ctx *tw, const tw_heard *heard) {
    return tw_yield(tw, TW_ID(action, "explode"), heard->object, NULL);
}

static tw_status run_explode(tw_ctx *tw, const tw_act *act) {
    if (!tw_has(tw, act->owner, TW_ID(part, "explosive")))
        return TW_OK;
    const Explosive charge = *(const Explosive *)tw_get(tw, act->owner, TW_ID(part, "explosive"));
    const tw_cell centre = tw_where(tw, act->owner);
    const tw_cells body = tw_cells_of(tw, act->owner);
    TW_SAY(tw, 0, TW_ID(message, "explodes"), {"object", act->owner},
           {"cell", tw_from_cell(centre)});
    TW_CUE(tw, .behaviour = TW_ID(behaviour, "blast"), .object = act->owner, .from = centre,
           .to = centre, .amount = charge.radius);
    tw_send(tw, act->owner, TW_ID(event, "exploded"), NULL, 0);
    tw_delete(tw, act->owner);
    const sight_table *sight = sight_if_loaded(tw);
    const tw_objects near =
        tw_find_near(tw, centre, tw_radius_around(tw, body, charge.radius), (tw_filter){0}, 0);
    for (size_t i = 0; i < near.count; i++) {
        const tw_gap gap = sight_gap(tw, sight, body, near.items[i]);
        if (gap.distance > charge.radius)
            continue;
        const tw_direction outward = tw_toward(tw, gap.from, gap.to);
        TW_SEND(tw, near.items[i], TW_ID(event, "damage"), {"amount", charge.damage},
                {"type", charge.type});
        TW_SEND(tw, near.items[i], TW_ID(event, "push"), {"direction", outward},
                {"force", charge.force});
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "explosive", Explosive, TW_FIELD_AS(Explosive, radius, "int 0..100 = 1"),
            TW_FIELD_AS(Explosive, damage, "int 0.. = 4"),
            TW_FIELD_AS(Explosive, force, "int 0..100 = 3"),
            TW_FIELD_AS(Explosive, type, "name = physical"));
    TW_EVENT(tw, .name = "exploded");
    tw_declare_message(tw, "explodes", "{object: object} explodes at {cell: cell}");
    TW_ACTION(tw, .name = "explode", .flags = TW_PASSIVE, .run = run_explode);
    TW_LISTEN(tw, .event = "impact", .filter = "explosive", .hear = take_impact);
}
