/* The event `spill` spawns a `kind` on the cells within `radius` steps of `at`, the nearest first.
 * It flows round walls, not through them, and passes over cells that already have that kind.
 *   most    no more than this many
 *   chance  that a cell gets one, in per cent
 *   vacant  only where nothing solid stands, as a creature needs */
#include <space/space.h>

TW_PLUGIN("spill", "1.0.0", "needs = space");

typedef struct {
    tw_cell cell;
    int32_t steps;
} Reached;

/* Whether an object of just this kind covers a cell. */
static bool has_kind(tw_ctx *tw, tw_cell cell, tw_name kind) {
    const tw_filter any = {0};
    const tw_objects here = tw_find_near(tw, cell, 0, any, 0);
    for (size_t i = 0; i < here.count; i++)
        if (tw_read_name(tw, here.items[i], TW_KIND) == kind)
            return true;
    return false;
}

static size_t flood(tw_ctx *tw, tw_cell centre, int32_t radius, Reached **found) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    const int32_t side = 2 * radius + 1;
    bool *known = tw_scratch(tw, (size_t)side * (size_t)side);
    Reached *all = *found = tw_scratch(tw, (size_t)side * (size_t)side * sizeof *all);
    size_t count = 0;
    if (space->is_open(tw, centre))
        all[count++] = (Reached){centre, 0};
    known[radius * side + radius] = true;
    for (size_t i = 0; i < count && all[i].steps < radius; i++) {
        for (tw_direction way = 1; way <= tw_directions(tw); way++) {
            const tw_cell next = tw_neighbour(tw, all[i].cell, way);
            bool *seen = &known[(next.y - centre.y + radius) * side + next.x - centre.x + radius];
            if (!*seen && space->is_passable(tw, all[i].cell, way)) {
                *seen = true;
                all[count++] = (Reached){next, all[i].steps + 1};
            }
        }
    }
    return count;
}

static tw_status spill(tw_ctx *tw, const tw_heard *heard) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    const tw_name kind = (tw_name)tw_get_arg(tw, "kind");
    const tw_cell at = tw_to_cell(tw_get_arg(tw, "at"));
    const tw_value chance = tw_get_arg(tw, "chance");
    const bool vacant = tw_get_arg(tw, "vacant");
    tw_value left = tw_get_arg(tw, "most");
    if (!kind)
        return tw_fail(tw, "'spill' was sent with no kind; add such as kind = fire");
    Reached *all = NULL;
    size_t count = flood(tw, at.level < 0 ? tw_where(tw, heard->object) : at,
                         (int32_t)tw_get_arg(tw, "radius"), &all);
    for (size_t i = 0; i < count && left; i++) {
        if (has_kind(tw, all[i].cell, kind) ||
            !space_has_room(tw, space, tw_kind_size(tw, kind), all[i].cell, vacant) ||
            (chance < 100 && tw_roll(tw, TW_ID(dice, "spill"), 1, 100) > chance))
            continue;
        if (!tw_spawn(tw, kind, all[i].cell))
            return TW_FAILED;
        left--;
    }
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_EVENT(tw, .name = "spill",
             .fields = "kind: name of kind, at: cell = nowhere, radius: int 0..100 = 1, "
                       "most: int 0.. = 100000, chance: int 0..100 = 100, vacant: bool");
    TW_LISTEN(tw, .event = "spill", .hear = spill);
}
