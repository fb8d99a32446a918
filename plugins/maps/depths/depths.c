/* Levels made from the seed, one below another. A game with no map starts at the depth that
 * `--level` gives, and `descend` makes the next. docs/maps.md describes the sections. */
#include "plan.h"

#include <space/space.h>

TW_PLUGIN("depths", "1.0.0", "needs = space");

/* On TW_GAME. `number` is 0 on a map that was drawn. */
typedef struct {
    int32_t number, last;
    tw_name title;
} Progress;

static void lay_terrain(Plan *plan) {
    const tw_name *roles = plan->depth->roles;
    plan->level = tw_add_level(plan->tw, plan->width, plan->height);
    for (int32_t place = 0; plan->level >= 0 && place < plan->width * plan->height; place++) {
        const tw_cell cell = plan_cell(plan, place);
        bool edge = !cell.x || !cell.y || cell.x == plan->width - 1 || cell.y == plan->height - 1;
        Role role = plan->places[place]           ? FLOOR_TERRAIN
                    : edge && roles[EDGE_TERRAIN] ? EDGE_TERRAIN
                                                  : WALL_TERRAIN;
        tw_set_terrain(plan->tw, cell, roles[role]);
    }
}

/* The top left cell nearest to a centre from which a size has room, or nowhere. */
static tw_cell room_near(tw_ctx *tw, tw_name size, tw_cell centre) {
    enum { FARTHEST_ROOM = 16 };
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    const tw_cells near = tw_cells_within(tw, centre, FARTHEST_ROOM);
    tw_cell best = TW_NOWHERE;
    for (const tw_cell *cell = near.items; cell < near.items + near.count; cell++)
        if (tw_distance(tw, centre, *cell) < tw_distance(tw, centre, best) &&
            space_has_room(tw, space, size, *cell, true))
            best = *cell;
    return best;
}

static tw_cell room_at_start(const Plan *plan, tw_name size) {
    const tw_cell room = room_near(plan->tw, size, plan_cell(plan, plan->start));
    if (room.level < 0)
        tw_fail(plan->tw, "depth %d has no room for %s cells near its start; give it larger rooms",
                plan->depth->number, tw_text(plan->tw, size));
    plan_mark(plan, tw_footprint(plan->tw, size, room), OCCUPIED);
    return room;
}

/* All that a seat commands goes down together, to the start and the places around it. The large
 * come last, and take what room is left. */
static void bring_party(const Plan *plan) {
    tw_ctx *tw = plan->tw;
    const tw_objects party = tw_find(tw, TW_ID(filter, "seat=*"), 0);
    const tw_name hero = plan->depth->roles[HERO_KIND], hero_size = tw_kind_size(tw, hero);
    if (!party.count)
        tw_spawn(tw, hero,
                 hero_size ? room_at_start(plan, hero_size) : plan_cell(plan, plan->start));
    for (int32_t i = 0; i < (int32_t)party.count; i++)
        if (!tw_read(tw, party.items[i], TW_SIZE))
            tw_move(tw, party.items[i],
                    plan_cell(plan, i ? plan_around(plan, plan->start, i - 1) : plan->start));
    for (const tw_object *each = party.items; each < party.items + party.count; each++)
        if (tw_read(tw, *each, TW_SIZE))
            tw_move(tw, *each, room_at_start(plan, tw_read_name(tw, *each, TW_SIZE)));
}

static tw_status enter(tw_ctx *tw, const Book *book, int32_t number) {
    const Depth *depth = depth_numbered(tw, book, number);
    if (!depth)
        return TW_FAILED;
    *(Progress *)tw_add(tw, TW_GAME, TW_ID(part, "depth")) =
        (Progress){number, depth_last(book), depth->title};
    tw_write(tw, TW_GAME, TW_ID(field, "match.level"), number);
    Plan plan = plan_dig(tw, depth);
    lay_terrain(&plan);
    bring_party(&plan);
    plan_furnish(&plan, TW_ID(part, "solid"));
    tw_objects party = tw_find(tw, TW_ID(filter, "seat=*"), 0);
    for (size_t i = 0; i < party.count; i++)
        TW_SEND(tw, party.items[i], TW_ID(event, "arrived"), {"number", number});
    return TW_OK;
}

static tw_status start(tw_ctx *tw, const tw_heard *heard) {
    if (!tw_level_extent(tw, 0).width)
        return enter(tw, heard->user, (int32_t)tw_read(tw, TW_GAME, TW_ID(field, "match.level")));
    ((Progress *)tw_add(tw, TW_GAME, TW_ID(part, "depth")))->last = depth_last(heard->user);
    return TW_OK;
}

static int32_t depth_now(tw_ctx *tw) {
    const Progress *own = tw_get(tw, TW_GAME, TW_ID(part, "depth"));
    return own ? own->number : 0;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const tw_cells cells = tw_cells_of(tw, use->actor);
    bool on_stairs = false;
    for (size_t i = 0; i < cells.count; i++)
        on_stairs |= tw_terrain_part_at(tw, cells.items[i], TW_ID(part, "way_down")) != NULL;
    if (!on_stairs)
        return tw_refuse(tw, "there are no stairs here");
    return depth_now(tw) < depth_last(use->user) ? TW_OK : tw_refuse(tw, "nothing lies deeper");
}

/* There is no way back, so what is left behind need not go on taking turns. */
static tw_status descend(tw_ctx *tw, const tw_use *use) {
    tw_objects all = tw_find_near(tw, tw_where(tw, use->actor), TW_FAR, (tw_filter){0}, 0);
    for (size_t i = 0; i < all.count; i++)
        if (!tw_matches(tw, all.items[i], TW_ID(filter, "seat=*"), 0))
            tw_delete(tw, all.items[i]);
    return enter(tw, use->user, depth_now(tw) + 1);
}

static tw_status spawn_from(tw_ctx *tw, const tw_heard *heard) {
    const tw_name name = (tw_name)tw_get_arg(tw, "table");
    const Table *table = table_named(heard->user, name);
    if (!table)
        return tw_fail(tw, "there is no [spawns %s]; add it, or send 'spawn_from' another table",
                       tw_text(tw, name));
    const int32_t depth = depth_now(tw);
    const Spawn spawn = spawn_draw(tw, TW_ID(dice, "loot"), (Spawn){.sort = TABLE, .table = table},
                                   depth ? depth : 1);
    const tw_cell here = tw_where(tw, heard->object);
    if (spawn.sort == NOTHING || here.level < 0)
        return TW_OK;
    if (spawn.sort == TERRAIN)
        tw_set_terrain(tw, here, spawn.name);
    int32_t count =
        spawn.group.low ? tw_roll(tw, TW_ID(dice, "loot"), spawn.group.low, spawn.group.high) : 1;
    while (spawn.sort == KIND && count--) {
        const tw_name size = tw_kind_size(tw, spawn.name);
        const tw_cell at = size ? room_near(tw, size, here) : here;
        if (at.level >= 0)
            tw_spawn(tw, spawn.name, at);
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    Book *book = tw_keep(tw, sizeof *book);
    spawns_set_up(tw, book);
    depth_sections_set_up(tw, book);
    TW_PART(tw, "depth", Progress, TW_FIELD_AS(Progress, number, "int 0..999 = 0"),
            TW_FIELD(Progress, last, 0), TW_FIELD_AS(Progress, title, "text"));
    TW_LABEL(tw, "way_down");
    TW_EVENT(tw, .name = "arrived", .fields = "number: int");
    TW_EVENT(tw, .name = "spawn_from", .fields = "table: name of spawns");
    TW_LISTEN(tw, .event = "spawn_from", .hear = spawn_from, .user = book);
    TW_LISTEN(tw, .event = "started", .order = -50, .hear = start, .user = book);
    TW_ABILITY(tw, .name = "descend", .check = check, .use = descend, .user = book);
}
