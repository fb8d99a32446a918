/* Who sees what. A seat sees as far as the `sight.radius` of each of its objects, up to whatever is
 * `opaque`. It remembers terrain and each `landmark`. It does not see what is `invisible`, nor what
 * others carry unless that is `conspicuous`. What is `revealed` it sees anywhere, even nowhere. */
#include "secrets.h"
#include "shadows.h"

#include <stdlib.h>

TW_PLUGIN("sight", "1.0.0", "");

typedef struct Sight {
    int32_t radius;
} Sight;

static tw_part sight, invisible, conspicuous;
static tw_filter revealed_things;
static Opacity opacity;

static bool is_opaque(tw_ctx *tw, tw_cell cell) {
    return tw_terrain_part_at(tw, cell, opacity.label) || tw_first_at(tw, cell, opacity.things, 0);
}

/* How many steps a line takes; -1 if there is none. */
static int32_t steps_between(tw_ctx *tw, tw_cell from, tw_cell to) {
    const tw_extent level = tw_level_extent(tw, from.level);
    if (from.level != to.level || !is_on_grid(from, level) || !is_on_grid(to, level))
        return -1;
    return abs(to.x - from.x) > abs(to.y - from.y) ? abs(to.x - from.x) : abs(to.y - from.y);
}

/* Where the line passes between two cells, `lean` says which it takes, whichever way it runs. */
static tw_cell cell_on_line(tw_cell from, tw_cell to, int64_t step, int64_t steps, bool lean) {
    int64_t x = 2 * (from.x * (steps - step) + to.x * step) + steps - lean;
    int64_t y = 2 * (from.y * (steps - step) + to.y * step) + steps - lean;
    return (tw_cell){(int32_t)(x / (2 * steps)), (int32_t)(y / (2 * steps)), from.level};
}

static int32_t reach_of(tw_ctx *tw, tw_cell from, tw_cell to, int32_t steps, bool lean) {
    int32_t step = 1;
    while (step < steps && !is_opaque(tw, cell_on_line(from, to, step, steps, lean)))
        step++;
    return step;
}

static bool gets_through(tw_ctx *tw, tw_cell from, tw_cell to, int32_t steps) {
    return steps <= 1 || reach_of(tw, from, to, steps, false) >= steps ||
           reach_of(tw, from, to, steps, true) >= steps;
}

static bool is_clear(tw_ctx *tw, tw_cell from, tw_cell to) {
    int32_t steps = steps_between(tw, from, to);
    return steps >= 0 && gets_through(tw, from, to, steps);
}

static sight_line line(tw_ctx *tw, tw_cell from, tw_cell to) {
    int32_t steps = steps_between(tw, from, to);
    if (steps <= 0)
        return (sight_line){0};
    const int32_t reaches[] = {reach_of(tw, from, to, steps, false),
                               reach_of(tw, from, to, steps, true)};
    bool lean = reaches[true] > reaches[false];
    tw_cell *cells = tw_scratch(tw, (size_t)steps * sizeof *cells);
    for (int32_t step = 1; step <= steps; step++)
        cells[step - 1] = cell_on_line(from, to, step, steps, lean);
    return (sight_line){cells, (uint32_t)steps, (uint32_t)reaches[lean]};
}

static sight_field field(tw_ctx *tw, tw_cell centre, int32_t radius) {
    return cast_shadows(tw, opacity, centre, radius);
}

static int32_t radius_of(tw_ctx *tw, tw_object viewer) {
    const Sight *own = tw_get(tw, viewer, sight);
    return own ? own->radius : 1;
}

static bool sees_cell(tw_ctx *tw, tw_object viewer, tw_cell cell) {
    tw_cell from = tw_where(tw, viewer);
    int32_t steps = steps_between(tw, from, cell);
    return steps >= 0 && is_in_circle(cell.x - from.x, cell.y - from.y, radius_of(tw, viewer)) &&
           gets_through(tw, from, cell, steps);
}

static bool sees(tw_ctx *tw, tw_object viewer, tw_object object) {
    return !tw_has(tw, object, invisible) && sees_cell(tw, viewer, tw_where(tw, object));
}

static tw_status look(tw_ctx *tw, const tw_gaze *gaze) {
    for (uint32_t i = 0; i < gaze->own_count; i++) {
        const sight_field seen = field(tw, tw_where(tw, gaze->own[i]), radius_of(tw, gaze->own[i]));
        const uint8_t *fog = seen.fog;
        for (int32_t y = 0; y < seen.extent.height; y++)
            for (int32_t x = 0; x < seen.extent.width; x++, fog++)
                if (*fog)
                    tw_reveal_cell(
                        tw, (tw_cell){seen.corner.x + x, seen.corner.y + y, seen.corner.level},
                        *fog);
    }
    const tw_objects known = tw_find(tw, revealed_things, 0);
    for (size_t i = 0; i < known.count; i++)
        tw_reveal_object(tw, known.items[i]);
    return TW_OK;
}

static bool is_with_seat(tw_ctx *tw, tw_object object, tw_name seat) {
    while (object && tw_read_name(tw, object, TW_SEAT) != seat)
        object = tw_read(tw, object, TW_INSIDE);
    return object != 0;
}

static tw_status shows(tw_ctx *tw, const tw_gaze *gaze) {
    tw_object object = gaze->object;
    if (gaze->part.id)
        return TW_OK;
    bool hidden = tw_has(tw, object, invisible) ||
                  (tw_read(tw, object, TW_INSIDE) && !tw_has(tw, object, conspicuous));
    return hidden && !is_with_seat(tw, object, gaze->seat) ? TW_REFUSED : TW_OK;
}

void tw_setup(tw_ctx *tw) {
    static const sight_table table = {is_opaque, is_clear, line, field, sees_cell, sees};
    sight = TW_PART(tw, "sight", Sight, TW_FIELD_AS(Sight, radius, "int 0..65536 = 8"));
    opacity = (Opacity){TW_LABEL(tw, "opaque"), tw_make_filter(tw, "opaque")};
    invisible = TW_LABEL(tw, "invisible");
    conspicuous = TW_LABEL(tw, "conspicuous");
    TW_LABEL(tw, "landmark");
    TW_LABEL(tw, "revealed");
    revealed_things = tw_make_filter(tw, "revealed");
    TW_VISIBILITY(tw, .name = "sight", .look = look, .shows = shows, .follows = "opaque, revealed",
                  .landmarks = "landmark");
    declare_secrets(tw);
    tw_offer(tw, SIGHT_TABLE, &table, 0);
}
