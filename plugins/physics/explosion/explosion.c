/* What is `explosive` bursts on `impact`: it is sent `exploded` and deleted, and all near it get
 * `damage` and a `push` outward. With the plugin `sight`, what is opaque gives shelter. */
#include <sight/sight.h>

TW_PLUGIN("explosion", "1.0.0", "needs = physics, life\n optional = sight");

typedef struct {
    int32_t radius, damage, force;
    tw_name type;
} Explosive;

static tw_part explosive;
static tw_event damage, push, exploded;
static tw_action explode;
static tw_message explodes;
static tw_behaviour blast;
static tw_slot sight_slot;

/* As an action of its own, a chain of any length takes no depth, and nothing bursts twice. */
static tw_status take_impact(tw_ctx *tw, const tw_heard *heard) {
    return tw_yield(tw, explode, heard->object, NULL);
}

static tw_status run_explode(tw_ctx *tw, const tw_act *act) {
    if (!tw_has(tw, act->owner, explosive))
        return TW_OK;
    const Explosive charge = *(const Explosive *)tw_get(tw, act->owner, explosive);
    const tw_cell centre = tw_where(tw, act->owner);
    const tw_cells body = tw_cells_of(tw, act->owner);
    TW_SAY(tw, 0, explodes, {"object", act->owner}, {"cell", tw_from_cell(centre)});
    TW_CUE(tw, .behaviour = blast, .object = act->owner, .from = centre, .to = centre,
           .amount = charge.radius);
    tw_send(tw, act->owner, exploded, NULL, 0);
    tw_delete(tw, act->owner);
    const sight_table *sight = sight_slot.id ? tw_table(tw, sight_slot) : NULL;
    const tw_objects near =
        tw_find_near(tw, centre, tw_radius_around(tw, body, charge.radius), (tw_filter){0}, 0);
    for (size_t i = 0; i < near.count; i++) {
        const tw_gap gap = sight_gap(tw, sight, body, near.items[i]);
        if (gap.distance > charge.radius)
            continue;
        const tw_direction outward = tw_toward(tw, gap.from, gap.to);
        TW_SEND(tw, near.items[i], damage, {"amount", charge.damage}, {"type", charge.type});
        TW_SEND(tw, near.items[i], push, {"direction", outward}, {"force", charge.force});
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    explosive =
        TW_PART(tw, "explosive", Explosive, TW_FIELD_AS(Explosive, radius, "int 0..100 = 1"),
                TW_FIELD_AS(Explosive, damage, "int 0.. = 4"),
                TW_FIELD_AS(Explosive, force, "int 0..100 = 3"),
                TW_FIELD_AS(Explosive, type, "name = physical"));
    damage = tw_need_event(tw, "damage");
    push = tw_need_event(tw, "push");
    exploded = TW_EVENT(tw, .name = "exploded");
    blast = tw_behaviour_named(tw, "blast");
    sight_slot = tw_declared(tw, TW_SPACE_TABLE, SIGHT_TABLE) ? tw_need_table(tw, SIGHT_TABLE)
                                                              : (tw_slot){0};
    explodes = tw_declare_message(tw, "explodes", "{object: object} explodes at {cell: cell}");
    explode = TW_ACTION(tw, .name = "explode", .flags = TW_PASSIVE, .run = run_explode);
    TW_LISTEN(tw, .event = "impact", .filter = "explosive", .hear = take_impact);
}
