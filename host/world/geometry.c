#include "world/geometry.h"

#include "base/text.h"

/* The straight directions come first, so that a direction has one number on both grids. */
static const struct {
    const char *name;
    int32_t x, y;
} directions[] = {{"none", 0, 0},       {"up", 0, -1},        {"right", 1, 0},
                  {"down", 0, 1},       {"left", -1, 0},      {"up-right", 1, -1},
                  {"down-right", 1, 1}, {"down-left", -1, 1}, {"up-left", -1, -1}};

static size_t index_of(tw_direction direction) {
    return (size_t)direction < COUNT_OF(directions) ? (size_t)direction : 0;
}

tw_direction direction_named(const char *name) {
    for (size_t i = 1; i < COUNT_OF(directions); i++)
        if (strcasecmp(directions[i].name, name) == 0)
            return (tw_direction)i;
    return 0;
}

const char *direction_name(tw_direction direction) { return directions[index_of(direction)].name; }

tw_cell cell_neighbour(tw_cell cell, tw_direction direction) {
    size_t i = index_of(direction);
    return (tw_cell){cell.x + directions[i].x, cell.y + directions[i].y, cell.level};
}

tw_direction cell_toward(Geometry geometry, tw_cell from, tw_cell to) {
    static const tw_direction by_sign[3][3] = {{8, 1, 5}, {4, 0, 2}, {7, 3, 6}};
    if (from.level != to.level || from.level < 0)
        return 0;
    int64_t across = llabs((int64_t)to.x - from.x);
    int64_t down = llabs((int64_t)to.y - from.y);
    /* 12/29 is the tangent of half the angle between a diagonal and an axis. */
    bool sideways = geometry == SQUARE_8 ? across * 29 > down * 12 : across >= down;
    bool upright = geometry == SQUARE_8 ? down * 29 > across * 12 : down > across;
    return by_sign[1 + upright * COMPARE(to.y, from.y)][1 + sideways * COMPARE(to.x, from.x)];
}

int32_t cell_distance(Geometry geometry, tw_cell a, tw_cell b) {
    if (a.level != b.level || a.level < 0)
        return TW_FAR;
    int64_t across = llabs((int64_t)a.x - b.x);
    int64_t down = llabs((int64_t)a.y - b.y);
    int64_t steps = geometry == SQUARE_8 ? GREATER(across, down) : across + down;
    return (int32_t)LESSER(steps, TW_FAR);
}
