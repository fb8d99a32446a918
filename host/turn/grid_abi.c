/* The `grid` table: levels, terrain, geometry and who stands where. */
#include "turn/objects.h"
#include "turn/tables.h"
#include "world/directions.h"
#include "world/footprint.h"

static int32_t add_level_of(Engine *engine, tw_extent extent, Geometry geometry) {
    uint32_t number = (uint32_t)engine->world.levels.count;
    if (!world_can_add_level(&engine->world, extent)) {
        engine_fail(engine,
                    "a level cannot be %d by %d; the limits are %d a side, %d cells, %d levels "
                    "and %d cells in all levels",
                    extent.width, extent.height, LONGEST_SIDE, MOST_CELLS, MOST_LEVELS,
                    MOST_CELLS_IN_ALL);
        return -1;
    }
    World *world = &engine->world;
    const Geometry before = world->geometry;
    world_set_level(world, number, extent, geometry);
    /* A game with no map may make its first level in play. */
    if (world->geometry != before)
        EACH_SLOT (slot, &world->alive)
            object_renumber((Renumbering){engine_pool(engine), before, world->geometry}, world,
                            handle_at(world, slot));
    return (int32_t)number;
}

static int32_t add_level(tw_ctx *tw, tw_extent extent) {
    Engine *engine = engine_of(tw);
    return engine_may(engine, MAY_WRITE, "tw_add_level") ? add_level_of(engine, extent, NO_GEOMETRY)
                                                         : -1;
}

static int32_t add_shaped_level(tw_ctx *tw, tw_extent extent, tw_shape shape) {
    Engine *engine = engine_of(tw);
    const World *world = &engine->world;
    if (!engine_may(engine, MAY_WRITE, "tw_add_shaped_level"))
        return -1;
    if (shape < TW_SQUARES || shape > TW_EVEN_COLUMNS) {
        engine_fail(engine, "tw_add_shaped_level: %d is no shape", shape);
        return -1;
    }
    const Geometry own = shape == TW_SQUARES ? SQUARE_4 : (Geometry)(SQUARE_8 + shape);
    if (world->levels.count && shape != geometry_shape(world->geometry)) {
        engine_fail(engine,
                    "this level's stagger is %s, but the first one's is %s; make them alike",
                    stagger_name(own), stagger_name(world->geometry));
        return -1;
    }
    /* Among squares, the game says whether a cell has 4 neighbours or 8. */
    const bool squares = shape == TW_SQUARES && !geometry_is_hex(world->catalog->geometry);
    return add_level_of(engine, extent, squares ? NO_GEOMETRY : own);
}

static tw_extent level_extent(tw_ctx *tw, int32_t level) {
    Engine *engine = engine_of(tw);
    if (!engine_reads(engine))
        return (tw_extent){(int32_t)engine_deny_read(engine, 0, "tw_level_extent"), 0};
    return (size_t)level < engine->world.levels.count ? engine->world.levels.items[level].extent
                                                      : (tw_extent){0};
}

static tw_name terrain(tw_ctx *tw, tw_cell cell) {
    Engine *engine = engine_of(tw);
    if (!engine_reads(engine))
        return (tw_name)engine_deny_read(engine, 0, "tw_terrain");
    const GridCell *found = world_cell(&engine->world, cell);
    return found ? found->terrain : 0;
}

/* In fours, which the compiler makes one shuffle. */
static inline void copy_terrains(tw_name *to, const GridCell *from, int64_t count) {
    int64_t x = 0;
    for (; x + 4 <= count; x += 4) {
        GridCell four[4];
        memcpy(four, from + x, sizeof four);
        for (int i = 0; i < 4; i++)
            to[x + i] = four[i].terrain;
    }
    for (; x < count; x++)
        to[x] = from[x].terrain;
}

static void read_terrain(tw_ctx *tw, tw_cell corner, tw_extent extent, tw_name *terrains) {
    Engine *engine = engine_of(tw);
    if (extent.width <= 0 || extent.height <= 0)
        return;
    if (!terrains) {
        engine_fail(engine, "tw_read_terrain: there is no array to fill");
        return;
    }
    const size_t bytes = (size_t)extent.width * (size_t)extent.height * sizeof *terrains;
    if (!engine_may(engine, MAY_READ, "tw_read_terrain") ||
        (size_t)corner.level >= engine->world.levels.count) {
        memset(terrains, 0, bytes);
        return;
    }
    const Level *level = &engine->world.levels.items[corner.level];
    const int64_t left = GREATER(corner.x, 0);
    const int64_t top = GREATER(corner.y, 0);
    const int64_t right = LESSER((int64_t)corner.x + extent.width, level->extent.width);
    const int64_t bottom = LESSER((int64_t)corner.y + extent.height, level->extent.height);
    if (right - left < extent.width || bottom - top < extent.height)
        memset(terrains, 0, bytes);
    for (int64_t y = top; y < bottom && left < right; y++)
        copy_terrains(terrains + (y - corner.y) * extent.width + (left - corner.x),
                      level->cells + y * level->extent.width + left, right - left);
}

static void set_terrain(tw_ctx *tw, tw_cell cell, tw_name id) {
    Engine *engine = engine_of(tw);
    if (!engine_may(engine, MAY_WRITE, "tw_set_terrain") ||
        (id && !engine_find(engine, TW_SPACE_TERRAIN, id, "tw_set_terrain")))
        return;
    if (world_cell(&engine->world, cell))
        world_set_terrain(&engine->world, cell, id);
    else
        engine_fail(engine, "tw_set_terrain: %d,%d,%d is off the grid", cell.x, cell.y, cell.level);
}

static inline const void *part_of(Engine *engine, tw_name terrain, tw_part part,
                                  const char *function) {
    if (!engine_reach(engine, MAY_READ, TW_SPACE_PART, part.id, function))
        return NULL;
    const Kind *found = catalog_get(engine->world.catalog, TW_SPACE_TERRAIN, terrain);
    const KindPart *given = found ? kind_parts_find(&found->parts, part.id) : NULL;
    return given ? world_content_row(&engine->world, &given->part->schema, given->row) : NULL;
}

static const void *terrain_part_at(tw_ctx *tw, tw_cell cell, tw_part part) {
    const GridCell *found = world_cell(&engine_of(tw)->world, cell);
    return part_of(engine_of(tw), found ? found->terrain : 0, part, "tw_terrain_part_at");
}

static const void *terrain_part(tw_ctx *tw, tw_name id, tw_part part) {
    return part_of(engine_of(tw), id, part, "tw_terrain_part");
}

static tw_value terrain_field(tw_ctx *tw, tw_name id, tw_field field, uint32_t index) {
    Engine *engine = engine_of(tw);
    const FieldPath *path =
        engine_reach(engine, MAY_READ, TW_SPACE_FIELD, field.id, "tw_terrain_field");
    if (path && index >= path->field->length)
        engine_fail(engine, "tw_terrain_field: %s has no element %u", path->decl.name, index);
    const void *row = path && index < path->field->length
                          ? terrain_part(tw, id, (tw_part){path->part->decl.id})
                          : NULL;
    return row ? field_load(path->field, row, index) : 0;
}

static inline Geometry geometry(tw_ctx *tw, const char *function) {
    Engine *engine = engine_of(tw);
    return engine_may(engine, MAY_READ, function) ? engine->world.geometry : SQUARE_4;
}

static int32_t directions(tw_ctx *tw) { return geometry_neighbours(geometry(tw, "tw_directions")); }

static tw_shape shape(tw_ctx *tw) { return geometry_shape(geometry(tw, "tw_grid_shape")); }

static tw_direction direction(tw_ctx *tw, const char *name) {
    const Engine *engine = engine_of(tw);
    return compass_direction(engine->frame->rights & MAY_READ ? engine->world.geometry : SQUARE_8,
                             name ? compass_named(name) : NO_COMPASS);
}

static const tw_lattice *lattice(tw_ctx *tw) {
    return geometry_lattice(geometry(tw, "tw_grid_lattice"));
}

static tw_direction direction_of_point(tw_ctx *tw, tw_compass point) {
    const Geometry own = geometry(tw, "tw_compass_direction");
    return !geometry_is_hex(own) && (uint32_t)point <= COMPASS_UP_LEFT
               ? point
               : compass_direction(own, (Compass)point);
}

static tw_direction turned(tw_ctx *tw, tw_direction way, int32_t turns) {
    return direction_turned(geometry(tw, "tw_turned"), way, turns);
}

NOT_INLINE static tw_cell no_neighbour(Engine *engine, tw_direction way, const char *function) {
    if (engine_may(engine, MAY_READ, function))
        engine_fail(engine, "%s: %d is no direction", function, way);
    return TW_NOWHERE;
}

static tw_cell neighbour(tw_ctx *tw, tw_cell cell, tw_direction way) {
    if (UNLIKELY(!(engine_of(tw)->frame->rights & MAY_READ) || (uint32_t)way > COMPASS_UP_LEFT))
        return no_neighbour(engine_of(tw), way, "tw_neighbour");
    return tw_joined_(cell_neighbour(engine_of(tw)->world.geometry, cell, way));
}

NOT_INLINE static int32_t cells_of_any_step(tw_ctx *tw, tw_cell from, tw_direction way,
                                            tw_cell *cells) {
    Engine *engine = engine_of(tw);
    if (!cells) {
        engine_fail(engine, "tw_step_cells: there is no array to fill");
        return 0;
    }
    if (!(engine->frame->rights & MAY_READ) || (uint32_t)way > COMPASS_UP_LEFT) {
        cells[0] = no_neighbour(engine, way, "tw_step_cells");
        return 1;
    }
    cells[0] = tw_joined_(cell_neighbour(engine->world.geometry, from, way));
    if (way <= COMPASS_LEFT || geometry_is_hex(engine->world.geometry))
        return 1;
    cells[1] = tw_joined_((tw_cell){from.x, cells[0].y, from.level});
    cells[2] = tw_joined_((tw_cell){cells[0].x, from.y, from.level});
    return 3;
}

/* Every walker's check comes here, and most steps cross a square's side. */
static int32_t step_cells(tw_ctx *tw, tw_cell from, tw_direction way, tw_cell *cells) {
    const Engine *engine = engine_of(tw);
    if (UNLIKELY(!cells || !(engine->frame->rights & MAY_READ) || (uint32_t)way > COMPASS_LEFT ||
                 geometry_is_hex(engine->world.geometry)))
        return cells_of_any_step(tw, from, way, cells);
    cells[0] = tw_joined_(cell_neighbour(SQUARE_4, from, way));
    return 1;
}

static tw_direction toward(tw_ctx *tw, tw_cell from, tw_cell to) {
    return cell_toward(geometry(tw, "tw_toward"), from, to);
}

static int32_t distance(tw_ctx *tw, tw_cell a, tw_cell b) {
    return cell_distance(geometry(tw, "tw_distance"), a, b);
}

static tw_cells cells_within(tw_ctx *tw, tw_cell centre, int32_t radius) {
    Engine *engine = engine_of(tw);
    const World *world = &engine->world;
    if (!engine_may(engine, MAY_READ, "tw_cells_within") ||
        (size_t)centre.level >= world->levels.count)
        return (tw_cells){0};
    const tw_extent extent = world->levels.items[centre.level].extent;
    const int64_t top = GREATER((int64_t)centre.y - radius, 0);
    const int64_t bottom = LESSER((int64_t)centre.y + radius + 1, extent.height);
    if (top >= bottom)
        return (tw_cells){0};
    const int64_t most = (bottom - top) * LESSER(2 * (int64_t)radius + 1, extent.width);
    tw_cell *cells = arena_alloc(&engine->scratch, (size_t)most * sizeof *cells);
    size_t count = 0;
    for (int64_t y = top; y < bottom; y++) {
        const RowSpan span = row_span(world->geometry, centre, radius, y);
        for (int64_t x = GREATER(span.first, 0); x <= LESSER(span.last, extent.width - 1); x++)
            cells[count++] = (tw_cell){(int32_t)x, (int32_t)y, centre.level};
    }
    return (tw_cells){cells, count};
}

static int32_t steps_of_line(tw_ctx *tw, tw_cell from, tw_cell to) {
    return line_steps(geometry(tw, "tw_line_steps"), from, to);
}

static tw_cell cell_of_line(tw_ctx *tw, tw_cell from, tw_cell to, int32_t step, bool lean) {
    return tw_joined_(line_cell(geometry(tw, "tw_line_cell"), from, to, step, lean));
}

static tw_cell where(tw_ctx *tw, tw_object object) {
    Engine *engine = engine_of(tw);
    return tw_joined_(engine_may(engine, MAY_READ, "tw_where") ? world_where(&engine->world, object)
                                                               : TW_NOWHERE);
}

static tw_object first_at(tw_ctx *tw, tw_cell cell, tw_filter id, tw_object origin) {
    Engine *engine = engine_of(tw);
    if (!engine_reads(engine))
        return engine_deny_read(engine, 0, "tw_first_at");
    const Filter *filter = engine_get_filter(engine, id);
    return LIKELY(filter) || !id.id ? filter_first_at(&engine->world, filter, origin, cell)
                                    : engine_deny_read(engine, id.id, "tw_first_at");
}

static tw_objects find_near(tw_ctx *tw, tw_cell centre, int32_t radius, tw_filter id,
                            tw_object origin) {
    Engine *engine = engine_of(tw);
    const Filter *filter;
    if (engine_filter(engine, id, "tw_find_near", &filter))
        filter_find_near(&engine->world, filter, origin, centre, radius, &engine->found);
    return engine_take_found(engine);
}

RARE static uint64_t deny_block(Engine *engine, tw_name filter, const tw_cell *corner) {
    if (!corner)
        engine_fail(engine, "tw_match_block needs a corner");
    return (uint64_t)engine_deny_read(engine, filter, "tw_match_block");
}

static uint64_t match_block(tw_ctx *tw, const tw_cell *corner, tw_filter id, tw_object origin) {
    Engine *engine = engine_of(tw);
    const Filter *filter =
        engine_reads(engine) ? catalog_get(engine->world.catalog, SPACE_FILTER, id.id) : NULL;
    if (UNLIKELY(!corner || (!filter && (id.id || !engine_reads(engine)))))
        return deny_block(engine, id.id, corner);
    return filter_block(&engine->world, filter, origin, corner);
}

static tw_cells footprint(tw_ctx *tw, tw_name size, tw_cell at) {
    Engine *engine = engine_of(tw);
    if (!engine_may(engine, MAY_READ, "tw_footprint"))
        return (tw_cells){0};
    if (!size_is_valid(engine->world.catalog, size)) {
        engine_fail(engine, "tw_footprint: '%s' is no size; " SIZE_HINT,
                    catalog_text(engine->world.catalog, size));
        return (tw_cells){0};
    }
    const Footprint found = footprint_at(&engine->world, size, at);
    return (tw_cells){arena_copy(&engine->scratch, found.items, found.count * sizeof(tw_cell)),
                      found.count};
}

static tw_name kind_size(tw_ctx *tw, tw_name id) {
    Engine *engine = engine_of(tw);
    const Kind *kind = engine_may(engine, MAY_READ, "tw_kind_size")
                           ? catalog_get(engine->world.catalog, TW_SPACE_KIND, id)
                           : NULL;
    return kind ? (tw_name)kind->attributes[ATTR_SIZE] : 0;
}

static tw_cell nearest_cell(tw_ctx *tw, tw_object object, tw_cell to) {
    Engine *engine = engine_of(tw);
    return tw_joined_(engine_may(engine, MAY_READ, "tw_nearest_cell")
                          ? world_nearest(&engine->world, object, to)
                          : TW_NOWHERE);
}

static tw_gap gap_between(tw_ctx *tw, tw_object from, tw_object to) {
    Engine *engine = engine_of(tw);
    return engine_may(engine, MAY_READ, "tw_gap_between")
               ? world_gap(&engine->world, from, to)
               : (tw_gap){TW_NOWHERE, TW_NOWHERE, TW_FAR};
}

static tw_objects find_around(tw_ctx *tw, tw_object centre, int32_t radius, tw_filter id,
                              tw_object origin) {
    Engine *engine = engine_of(tw);
    const Filter *filter;
    if (engine_filter(engine, id, "tw_find_around", &filter))
        filter_find_around(&engine->world, filter, origin, centre, radius, &engine->found);
    return engine_take_found(engine);
}

const tw_grid_1 grid_table = {
    add_level,    level_extent,  terrain,      set_terrain,      terrain_part_at,
    directions,   direction,     neighbour,    toward,           distance,
    where,        first_at,      find_near,    read_terrain,     terrain_part,
    match_block,  terrain_field, shape,        add_shaped_level, turned,
    cells_within, steps_of_line, cell_of_line, footprint,        kind_size,
    nearest_cell, gap_between,   find_around,  lattice,          direction_of_point,
    step_cells};
