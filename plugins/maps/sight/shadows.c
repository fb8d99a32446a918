/* Symmetric shadowcasting, after Albert Ford's description, in integers. Each quarter of the circle
 * is scanned row by row away from the centre, and only where light still falls. */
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
    tw_cell corner;
    int32_t width, centre; /* `centre` is an index of the next two */
    const tw_name *terrains;
    uint8_t *fog;
    const int32_t *spans; /* by depth: the furthest column within the circle */
    Beam *waiting;
    tw_name known[TERRAINS_KEPT]; /* terrains that have been asked about, and the answers */
    bool opaque[TERRAINS_KEPT];
} Cast;

/* How a quarter lies in the rectangle, and how far it goes. */
typedef struct Quarter {
    int32_t row_step, column_step;
    int32_t rows, first, last;
} Quarter;

static inline int32_t lesser(int32_t a, int32_t b) { return a < b ? a : b; }
static inline int32_t greater(int32_t a, int32_t b) { return a > b ? a : b; }

static inline bool is_opaque(Cast *cast, int32_t index) {
    tw_name terrain = cast->terrains[index];
    size_t place = terrain % TERRAINS_KEPT;
    if (__builtin_expect(cast->known[place] != terrain, 0)) {
        const tw_cell cell = {cast->corner.x + index % cast->width,
                              cast->corner.y + index / cast->width, cast->corner.level};
        cast->known[place] = terrain;
        cast->opaque[place] = terrain == BLOCKED || tw_terrain_part_at(cast->tw, cell, cast->label);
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
static size_t follow(Cast *cast, const Quarter *quarter, Beam beam, size_t waiting) {
    Edge start = edge_at(beam.start, beam.depth);
    Edge end = edge_at(beam.end, beam.depth);
    for (int32_t depth = beam.depth; depth <= quarter->rows; depth++) {
        /* The light covers the middles of the columns from `low` to `high`. */
        int32_t low = start.column + (start.rest > start.slope.depth);
        int32_t high = end.column - (end.rest < end.slope.depth);
        int32_t first = greater(start.column, greater(quarter->first, -cast->spans[depth]));
        int32_t last = lesser(end.column - !end.rest, lesser(quarter->last, cast->spans[depth]));
        int32_t index = cast->centre + depth * quarter->row_step + first * quarter->column_step;
        bool open = false;
        for (int32_t column = first; column <= last; column++, index += quarter->column_step) {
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

static void cast_quarter(Cast *cast, const Quarter *quarter) {
    cast->waiting[0] = (Beam){{-1, 1}, {1, 1}, 1};
    for (size_t waiting = 1; waiting;)
        waiting = follow(cast, quarter, cast->waiting[waiting - 1], waiting - 1);
}

static void block_objects(tw_ctx *tw, Opacity opacity, const sight_field *field, tw_cell centre,
                          int32_t radius, tw_name *terrains) {
    /* Twice the radius reaches the corners on a grid with four neighbours too. */
    int32_t steps = tw_directions(tw) == 8 ? radius : 2 * radius;
    const tw_objects things = tw_find_near(tw, centre, steps, opacity.things, 0);
    for (size_t i = 0; i < things.count; i++) {
        tw_cell at = tw_to_cell(tw_read(tw, things.items[i], TW_AT));
        const tw_cell within = {at.x - field->corner.x, at.y - field->corner.y, 0};
        if (at.level == centre.level && is_on_grid(within, field->extent))
            terrains[within.y * field->extent.width + within.x] = BLOCKED;
    }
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
    const int32_t rows = greater(greater(left, right), greater(up, down));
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
    int32_t *spans = tw_scratch(tw, (size_t)(rows + 1) * sizeof *spans);
    for (int32_t depth = 1, span = lesser(radius, rows); depth <= rows; spans[depth++] = span)
        while (!is_in_circle(depth, span, radius))
            span--;
    /* Waiting beams do not overlap, and a wall's shadow, at least 1/rows wide, follows each. */
    Beam *waiting = tw_scratch(tw, (size_t)(2 * rows + 2) * sizeof *waiting);

    Cast cast = {tw,    opacity.label, field.corner, width, up * width + left, terrains, fog,
                 spans, waiting,       {0},          {0}};
    const Quarter quarters[] = {{-width, 1, up, -left, right},
                                {width, 1, down, -left, right},
                                {-1, width, left, -up, down},
                                {1, width, right, -up, down}};
    fog[cast.centre] = TW_IN_SIGHT;
    for (size_t i = 0; i < 4; i++)
        cast_quarter(&cast, &quarters[i]);
    return field;
}
