/* The label `solid`, for objects and terrain, and the table through which others ask about it. */
#include "space.h"

TW_PLUGIN("space", "1.0.0", "");

enum { MOST_SEARCHED = 1 << 16 }; /* cells */

static inline bool is_open(tw_ctx *tw, tw_cell cell) {
    const tw_name terrain = tw_terrain(tw, cell);
    return terrain && !tw_terrain_part(tw, terrain, TW_ID(part, "solid"));
}

static tw_object blocker(tw_ctx *tw, tw_cell cell) {
    return tw_first_at(tw, cell, TW_ID(filter, "solid"), 0);
}

static bool is_passable(tw_ctx *tw, tw_cell from, tw_direction direction) {
    tw_cell touched[3];
    for (int32_t left = tw_step_cells(tw, from, direction, touched); left--;)
        if (!is_open(tw, touched[left]))
            return false;
    return true;
}

static tw_status slide(tw_ctx *tw, tw_object object, tw_cell to) {
    TW_CUE(tw, .behaviour = TW_ID(behaviour, "slide"), .object = object,
           .from = tw_where(tw, object), .to = to, .flags = TW_BESIDE);
    return tw_move(tw, object, to);
}

/* Whether it would stand on open cells, and meet nothing that the filter takes. */
static bool fits_at(tw_ctx *tw, tw_object object, tw_cell at, const tw_filter *obstacles) {
    const tw_name size = tw_read_name(tw, object, TW_SIZE);
    const tw_cells cells = size ? tw_footprint(tw, size, at) : (tw_cells){&at, 1};
    for (size_t i = 0; i < cells.count; i++)
        if (!is_open(tw, cells.items[i]) ||
            (obstacles && tw_first_at(tw, cells.items[i], *obstacles, object)))
            return false;
    return cells.count > 0;
}

/* Moves what was carried into a level to the nearest cell where it fits, if that is not its own.
 * It prefers an empty one, so as not to spring a trap or take an exit. The search may lead out of a
 * wall, but never into one. */
static tw_status find_room(tw_ctx *tw, const tw_heard *heard) {
    const tw_cell start = tw_where(tw, heard->object);
    const tw_filter others = TW_ID(filter, "other"), other_solids = TW_ID(filter, "solid other");
    const tw_filter *obstacles =
        tw_has(tw, heard->object, TW_ID(part, "solid")) ? &other_solids : NULL;
    if (start.level < 0 || tw_read(tw, heard->object, TW_INSIDE) ||
        fits_at(tw, heard->object, start, obstacles))
        return TW_OK;
    const tw_extent extent = tw_level_extent(tw, start.level);
    bool *reached = tw_scratch(tw, (size_t)extent.width * (size_t)extent.height);
    tw_cell *queue = tw_scratch(tw, MOST_SEARCHED * sizeof *queue);
    size_t count = 0;
    queue[count++] = start;
    for (size_t next = 0; next < count; next++) {
        const tw_cell from = queue[next];
        if (fits_at(tw, heard->object, from, &others))
            return tw_move(tw, heard->object, from);
        for (tw_direction way = 1; way <= tw_directions(tw) && count < MOST_SEARCHED; way++) {
            const tw_cell to = tw_neighbour(tw, from, way);
            if (to.level < 0 || to.x < 0 || to.y < 0 || to.x >= extent.width ||
                to.y >= extent.height || (is_open(tw, from) && !is_passable(tw, from, way)))
                continue;
            bool *seen = &reached[(size_t)to.y * (size_t)extent.width + (size_t)to.x];
            if (!*seen)
                queue[count++] = to;
            *seen = true;
        }
    }
    for (size_t i = 0; i < count; i++)
        if (fits_at(tw, heard->object, queue[i], obstacles))
            return tw_move(tw, heard->object, queue[i]);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    static const space_table table = {is_open, blocker, is_passable, slide};
    TW_LABEL(tw, "solid");
    TW_LISTEN(tw, .event = "carried_in", .order = 1000, .hear = find_room);
    tw_offer(tw, SPACE_TABLE, &table, 0);
}
