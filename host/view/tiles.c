/* The tiles that panels draw over the terrain. */
#include "view/board.h"

#include <math.h>

/* A tile may give any number at all. */
static int pixels(float cells, int size) {
    return (int)lroundf(fminf(fmaxf(cells, -LONGEST_SIDE), 2 * LONGEST_SIDE) * (float)size);
}

static Box upright_box(const Camera *camera, const tw_tile *tile) {
    const Pixel unit = projection_tile_unit(&camera->projection);
    const int x = pixels(tile->x, unit.x);
    const int y = pixels(tile->y, unit.y);
    return (Box){camera->projection.origin.x + x, camera->projection.origin.y + y,
                 pixels(tile->x + tile->width, unit.x) - x,
                 pixels(tile->y + tile->height, unit.y) - y};
}

/* Where a corner of a tile that lies on the board comes to. `right` and `down` are 1 or -1. */
static Pixel tile_corner(const Camera *camera, const tw_tile *tile, float degrees, float right,
                         float down) {
    const float sine = sinf(degrees * (float)M_PI / 180);
    const float cosine = cosf(degrees * (float)M_PI / 180);
    const float x = right * tile->width / 2;
    const float y = down * tile->height / 2;
    const Box box = projection_box(
        &camera->projection, (tw_point){tile->x + (tile->width - 1) / 2 + x * cosine - y * sine,
                                        tile->y + (tile->height - 1) / 2 + x * sine + y * cosine});
    return (Pixel){box.x + box.w / 2, box.y + box.h / 2};
}

/* A tile that was made for squares, on a board that is seen otherwise. */
static Facet tile_facet(const Camera *camera, const tw_tile *tile, tw_cell cell, float degrees) {
    const Projection *projection = &camera->projection;
    if (projection->tiling.shape && tile->width == 1 && tile->height == 1)
        return cell_facet(projection, projection_cell_box(projection, cell));
    const Pixel origin = tile_corner(camera, tile, degrees, -1, -1);
    const Pixel right = tile_corner(camera, tile, degrees, 1, -1);
    const Pixel below = tile_corner(camera, tile, degrees, -1, 1);
    return facet_parallelogram(origin, (Pixel){right.x - origin.x, right.y - origin.y},
                               (Pixel){below.x - origin.x, below.y - origin.y});
}

static void draw_tile(Canvas *canvas, const Camera *camera, const tw_tile *tile) {
    const Tiling tiling = camera->projection.tiling;
    const tw_cell cell = {pixels(tile->x, 1), pixels(tile->y, 1), camera->from.level};
    if (tile->flags & TW_OWN_TERRAIN) {
        if (camera_sees(camera, cell))
            terrain_draw_cell(canvas, camera, cell);
        return;
    }
    const bool filled = tile->flags & TW_FILLED;
    const float degrees = isfinite(tile->angle) && !filled ? (float)fmod(tile->angle, 360) : 0;
    Stroke stroke = {filled ? STROKE_FILL : STROKE_TILE, upright_box(camera, tile),
                     tile->tint & 0xffffff, .opacity = tile->opacity, .tile = filled ? NULL : tile};
    if ((camera->tiles_upright || tiling_is_rectangular(tiling)) && !tiling.turned) {
        stroke.angle = degrees;
        if (stroke.box.w > 0 && stroke.box.h > 0 &&
            (degrees != 0 || boxes_meet(stroke.box, camera->box)))
            VEC_PUSH(canvas->strokes, stroke);
    } else {
        canvas_lay(canvas, stroke, tile_facet(camera, tile, cell, degrees));
    }
}

void tiles_draw(Canvas *canvas, const Camera *camera, const Tiles *tiles) {
    /* Tiles that were made for hexes or diamonds cannot be laid on any other grid. */
    if (!canvas_is_text(canvas) &&
        (camera->tiles_upright || camera->map_tiling.orientation == TW_ORTHOGONAL))
        EACH (tile, *tiles)
            draw_tile(canvas, camera, tile);
}
