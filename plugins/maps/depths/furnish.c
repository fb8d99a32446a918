/* Putting things in a level that has been dug. */
#include "plan.h"

enum { CLEARING_SQUARED = 2 * 2, TRIES_PER_MEMBER = 12 };

typedef struct {
    Plan *plan;
    tw_part solid;
    int32_t *by_distance; /* every open place, the nearest to the start first */
    int32_t count;
    int32_t *group; /* the places of the group that is being put down */
} Site;

static void survey(Site *site) {
    const Plan *plan = site->plan;
    const size_t size = (size_t)plan->width * (size_t)plan->height;
    bool *reached = tw_scratch(plan->tw, size);
    site->by_distance = tw_scratch(plan->tw, size * sizeof(int32_t));
    site->group = tw_scratch(plan->tw, size * sizeof(int32_t));
    site->by_distance[site->count++] = plan->start;
    reached[plan->start] = true;
    for (int32_t i = 0; i < site->count; i++) {
        for (int32_t turn = 0; turn < plan->ring; turn += plan->stride) {
            int32_t next = plan_around(plan, site->by_distance[i], turn);
            if (plan->places[next] && !reached[next])
                site->by_distance[site->count++] = next;
            reached[next] = true;
        }
    }
}

static bool would_shut_in(const Plan *plan, int32_t place) {
    for (int32_t turn = 0; turn < plan->ring; turn += plan->stride) {
        const int32_t neighbour = plan_around(plan, place, turn);
        if ((plan->places[neighbour] & (OCCUPIED | BLOCKED)) != (OCCUPIED | BLOCKED))
            continue;
        int32_t ways_out = 0;
        for (int32_t side = 0; side < plan->ring; side += plan->stride)
            ways_out += plan_is_walkable(plan, neighbour, side);
        if (ways_out == 1)
            return true;
    }
    return false;
}

static bool suits_one(const Plan *plan, const Spawn *spawn, int32_t place) {
    const tw_cell cell = plan_cell(plan, place);
    const tw_cell start = plan_cell(plan, plan->start);
    const bool in_clearing = tw_length_squared(plan->lattice, tw_offset(plan->lattice->shape, start,
                                                                        cell)) <= CLEARING_SQUARED;
    const uint8_t marks = plan->places[place];
    if (!marks || marks & (OCCUPIED | BLOCKED) || (spawn->sort == TERRAIN && marks & COVERED))
        return false;
    if (in_clearing || (spawn->place == AWAY &&
                        tw_distance(plan->tw, cell, start) <= plan->depth->measures[QUIET]))
        return false;
    return plan_stretches(plan, place) <= 1 && !would_shut_in(plan, place);
}

static tw_name size_of(const Plan *plan, const Spawn *spawn) {
    return spawn->sort == KIND ? tw_kind_size(plan->tw, spawn->name) : 0;
}

/* A large object's places are filled one by one, and each must leave the rest connected. */
static bool suits(const Plan *plan, const Spawn *spawn, int32_t place) {
    const bool first_suits = suits_one(plan, spawn, place);
    const tw_name size = first_suits ? size_of(plan, spawn) : 0;
    if (!size)
        return first_suits;
    const tw_cells cells = tw_footprint(plan->tw, size, plan_cell(plan, place));
    size_t filled = 0;
    for (; filled < cells.count; filled++) {
        const tw_cell cell = cells.items[filled];
        if (cell.x >= plan->width || cell.y >= plan->height ||
            !suits_one(plan, spawn, plan_place(plan, cell)))
            break;
        plan->places[plan_place(plan, cell)] |= BLOCKED;
    }
    for (size_t i = 0; i < filled; i++)
        plan->places[plan_place(plan, cells.items[i])] &= (uint8_t)~BLOCKED;
    return filled == cells.count;
}

/* Or UNSET, if the level is full. */
static int32_t choose_place(const Site *site, const Spawn *spawn) {
    int32_t found = 0;
    for (int32_t i = 0; i < site->count; i++)
        if (suits(site->plan, spawn, site->by_distance[i]))
            site->group[found++] = site->by_distance[i];
    if (!found)
        return UNSET;
    return site->group[spawn->place == FARTHEST ? found - 1 : plan_roll(site->plan, 0, found - 1)];
}

static void put(const Site *site, const Spawn *spawn, int32_t place) {
    Plan *plan = site->plan;
    const tw_cell cell = plan_cell(plan, place);
    if (spawn->sort != TERRAIN) {
        const tw_object object = tw_spawn(plan->tw, spawn->name, cell);
        plan_mark(plan, tw_footprint(plan->tw, size_of(plan, spawn), cell),
                  tw_has(plan->tw, object, site->solid) ? OCCUPIED | BLOCKED : OCCUPIED);
        return;
    }
    tw_set_terrain(plan->tw, cell, spawn->name);
    plan->places[place] |= spawn->place == FARTHEST ? COVERED | OCCUPIED : COVERED;
    if (tw_terrain_part_at(plan->tw, cell, site->solid))
        plan->places[place] |= BLOCKED;
}

/* Returns whether there was room for at least one. */
static bool put_group(const Site *site, const Spawn *spawn) {
    const Plan *plan = site->plan;
    const int32_t size =
        spawn->group.low ? plan_roll(plan, spawn->group.low, spawn->group.high) : 1;
    int32_t place = choose_place(site, spawn);
    if (place == UNSET)
        return false;
    int32_t count = 0;
    for (int32_t tries = size * TRIES_PER_MEMBER; tries; tries--) {
        if (suits(plan, spawn, place)) {
            put(site, spawn, place);
            site->group[count++] = place;
        }
        if (count == size)
            break;
        int32_t member = site->group[plan_roll(plan, 0, count - 1)];
        place = plan_around(plan, member,
                            plan->stride * plan_roll(plan, 0, plan->ring / plan->stride - 1));
    }
    return true;
}

static void put_all(const Site *site, const Spawn *listed) {
    const Plan *plan = site->plan;
    const int32_t depth = plan->depth->number;
    if (depth < listed->depths.low || depth > listed->depths.high)
        return;
    for (int32_t i = 0; i < listed->number && i < site->count; i++) {
        const Spawn spawn = spawn_draw(plan->tw, plan->depth->dice, *listed, depth);
        if (spawn.sort != NOTHING && !put_group(site, &spawn) && spawn.place == FARTHEST)
            tw_fail(plan->tw, "depth %d has no room for its %s; give it more or larger rooms",
                    depth, tw_text(plan->tw, spawn.name));
    }
}

void plan_furnish(Plan *plan, tw_part solid) {
    Site site = {.plan = plan, .solid = solid};
    survey(&site);
    for (int32_t i = 0; i < site.count; i++)
        if (plan->places[site.by_distance[i]] & DOORWAY)
            tw_spawn(plan->tw, plan->depth->roles[DOOR_KIND], plan_cell(plan, site.by_distance[i]));
    /* What goes farthest is what the level is for, so it has first choice. */
    const Table *contents = &plan->depth->contents;
    for (int first = 1; first >= 0; first--)
        for (size_t i = 0; i < contents->count; i++)
            if ((contents->spawns[i].place == FARTHEST) == first)
                put_all(&site, &contents->spawns[i]);
}
