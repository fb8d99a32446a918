/* Where a map's tiles lie, in each of Tiled's orientations, and which cell each tile is.
 * Pixels count from the top left of the box around the tile 0,0. */
#ifndef PLUGIN_TILED_LAYOUT_H
#define PLUGIN_TILED_LAYOUT_H

#include "scenery.h"

typedef enum Orientation { ORTHOGONAL, ISOMETRIC, STAGGERED, HEXAGONAL } Orientation;

/* The part `tiled_layout` of the game object, which an orthogonal map does without. */
typedef struct Tiling {
    int32_t orientation;
    tw_shape stagger; /* of a staggered or hexagonal map */
    int32_t hex_side; /* the length of the sides that lie along the staggered axis */
} Tiling;

typedef struct Layout {
    const Scenery *scenery;
    Tiling tiling;
} Layout;

/* With no tiling, the map is orthogonal. */
static inline Layout layout_of(const Scenery *scenery, const Tiling *tiling) {
    return (Layout){scenery, tiling ? *tiling : (Tiling){0}};
}

/* Whether it lies in diamonds, as isometric and staggered maps do. */
static inline bool is_diamonds(const Layout *layout) {
    return layout->tiling.orientation == ISOMETRIC || layout->tiling.orientation == STAGGERED;
}

/* From a tile's middle to that of the next one on the diagonal, on all but an orthogonal map. */
Point diagonal_step(const Layout *layout);
/* Of the box around a tile. */
Point tile_size(const Layout *layout);
Point tile_middle(const Layout *layout, tw_cell tile);
/* The tile that covers a pixel, which may be off the map. */
tw_cell tile_at(const Layout *layout, Point pixel);
/* How far the scenery's tile 0,0 is from Tiled's. */
Point scenery_offset(const Layout *layout);

/* A cell has its tile's numbers, except on a staggered map. Its diamonds are a square grid that is
 * turned by 45°, so there the cells are numbered as an isometric map's are, and the tiles take up
 * a diamond within a larger level. */
tw_extent level_extent_of(const Layout *layout);
tw_cell cell_of_tile(const Layout *layout, tw_cell tile);
tw_cell tile_of_cell(const Layout *layout, tw_cell cell);

/* How many cells a layer's offset moves its tiles: each counts where its cell's middle comes to.
 * Unless the map is orthogonal, an offset only raises a layer, and moves it to no other cell. */
static inline tw_cell layer_shift(const Layout *layout, const Look *look, const Detail *detail) {
    if (layout->tiling.orientation != ORTHOGONAL)
        return (tw_cell){0};
    return (tw_cell){whole_of(exact(look->x, detail->x) / layout->scenery->tile_width + 0.5),
                     whole_of(exact(look->y, detail->y) / layout->scenery->tile_height + 0.5), 0};
}

#endif
