/* Symmetric shadowcasting, after Albert Ford's description, in integers. There is a sector for each
 * side of a cell. It is scanned row by row away from the centre, and only where light still falls.
 */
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
    const tw_objects things =
        tw_find_near(tw, centre, tw_circle_steps(tw, radius), opacity.things, 0);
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

/* How the cast's arrays lie. A step one way must be the same stride from every cell. */
typedef struct Layout {
    int32_t q_stride, r_stride;
    int32_t rows;      /* the most that a sector has */
    tw_axial back, on; /* how far the arrays go from the centre, each way along the axes */
} Layout;

static inline int32_t stride_of(const Layout *layout, const tw_step *step) {
    return step->q * layout->q_stride + step->r * layout->r_stride;
}

/* How many such steps lead from the centre; with a `sign` of -1, the other way. */
static inline int32_t room_for(const Layout *layout, const tw_step *step, int32_t sign) {
    const tw_axial *end = sign * (step->q ? step->q : step->r) > 0 ? &layout->on : &layout->back;
    return (int32_t)(step->q ? end->q : end->r);
}

/* A sector's rows follow a step across a side, and its columns the step two further round. It
 * reaches to the steps at the corners on either hand, or where there are none to the next side's.
 */
static void cast_sectors(Cast *cast, const tw_lattice *lattice, const Layout *layout,
                         int32_t radius) {
    const int32_t rows = layout->rows, count = lattice->touching;
    int32_t *spans = tw_scratch(cast->tw, (size_t)(rows + 1) * sizeof *spans);
    for (int32_t depth = 1, span = lesser(radius, rows); depth <= rows; spans[depth++] = span)
        while (!is_in_circle(lattice, (tw_axial){depth, -span}, radius))
            span--;
    cast->spans = spans;
    /* Waiting beams do not overlap, and a wall's shadow, at least 1/rows wide, follows each. */
    cast->waiting = tw_scratch(cast->tw, (size_t)(2 * rows + 2) * sizeof(Beam));
    cast->fog[cast->centre] = TW_IN_SIGHT;
    const tw_step *ring = tw_ring(lattice, (tw_cell){0});
    const int32_t corners = ring[1].at_corner;
    for (int32_t turn = 0; turn < count; turn += 1 + corners) {
        const tw_step *out = &ring[turn], *along = &ring[(turn + 2) % count];
        const Sector sector = {stride_of(layout, out), stride_of(layout, along),
                               room_for(layout, out, 1), -corners * room_for(layout, along, -1),
                               room_for(layout, along, 1)};
        cast_sector(cast, &sector, (Slope){-corners, 1});
    }
}

static void cast_in_place(Cast *cast, const tw_lattice *lattice, const sight_field *field,
                          tw_cell centre, int32_t radius) {
    const int32_t width = field->extent.width;
    const int32_t left = centre.x - field->corner.x, right = width - 1 - left;
    const int32_t up = centre.y - field->corner.y, down = field->extent.height - 1 - up;
    const Layout layout = {
        1, width, greater(greater(left, right), greater(up, down)), {left, up}, {right, down}};
    cast->centre = up * width + left;
    cast_sectors(cast, lattice, &layout, radius);
}

static int32_t sheared_index(const Layout *layout, tw_axial from_corner) {
    return (int32_t)((from_corner.q + 1) * layout->q_stride +
                     (from_corner.r + 1) * layout->r_stride);
}

/* Where rows or columns are shifted, the field is copied to arrays by axial coordinates. What is
 * not in the field is opaque there, with one more cell all round, which keeps the light in. */
static void cast_on_copy(const Cast *given, const tw_lattice *lattice, const sight_field *field,
                         tw_cell centre, int32_t radius) {
    tw_ctx *tw = given->tw;
    const tw_extent extent = field->extent;
    const tw_cell corner = field->corner;
    const bool by_rows = tw_to_axial(lattice->shape, (tw_cell){0, 2, 0}).q != 0;
    const int32_t rows = lesser(radius, extent.width + extent.height);
    const Layout layout = {by_rows ? 1 : extent.height + 2,
                           by_rows ? extent.width + 2 : 1,
                           rows,
                           {rows, rows},
                           {rows, rows}};
    const size_t cells = (size_t)(extent.width + 2) * (size_t)(extent.height + 2);
    tw_name *terrains =
        memset(tw_scratch(tw, cells * sizeof *terrains), 0xff, cells * sizeof *terrains);
    int32_t *places = tw_scratch(tw, cells * sizeof *places);
    int32_t count = 0;
    for (tw_cell at = corner; at.y < corner.y + extent.height; at.y++) {
        for (at.x = corner.x; at.x < corner.x + extent.width; at.x++, count++) {
            places[count] = sheared_index(&layout, tw_offset(lattice->shape, corner, at));
            terrains[places[count]] = given->terrains[count];
        }
    }
    Cast cast = {tw, given->label,
                 sheared_index(&layout, tw_offset(lattice->shape, corner, centre)), terrains,
                 .fog = tw_scratch(tw, cells)};
    cast_sectors(&cast, lattice, &layout, radius);
    for (int32_t i = 0; i < count; i++)
        given->fog[i] = cast.fog[places[i]];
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
    const tw_lattice *lattice = tw_grid_lattice(tw);
    if (lattice->slant)
        cast_on_copy(&cast, lattice, &field, centre, radius);
    else
        cast_in_place(&cast, lattice, &field, centre, radius);
    return field;
}
