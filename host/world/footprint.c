#include "world/footprint.h"

static bool is_side(char digit) { return digit >= '1' && digit <= '0' + LONGEST_FOOTPRINT_SIDE; }

static bool is_size(const char *text) {
    return is_side(text[0]) && text[1] == 'x' && is_side(text[2]) && !text[3];
}

bool size_is_valid(const Catalog *catalog, tw_name size) {
    return !size || is_size(catalog_text(catalog, size));
}

tw_name size_simplified(const Catalog *catalog, tw_name size) {
    return strcmp(catalog_text(catalog, size), "1x1") == 0 ? 0 : size;
}

tw_extent size_extent(const Catalog *catalog, tw_name size) {
    const char *text = catalog_text(catalog, size);
    return is_size(text) ? (tw_extent){text[0] - '0', text[2] - '0'} : (tw_extent){1, 1};
}

Footprint footprint_at(const World *world, tw_name size, tw_cell at) {
    const tw_extent extent = size_extent(world->catalog, size);
    const tw_shape shape = geometry_shape(world->geometry);
    const tw_axial corner = tw_to_axial(shape, at);
    Footprint footprint;
    footprint.count = 0;
    for (int32_t r = 0; at.level >= 0 && r < extent.height; r++)
        for (int32_t q = 0; q < extent.width; q++)
            footprint.items[footprint.count++] =
                tw_from_axial(shape, (tw_axial){corner.q + q, corner.r + r}, at.level);
    return footprint;
}

Footprint footprint_of(const World *world, tw_object object) {
    return footprint_at(world, world_size(world, object), world_where(world, object));
}

bool footprint_has(const Footprint *footprint, tw_cell cell) {
    EACH (own, *footprint)
        if (tw_same_cell(*own, cell))
            return true;
    return false;
}

size_t footprint_overhang(const World *world, tw_name size, tw_cell at) {
    const Footprint footprint = footprint_at(world, size, at);
    size_t outside = 0;
    EACH (cell, footprint)
        outside += !world_cell(world, *cell);
    return outside;
}

/* Where a diagonal step is as short as a straight one, the straight one is taken, so that a push
 * from beside a large object goes straight through it. */
tw_gap footprint_gap(const World *world, tw_name size, tw_cell at, tw_name other_size,
                     tw_cell other_at) {
    const Geometry geometry = world->geometry;
    const Footprint own = footprint_at(world, size, at);
    const Footprint other = footprint_at(world, other_size, other_at);
    tw_gap best = {at, other_at, TW_FAR};
    EACH (from, own) {
        EACH (to, other) {
            const int32_t distance = cell_distance(geometry, *from, *to);
            if (distance < best.distance ||
                (distance == best.distance && geometry == SQUARE_8 &&
                 cell_distance(SQUARE_4, *from, *to) < cell_distance(SQUARE_4, best.from, best.to)))
                best = (tw_gap){*from, *to, distance};
        }
    }
    return best;
}

tw_gap world_gap(const World *world, tw_object from, tw_object to) {
    const tw_cell here = world_where(world, from), there = world_where(world, to);
    const tw_name size = world_size(world, from), other_size = world_size(world, to);
    return size || other_size ? footprint_gap(world, size, here, other_size, there)
                              : (tw_gap){here, there, cell_distance(world->geometry, here, there)};
}

tw_cell world_beside(const World *world, tw_object object, tw_direction direction) {
    const Footprint own = footprint_of(world, object);
    tw_cell cell = cell_neighbour(world->geometry, world_where(world, object), direction);
    for (int step = 1; step < LONGEST_FOOTPRINT_SIDE && footprint_has(&own, cell); step++)
        cell = cell_neighbour(world->geometry, cell, direction);
    return cell;
}
