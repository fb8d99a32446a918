/* Who sees what. A seat sees as far as the `sight.radius` of each of its objects, up to whatever is
 * `opaque`. It remembers terrain and each `landmark`. It does not see what is `invisible`, nor what
 * others carry unless that is `conspicuous`. What is `revealed` it sees anywhere, even nowhere. */
#include "secrets.h"
#include "shadows.h"

TW_PLUGIN("sight", "1.0.0", "");

typedef struct Sight {
    int32_t radius;
} Sight;

static Opacity opacity;

static bool is_opaque(tw_ctx *tw, tw_cell cell) {
    return tw_terrain_part_at(tw, cell, opacity.label) || tw_first_at(tw, cell, opacity.things, 0);
}

typedef struct Line {
    tw_cell from, to;
    tw_extent level;
    int32_t steps; /* -1 if there is no line */
} Line;

static Line line_between(tw_ctx *tw, tw_cell from, tw_cell to) {
    const tw_extent level = tw_level_extent(tw, from.level);
    const bool exists = from.level == to.level && is_on_grid(from, level) && is_on_grid(to, level);
    return (Line){from, to, level, exists ? tw_line_steps(tw, from, to) : -1};
}

/* Along a ragged edge of hexes, a line that leans outward leaves the grid, and ends there. */
static int32_t reach_of(tw_ctx *tw, const Line *line, bool lean) {
    int32_t step = 1;
    for (; step < line->steps; step++) {
        const tw_cell cell = tw_line_cell(tw, line->from, line->to, step, lean);
        if (!is_on_grid(cell, line->level))
            return step - 1;
        if (is_opaque(tw, cell))
            break;
    }
    return step;
}

static bool gets_through(tw_ctx *tw, const Line *line) {
    return line->steps <= 1 || reach_of(tw, line, false) >= line->steps ||
           reach_of(tw, line, true) >= line->steps;
}

static bool is_clear(tw_ctx *tw, tw_cell from, tw_cell to) {
    const Line between = line_between(tw, from, to);
    return between.steps >= 0 && gets_through(tw, &between);
}

static sight_line line(tw_ctx *tw, tw_cell from, tw_cell to) {
    const Line between = line_between(tw, from, to);
    if (between.steps <= 0)
        return (sight_line){0};
    const int32_t reaches[] = {reach_of(tw, &between, false), reach_of(tw, &between, true)};
    bool lean = reaches[true] > reaches[false];
    tw_cell *cells = tw_scratch(tw, (size_t)between.steps * sizeof *cells);
    for (int32_t step = 1; step <= between.steps; step++)
        cells[step - 1] = tw_line_cell(tw, from, to, step, lean);
    return (sight_line){cells, (uint32_t)between.steps, (uint32_t)reaches[lean]};
}

static sight_field field(tw_ctx *tw, tw_cell centre, int32_t radius) {
    return cast_shadows(tw, opacity, centre, radius);
}

static int32_t radius_of(tw_ctx *tw, tw_object viewer) {
    const Sight *own = tw_get(tw, viewer, TW_ID(part, "sight"));
    return own ? own->radius : 1;
}

static bool is_seen_from(tw_ctx *tw, tw_cell from, int32_t radius, tw_cell cell) {
    const Line between = line_between(tw, from, cell);
    if (between.steps < 0 || between.steps > radius)
        return false;
    const tw_lattice *lattice = tw_grid_lattice(tw);
    return is_in_circle(lattice, tw_offset(lattice->shape, from, cell), radius) &&
           gets_through(tw, &between);
}

static bool sees_cell(tw_ctx *tw, tw_object viewer, tw_cell cell) {
    const int32_t radius = radius_of(tw, viewer);
    if (!tw_read(tw, viewer, TW_SIZE))
        return is_seen_from(tw, tw_where(tw, viewer), radius, cell);
    const tw_cells eyes = tw_cells_of(tw, viewer);
    for (size_t i = 0; i < eyes.count; i++)
        if (is_seen_from(tw, eyes.items[i], radius, cell))
            return true;
    return false;
}

static bool sees(tw_ctx *tw, tw_object viewer, tw_object object) {
    if (tw_has(tw, object, TW_ID(part, "invisible")))
        return false;
    if (!tw_read(tw, object, TW_SIZE))
        return sees_cell(tw, viewer, tw_where(tw, object));
    const tw_cells cells = tw_cells_of(tw, object);
    for (size_t i = 0; i < cells.count; i++)
        if (sees_cell(tw, viewer, cells.items[i]))
            return true;
    return false;
}

static void reveal_field(tw_ctx *tw, sight_field seen) {
    const uint8_t *fog = seen.fog;
    for (int32_t y = 0; y < seen.extent.height; y++)
        for (int32_t x = 0; x < seen.extent.width; x++, fog++)
            if (*fog)
                tw_reveal_cell(
                    tw, (tw_cell){seen.corner.x + x, seen.corner.y + y, seen.corner.level}, *fog);
}

static tw_status look(tw_ctx *tw, const tw_gaze *gaze) {
    for (uint32_t i = 0; i < gaze->own_count; i++) {
        const tw_cells eyes = tw_cells_of(tw, gaze->own[i]);
        for (size_t k = 0; k < eyes.count; k++)
            reveal_field(tw, field(tw, eyes.items[k], radius_of(tw, gaze->own[i])));
    }
    const tw_objects known = tw_find(tw, TW_ID(filter, "revealed"), 0);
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
    bool hidden =
        tw_has(tw, object, TW_ID(part, "invisible")) ||
        (tw_read(tw, object, TW_INSIDE) && !tw_has(tw, object, TW_ID(part, "conspicuous")));
    return hidden && !is_with_seat(tw, object, gaze->seat) ? TW_REFUSED : TW_OK;
}

void tw_setup(tw_ctx *tw) {
    static const sight_table table = {is_opaque, is_clear, line, field, sees_cell, sees};
    TW_PART(tw, "sight", Sight, TW_FIELD_AS(Sight, radius, "int 0..65536 = 8"));
    opacity = (Opacity){TW_LABEL(tw, "opaque"), tw_make_filter(tw, "opaque")};
    TW_LABEL(tw, "invisible");
    TW_LABEL(tw, "conspicuous");
    TW_LABEL(tw, "landmark");
    TW_LABEL(tw, "revealed");
    TW_VISIBILITY(tw, .name = "sight", .look = look, .shows = shows, .follows = "opaque, revealed",
                  .landmarks = "landmark", .hides = "invisible");
    declare_secrets(tw);
    tw_offer(tw, SIGHT_TABLE, &table, 0);
}
