/* Fire that spreads. An object with `flame` hurts what stands in it or walks in, uses up the
 * `flammable` objects and terrain of its cell, and each round lights those next to it. The event
 * `kindle` starts a fire wherever there is fuel near a cell. */
#include <turnwise/plugin.h>

TW_PLUGIN("fire", "1.0.0", "needs = life, phases");

typedef struct {
    int32_t damage, turns;
    tw_object actor; /* who lit it, or the fire that it spread from */
} Flame;

typedef struct {
    int32_t turns;   /* for which it feeds a flame */
    tw_name becomes; /* what a terrain leaves */
    bool flashes;    /* it catches from a neighbour at once, not a round later */
} Flammable;

#define FLAME TW_ID(part, "flame")
#define FLAMMABLE TW_ID(part, "flammable")

static bool catches(tw_ctx *tw, tw_cell cell, bool at_once) {
    const Flammable *ground = tw_terrain_part_at(tw, cell, FLAMMABLE);
    bool found = ground && (ground->flashes || !at_once);
    tw_objects all = tw_find_near(tw, cell, 0, TW_ID(filter, "flammable"), 0);
    for (size_t i = 0; i < all.count; i++)
        found |= ((const Flammable *)tw_get(tw, all.items[i], FLAMMABLE))->flashes || !at_once;
    return found && !tw_first_at(tw, cell, TW_ID(filter, "flame"), 0);
}

static void spread(tw_ctx *tw, tw_object fire, bool at_once) {
    const tw_cell here = tw_where(tw, fire);
    const tw_name kind = tw_read_name(tw, fire, TW_KIND);
    for (tw_direction way = 1; way <= tw_directions(tw); way++)
        if (catches(tw, tw_neighbour(tw, here, way), at_once))
            tw_spawn(tw, kind, tw_neighbour(tw, here, way));
}

static void feed(tw_ctx *tw, tw_object fire, const Flammable *fuel) {
    Flame *own = fuel ? tw_edit(tw, fire, FLAME) : NULL;
    if (own && own->turns < fuel->turns)
        own->turns = fuel->turns;
}

static void consume(tw_ctx *tw, tw_object fire) {
    const tw_cell here = tw_where(tw, fire);
    const Flammable *ground = tw_terrain_part_at(tw, here, FLAMMABLE);
    feed(tw, fire, ground);
    if (ground && !ground->becomes)
        tw_fail(tw, "the terrain '%s' would burn for ever; give it flammable.becomes = TERRAIN",
                tw_text(tw, tw_terrain(tw, here)));
    else if (ground)
        tw_set_terrain(tw, here, ground->becomes);
    tw_objects all = tw_find_near(tw, here, 0, TW_ID(filter, "flammable"), 0);
    for (size_t i = 0; i < all.count; i++) {
        feed(tw, fire, tw_get(tw, all.items[i], FLAMMABLE));
        tw_delete(tw, all.items[i]);
    }
}

/* As an action of its own, a flash over any number of cells takes no depth. */
static tw_status light(tw_ctx *tw, const tw_heard *heard) {
    Flame *own = tw_edit(tw, heard->object, FLAME);
    own->actor = own->actor ? own->actor : tw_get_cause(tw).actor;
    return tw_yield(tw, TW_ID(action, "take_hold"), heard->object, NULL);
}

static void act_for_lighter(tw_ctx *tw, tw_object fire) {
    const Flame *own = tw_get(tw, fire, FLAME);
    if (own && own->actor && own->actor != tw_get_cause(tw).actor)
        tw_set_cause(tw, TW_DESC(tw_cause, .actor = own->actor));
}

static tw_status run_take_hold(tw_ctx *tw, const tw_act *act) {
    act_for_lighter(tw, act->owner);
    consume(tw, act->owner);
    spread(tw, act->owner, true);
    return TW_OK;
}

static void scorch(tw_ctx *tw, tw_object fire, tw_object victim) {
    const Flame *own = tw_get(tw, fire, FLAME);
    if (own && TW_SEND(tw, victim, TW_ID(event, "damage"), {"amount", own->damage},
                       {"type", TW_ID(name, "fire")}) == TW_OK)
        tw_send(tw, victim, TW_ID(event, "scorched"), NULL, 0);
}

/* Whoever throws another into a fire is the cause of its burns. */
static tw_status walk_in(tw_ctx *tw, const tw_heard *heard) {
    const tw_objects under = tw_find_around(tw, heard->object, 0, TW_ID(filter, "flame"), 0);
    if (!under.count)
        return TW_OK;
    const tw_object fire = under.items[0];
    const tw_object mover = tw_get_cause(tw).actor;
    if (!mover || mover == heard->object)
        act_for_lighter(tw, fire);
    scorch(tw, fire, heard->object);
    return TW_OK;
}

static tw_status burn(tw_ctx *tw, const tw_process *process) {
    const tw_object fire = process->object;
    act_for_lighter(tw, fire);
    tw_objects all = tw_find_around(tw, fire, 0, TW_ID(filter, "damageable"), 0);
    for (size_t i = 0; i < all.count; i++)
        scorch(tw, fire, all.items[i]);
    consume(tw, fire);
    spread(tw, fire, false);
    Flame *own = tw_edit(tw, fire, FLAME);
    if (own && own->turns > 1)
        own->turns--;
    else
        tw_delete(tw, fire);
    return TW_OK;
}

static tw_status kindle(tw_ctx *tw, const tw_heard *heard) {
    const tw_cell at = tw_to_cell(tw_get_arg(tw, "at"));
    const tw_cell centre = at.level < 0 ? tw_where(tw, heard->object) : at;
    const int32_t radius = (int32_t)tw_get_arg(tw, "radius");
    const tw_name kind = (tw_name)tw_get_arg(tw, "kind");
    const tw_cells cells = tw_cells_within(tw, centre, radius);
    for (size_t i = 0; i < cells.count; i++)
        if (catches(tw, cells.items[i], false) && !tw_spawn(tw, kind, cells.items[i]))
            return TW_FAILED;
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "flame", Flame, TW_FIELD_AS(Flame, damage, "int 0.. = 2"),
            TW_FIELD_AS(Flame, turns, "int 1.. = 3"), TW_FIELD(Flame, actor, 0));
    TW_PART(tw, "flammable", Flammable, TW_FIELD_AS(Flammable, turns, "int 1.. = 1"),
            TW_FIELD_AS(Flammable, becomes, "name of terrain"),
            TW_FIELD(Flammable, flashes, false));
    TW_EVENT(tw, .name = "scorched");
    TW_EVENT(tw, .name = "kindle",
             .fields = "at: cell = nowhere, radius: int 0..100 = 0, kind: name of kind = fire");
    TW_ACTION(tw, .name = "take_hold", .flags = TW_PASSIVE, .run = run_take_hold);
    TW_LISTEN(tw, .event = "kindle", .hear = kindle);
    TW_LISTEN(tw, .event = "spawned", .filter = "flame", .hear = light);
    TW_LISTEN(tw, .event = "moved", .filter = "damageable", .order = 10, .hear = walk_in);
    TW_PROCESSOR(tw, .name = "burn", .phase = "upkeep", .filter = "flame", .each = burn);
}
