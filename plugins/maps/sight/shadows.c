/* Symmetric shadowcasting, after Albert Ford's description, in integers. Each sector, a quarter of
 * the circle on squares and a sixth on hexes, is scanned row by row away from the centre, and only
 * where light still falls. */
#include "shadows.h"

enum { WIDEST = 1 << 16, CELLS_ON_STACK = 65 * 65, TERRAINS_KEPT = 16 };

#define BLOCKED UINT32_MAX /* in place of the terrain under an opaque object */

typedef struct Slope {
    int32_t across, depth;
} Slope;

/* The light between two slopes, as it reaches a row. */
typedef struct Beam {
    Slope start, end;
    int32_t depth;
} Beam;

typedef struct Cast {
    tw_ctx *tw;
    tw_part label;
    int32_t centre; /* an index of the next two */
    const tw_name *terrains;
    uint8_t *fog;
    const int32_t *spans; /* by depth: the furthest column within the circle */
    Beam *waiting;
    tw_name known[TERRAINS_KEPT]; /* terrains that have been asked about, and the answers */
    bool opaque[TERRAINS_KEPT];
} Cast;

/* How a sector lies in the rectangle, and how far it goes. */
typedef struct Sector {
    int32_t row_step, column_step;
    int32_t rows, first, last;
} Sector;

static inline int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t greater(int32_t a, int32_t b) { return a > b ? a : b; }

static inline bool is_opaque(Cast *cast, int32_t index) {
    tw_name terrain = cast->terrains[index];
    size_t place = terrain % TERRAINS_KEPT;
    if (__builtin_expect(cast->known[place] != terrain, 0)) {
        cast->known[place] = terrain;
        cast->opaque[place] = terrain == BLOCKED || tw_terrain_part(cast->tw, terrain, cast->label);
    }
    return cast->opaque[place];
}

/* Where a slope crosses a row, as a column and what is left over, kept up without dividing. */
typedef struct Edge {
    int32_t column, rest;
    Slope slope;
} Edge;

static inline Edge edge_at(Slope slope, int32_t depth) {
    int64_t twice = 2 * (int64_t)slope.across * depth + slope.depth;
    int64_t whole = 2 * (int64_t)slope.depth;
    int64_t column = (twice + whole * depth) / whole - depth;
    return (Edge){(int32_t)column, (int32_t)(twice - column * whole), slope};
}

/* The edge at the near side of a column, where `rest` is 0. */
static inline Edge edge_before(int32_t column, int32_t depth) {
    return (Edge){column, 0, {2 * column - 1, 2 * depth}};
}

static inline void edge_advance(Edge *edge) {
    int32_t whole = 2 * edge->slope.depth;
    edge->rest += 2 * edge->slope.across;
    int32_t carry = (edge->rest >= whole) - (edge->rest < 0);
    edge->column += carry;
    edge->rest -= carry * whole;
}

/* Follows a beam outwards. Where a wall splits it, the pieces but the last are left waiting. */
static size_t follow(Cast *cast, const Sector *sector, Beam beam, size_t waiting) {
    Edge start = edge_at(beam.start, beam.depth);
    Edge end = edge_at(beam.end, beam.depth);
    for (int32_t depth = beam.depth; depth <= sector->rows; depth++) {
        /* The light covers the middles of the columns from `low` to `high`. */
        int32_t low = start.column + (start.rest > start.slope.depth);
        int32_t high = end.column - (end.rest < end.slope.depth);
        int32_t first = greater(start.column, greater(sector->first, -cast->spans[depth]));
        int32_t last = lesser(end.column - !end.rest, lesser(sector->last, cast->spans[depth]));
        int32_t index = cast->centre + depth * sector->row_step + first * sector->column_step;
        bool open = false;
        for (int32_t column = first; column <= last; column++, index += sector->column_step) {
            bool wall = is_opaque(cast, index);
            if (wall || (column >= low && column <= high))
                cast->fog[index] = TW_IN_SIGHT;
            else if (!cast->fog[index])
                cast->fog[index] = TW_REMEMBERED;
            if (wall && open)
                cast->waiting[waiting++] =
                    (Beam){start.slope, edge_before(column, depth).slope, depth + 1};
            else if (!wall && !open && column > first)
                start = edge_before(column, depth);
            open = !wall;
        }
        if (!open)
            break;
        edge_advance(&start);
        edge_advance(&end);
    }
    return waiting;
}

/* From a slope to that of 1 column a row. */
static void cast_sector(Cast *cast, const Sector *sector, Slope start) {
    cast->waiting[0] = (Beam){start, {1, 1}, 1};
    for (size_t waiting = 1; waiting;)
        waiting = follow(cast, sector, cast->waiting[waiting - 1], waiting - 1);
}

static void block_objects(tw_ctx *tw, Opacity opacity, const sight_field *field, tw_cell centre,
                          int32_t radius, tw_name *terrains) {
    /* Twice the radius reaches the corners on a grid with four neighbours too. */
    int32_t steps = tw_directions(tw) == 4 ? 2 * radius : radius;
    const tw_objects things = tw_find_near(tw, centre, steps, opacity.things, 0);
    for (size_t i = 0; i < things.count; i++) {
        const tw_cell corner = tw_to_cell(tw_read(tw, things.items[i], TW_AT));
        const tw_name size = tw_read_name(tw, things.items[i], TW_SIZE);
        const tw_cells cells = size ? tw_footprint(tw, size, corner) : (tw_cells){&corner, 1};
        for (const tw_cell *at = cells.items; at < cells.items + cells.count; at++) {
            const tw_cell within = {at->x - field->corner.x, at->y - field->corner.y, 0};
            if (is_on_grid(within, field->extent))
                terrains[within.y * field->extent.width + within.x] = BLOCKED;
        }
    }
}

/* Waiting beams do not overlap, and a wall's shadow, at least 1/rows wide, follows each. */
static Beam *room_for_beams(tw_ctx *tw, int32_t rows) {
    return tw_scratch(tw, (size_t)(2 * rows + 2) * sizeof(Beam));
}

static void cast_on_squares(Cast *cast, const sight_field *field, tw_cell centre, int32_t radius) {
    const int32_t width = field->extent.width;
    const int32_t left = centre.x - field->corner.x, right = width - 1 - left;
    const int32_t up = centre.y - field->corner.y, down = field->extent.height - 1 - up;
    const int32_t rows = greater(greater(left, right), greater(up, down));
    int32_t *spans = tw_scratch(cast->tw, (size_t)(rows + 1) * sizeof *spans);
    for (int32_t depth = 1, span = lesser(radius, rows); depth <= rows; spans[depth++] = span)
        while (!is_in_circle(depth, span, radius))
            span--;
    cast->spans = spans;
    cast->waiting = room_for_beams(cast->tw, rows);
    cast->centre = up * width + left;
    cast->fog[cast->centre] = TW_IN_SIGHT;
    const Sector quarters[] = {{-width, 1, up, -left, right},
                               {width, 1, down, -left, right},
                               {-1, width, left, -up, down},
                               {1, width, right, -up, down}};
    for (size_t i = 0; i < 4; i++)
        cast_sector(cast, &quarters[i], (Slope){-1, 1});
}

/* A field's hexes in an array, by their axial coordinates, so that a step one way is the same
 * stride from each. There is room for one more all round. */
typedef struct Sheared {
    tw_shape shape;
    tw_axial corner;
    int32_t q_stride, r_stride;
    size_t count;
} Sheared;

static Sheared sheared_around(tw_shape shape, const sight_field *field) {
    const int32_t width = field->extent.width + 2, height = field->extent.height + 2;
    const bool in_rows = shape < TW_ODD_COLUMNS;
    return (Sheared){shape, tw_to_axial(shape, field->corner), in_rows ? 1 : height,
                     in_rows ? width : 1, (size_t)width * (size_t)height};
}

static int32_t sheared_index(const Sheared *sheared, int32_t x, int32_t y) {
    const tw_axial at = tw_to_axial(sheared->shape, (tw_cell){x, y, 0});
    return (int32_t)((at.q - sheared->corner.q + 1) * sheared->q_stride +
                     (at.r - sheared->corner.r + 1) * sheared->r_stride);
}

/* In axial coordinates a sixth of the circle is rows and columns, as a quarter is on squares. What
 * is not in the field is opaque there, which keeps the light within the array. */
static void cast_on_hexes(const Cast *given, const sight_field *field, tw_cell centre,
                          int32_t radius) {
    tw_ctx *tw = given->tw;
    const Sheared sheared = sheared_around(tw_grid_shape(tw), field);
    const size_t cells = sheared.count;
    const int32_t rows = lesser(radius, field->extent.width + field->extent.height);
    const tw_cell corner = field->corner;
    tw_name *terrains =
        memset(tw_scratch(tw, cells * sizeof *terrains), 0xff, cells * sizeof *terrains);
    for (int32_t y = 0, i = 0; y < field->extent.height; y++)
        for (int32_t x = 0; x < field->extent.width; x++)
            terrains[sheared_index(&sheared, corner.x + x, corner.y + y)] = given->terrains[i++];
    int32_t *spans = tw_scratch(tw, (size_t)(rows + 1) * sizeof *spans);
    for (int32_t depth = 1; depth <= rows; depth++)
        spans[depth] = depth;
    Cast cast = {tw,
                 given->label,
                 sheared_index(&sheared, centre.x, centre.y),
                 terrains,
                 tw_scratch(tw, cells),
                 spans,
                 .waiting = room_for_beams(tw, rows)};
    const int32_t q = sheared.q_stride, r = sheared.r_stride;
    const int32_t around[] = {q, r, r - q, -q, -r, q - r};
    cast.fog[cast.centre] = TW_IN_SIGHT;
    for (size_t i = 0; i < 6; i++)
        cast_sector(&cast, &(Sector){around[i], around[(i + 2) % 6], rows, 0, rows}, (Slope){0, 1});
    for (int32_t y = 0, i = 0; y < field->extent.height; y++)
        for (int32_t x = 0; x < field->extent.width; x++)
            given->fog[i++] = cast.fog[sheared_index(&sheared, corner.x + x, corner.y + y)];
}

sight_field cast_shadows(tw_ctx *tw, Opacity opacity, tw_cell centre, int32_t radius) {
    const tw_extent level = tw_level_extent(tw, centre.level);
    if (radius < 0 || !is_on_grid(centre, level))
        return (sight_field){.corner = centre};
    radius = lesser(radius, WIDEST);
    const int32_t left = lesser(radius, centre.x);
    const int32_t up = lesser(radius, centre.y);
    const int32_t right = lesser(radius, level.width - 1 - centre.x);
    const int32_t down = lesser(radius, level.height - 1 - centre.y);
    const int32_t width = left + 1 + right;
    const size_t cells = (size_t)width * (size_t)(up + 1 + down);
    uint8_t *fog = tw_scratch(tw, cells);
    const sight_field field = {.corner = {centre.x - left, centre.y - up, centre.level},
                               .extent = {width, up + 1 + down},
                               .fog = fog};

    tw_name on_stack[CELLS_ON_STACK];
    tw_name *terrains =
        cells <= CELLS_ON_STACK ? on_stack : tw_scratch(tw, cells * sizeof(tw_name));
    tw_read_terrain(tw, field.corner, field.extent, terrains);
    block_objects(tw, opacity, &field, centre, radius, terrains);
    Cast cast = {tw, opacity.label, .terrains = terrains, .fog = fog};
    if (tw_grid_shape(tw) == TW_SQUARES)
        cast_on_squares(&cast, &field, centre, radius);
    else
        cast_on_hexes(&cast, &field, centre, radius);
    return field;
}
