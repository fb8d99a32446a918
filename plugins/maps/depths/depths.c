/* Levels made from the seed, one below another. A game with no map starts at the depth that
 * `--level` gives, and `descend` makes the next. docs/dungeon.md describes the sections. */
#include "plan.h"

TW_PLUGIN("depths", "1.0.0", "needs = space");

/* On TW_GAME. `number` is 0 on a map that was drawn. */
typedef struct {
    int32_t number, last;
    tw_name title;
} Progress;

static tw_part progress, solid, way_down;
static tw_field match_level;
static tw_filter seated;
static tw_event arrived;
static tw_dice loot;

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

/* All that a seat commands goes down together, to the start and the places around it. */
static void bring_party(const Plan *plan) {
    tw_ctx *tw = plan->tw;
    tw_objects party = tw_find(tw, seated, 0);
    if (!party.count)
        tw_spawn(tw, plan->depth->roles[HERO_KIND], plan_cell(plan, plan->start));
    for (int32_t i = 0; i < (int32_t)party.count; i++)
        tw_move(tw, party.items[i],
                plan_cell(plan, i ? plan_around(plan, plan->start, i - 1) : plan->start));
}

static tw_status enter(tw_ctx *tw, const Book *book, int32_t number) {
    const Depth *depth = depth_numbered(tw, book, number);
    if (!depth)
        return TW_FAILED;
    *(Progress *)tw_add(tw, TW_GAME, progress) = (Progress){number, depth_last(book), depth->title};
    tw_write(tw, TW_GAME, match_level, number);
    Plan plan = plan_dig(tw, depth);
    lay_terrain(&plan);
    bring_party(&plan);
    plan_furnish(&plan, solid);
    tw_objects party = tw_find(tw, seated, 0);
    for (size_t i = 0; i < party.count; i++)
        TW_SEND(tw, party.items[i], arrived, {"number", number});
    return TW_OK;
}

static tw_status start(tw_ctx *tw, const tw_heard *heard) {
    if (!tw_level_extent(tw, 0).width)
        return enter(tw, heard->user, (int32_t)tw_read(tw, TW_GAME, match_level));
    ((Progress *)tw_add(tw, TW_GAME, progress))->last = depth_last(heard->user);
    return TW_OK;
}

static int32_t depth_now(tw_ctx *tw) {
    const Progress *own = tw_get(tw, TW_GAME, progress);
    return own ? own->number : 0;
}

static tw_status check(tw_ctx *tw, const tw_use *use) {
    if (!tw_terrain_part_at(tw, tw_where(tw, use->actor), way_down))
        return tw_refuse(tw, "there are no stairs here");
    return depth_now(tw) < depth_last(use->user) ? TW_OK : tw_refuse(tw, "nothing lies deeper");
}

/* There is no way back, so what is left behind need not go on taking turns. */
static tw_status descend(tw_ctx *tw, const tw_use *use) {
    tw_objects all = tw_find_near(tw, tw_where(tw, use->actor), TW_FAR, (tw_filter){0}, 0);
    for (size_t i = 0; i < all.count; i++)
        if (!tw_matches(tw, all.items[i], seated, 0))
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
    const Spawn spawn =
        spawn_draw(tw, loot, (Spawn){.sort = TABLE, .table = table}, depth ? depth : 1);
    const tw_cell here = tw_where(tw, heard->object);
    if (spawn.sort == NOTHING || here.level < 0)
        return TW_OK;
    if (spawn.sort == TERRAIN)
        tw_set_terrain(tw, here, spawn.name);
    int32_t count = spawn.group.low ? tw_roll(tw, loot, spawn.group.low, spawn.group.high) : 1;
    while (spawn.sort == KIND && count--)
        tw_spawn(tw, spawn.name, here);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    Book *book = tw_keep(tw, sizeof *book);
    spawns_set_up(tw, book);
    depth_sections_set_up(tw, book);
    progress = TW_PART(tw, "depth", Progress, TW_FIELD_AS(Progress, number, "int 0..999 = 0"),
                       TW_FIELD(Progress, last, 0), TW_FIELD_AS(Progress, title, "text"));
    way_down = TW_LABEL(tw, "way_down");
    solid = tw_need_part(tw, "solid");
    match_level = tw_need_field(tw, "match.level");
    seated = tw_make_filter(tw, "seat=*");
    loot = tw_make_dice(tw, "loot");
    arrived = TW_EVENT(tw, .name = "arrived", .fields = "number: int");
    TW_EVENT(tw, .name = "spawn_from", .fields = "table: name of spawns");
    TW_LISTEN(tw, .event = "spawn_from", .hear = spawn_from, .user = book);
    TW_LISTEN(tw, .event = "started", .order = -50, .hear = start, .user = book);
    TW_ABILITY(tw, .name = "descend", .check = check, .use = descend, .user = book);
}
