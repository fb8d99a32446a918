#include "view/projection.h"

#include "world/world.h"

#include <math.h>

int tiling_figure_width(Tiling tiling) {
    return tiling_is_rectangular(tiling) ? tiling.width
           : tiling.shape                ? LESSER(tiling.width, tiling.height)
                                         : tiling.width / 2;
}

static int even(int length) { return GREATER(length + length % 2, 2); }

/* A hexagon with a corner at the top. With no side it is a diamond, and with all side a box. */
static Outline pointed(int width, int height, int side) {
    const int slope = (height - side) / 2;
    return (Outline){6,
                     {{width / 2, 0},
                      {width, slope},
                      {width, height - slope},
                      {width / 2, height},
                      {0, height - slope},
                      {0, slope}}};
}

static Projection pointed_hexes(Tiling tiling) {
    tiling.width = even(tiling.width);
    tiling.height += (tiling.height - tiling.side) % 2;
    return (Projection){tiling, .across = {tiling.width, 0},
                        .down = {0, (tiling.height + tiling.side) / 2},
                        .outline = pointed(tiling.width, tiling.height, tiling.side)};
}

static Tiling transposed(Tiling tiling) {
    const int width = tiling.width;
    tiling.width = tiling.height;
    tiling.height = width;
    return tiling;
}

static Projection flat_hexes(Tiling tiling) {
    const Projection rows = pointed_hexes(transposed(tiling));
    Projection columns = {transposed(rows.tiling), .across = {rows.down.y, 0},
                          .down = {0, rows.across.x}, .outline = rows.outline};
    for (int i = 0; i < rows.outline.count; i++)
        columns.outline.corners[i] = (Pixel){rows.outline.corners[i].y, rows.outline.corners[i].x};
    return columns;
}

static Projection diamonds(Tiling tiling) {
    const int right = even(tiling.width) / 2;
    const int below = even(tiling.height) / 2;
    tiling.width = 2 * right;
    tiling.height = 2 * below;
    return (Projection){tiling, .across = {right, below}, .down = {-right, below},
                        .outline = pointed(tiling.width, tiling.height, 0)};
}

static Projection rectangles(Tiling tiling) {
    const Pixel across = {tiling.width, 0};
    const Pixel down = {0, tiling.height};
    return (Projection){tiling, .across = across, .down = down,
                        .outline = facet_parallelogram((Pixel){0}, across, down).outline};
}

Projection projection_make(Tiling tiling) {
    tiling.width = GREATER(tiling.width, 1);
    tiling.height = GREATER(tiling.height, 1);
    tiling.side = LESSER(tiling.side, lies_in_rows(tiling.shape) ? tiling.height : tiling.width);
    Projection projection = lies_in_rows(tiling.shape)      ? pointed_hexes(tiling)
                            : lies_in_columns(tiling.shape) ? flat_hexes(tiling)
                            : tiling.isometric              ? diamonds(tiling)
                                                            : rectangles(tiling);
    if (tiling.turned) {
        projection.across = (Pixel){-projection.across.x, -projection.across.y};
        projection.down = (Pixel){-projection.down.x, -projection.down.y};
    }
    return projection;
}

/* NaN becomes the least. */
static double on_board(float cells) {
    return cells > -LONGEST_SIDE ? LESSER(cells, 2 * LONGEST_SIDE) : -LONGEST_SIDE;
}

Box projection_box(const Projection *projection, tw_point point) {
    const double x = on_board(point.x);
    const double y = on_board(point.y);
    return (Box){
        projection->origin.x + (int)lround(x * projection->across.x + y * projection->down.x),
        projection->origin.y + (int)lround(x * projection->across.y + y * projection->down.y),
        projection->tiling.width, projection->tiling.height};
}

Outline projection_cell_outline(const Projection *projection, tw_cell cell) {
    const Box box = projection_cell_box(projection, cell);
    return outline_moved(projection->outline, box.x, box.y);
}

Box projection_bounds(const Projection *projection, tw_extent extent) {
    const tw_shape shape = projection->tiling.shape;
    const float right = (float)GREATER(extent.width - 1, 0) + (lies_in_rows(shape) ? 0.5F : 0);
    const float bottom = (float)GREATER(extent.height - 1, 0) + (lies_in_columns(shape) ? 0.5F : 0);
    Box bounds = projection_box(projection, (tw_point){0, 0});
    for (int corner = 1; corner < 4; corner++) {
        const tw_point point = {corner & 1 ? right : 0, corner & 2 ? bottom : 0};
        bounds = box_union(bounds, projection_box(projection, point));
    }
    return bounds;
}

Pixel projection_tile_unit(const Projection *projection) {
    return projection->tiling.shape ? (Pixel){abs(projection->across.x), abs(projection->down.y)}
                                    : (Pixel){projection->tiling.width, projection->tiling.height};
}

tw_point projection_way(const Projection *projection, tw_point way) {
    return (tw_point){way.x * (float)projection->across.x + way.y * (float)projection->down.x,
                      way.x * (float)projection->across.y + way.y * (float)projection->down.y};
}

/* The whole point nearest to a pixel. The cell that holds the pixel is that, or next to it. */
static tw_cell nearest_point(const Projection *projection, int x, int y) {
    const Pixel across = projection->across;
    const Pixel down = projection->down;
    const double right = x + 0.5 - projection->origin.x - projection->tiling.width / 2.0;
    const double below = y + 0.5 - projection->origin.y - projection->tiling.height / 2.0;
    const double area = (double)across.x * down.y - (double)across.y * down.x;
    return (tw_cell){(int32_t)lround((right * down.y - below * down.x) / area),
                     (int32_t)lround((below * across.x - right * across.y) / area), 0};
}

tw_cell projection_pick(const Projection *projection, int x, int y) {
    const tw_cell near = nearest_point(projection, x, y);
    for (int i = 0; i < 9; i++) {
        const tw_cell cell = {near.x + i % 3 - 1, near.y + i / 3 - 1, 0};
        const Outline outline = projection_cell_outline(projection, cell);
        if (box_holds(outline_row(&outline, y), x, y))
            return cell;
    }
    return near; /* further off than any level reaches */
}

void projection_range(const Projection *projection, Box box, tw_cell *from, tw_cell *to) {
    const int margin = !tiling_is_rectangular(projection->tiling);
    *from = (tw_cell){INT32_MAX, INT32_MAX, 0};
    *to = (tw_cell){INT32_MIN, INT32_MIN, 0};
    for (int corner = 0; corner < 4; corner++) {
        const tw_cell near = nearest_point(projection, box.x + (corner & 1 ? box.w - 1 : 0),
                                           box.y + (corner & 2 ? box.h - 1 : 0));
        *from = (tw_cell){LESSER(from->x, near.x - margin), LESSER(from->y, near.y - margin), 0};
        *to = (tw_cell){GREATER(to->x, near.x + margin), GREATER(to->y, near.y + margin), 0};
    }
}
