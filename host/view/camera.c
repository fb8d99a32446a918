#include "view/camera.h"

#include "view/board.h"
#include "visibility/visibility.h"

#include <math.h>

/* In the art that the sizes of cells suit, a figure is this many pixels wide. */
enum { ART_PIXELS = 16 };
/* In points: a small level is not enlarged beyond this. */
enum { WIDEST_FITTED_FIGURE = 96 };

/* Whole numbers, so that pixel art stays sharp. */
static const double scales[] = {0.25, 0.5, 1, 2, 3, 4, 5, 6, 8, 10, 12, 16};

/* Characters are twice as high as wide. Hexes are laid like bricks. */
static Tiling text_tiling(tw_shape shape) {
    return lies_in_columns(shape) ? (Tiling){shape, .width = 3, .height = 2, .side = 3}
                                  : (Tiling){shape, .width = 2, .height = 1, .side = 1};
}

/* The shape of a cell where no map has one to give. */
static Tiling game_tiling(const ViewSettings *view, tw_shape shape) {
    static const tw_extent usual[2][3] = {{{16, 16}, {16, 18}, {18, 16}},
                                          {{32, 16}, {24, 16}, {28, 16}}};
    const tw_extent size =
        view->tile.height ? view->tile : usual[view->isometric][!!shape + lies_in_columns(shape)];
    const int length = lies_in_columns(shape) ? size.width : size.height;
    return (Tiling){shape, view->isometric, .width = size.width, .height = size.height,
                    .side = length - length / 4 * 2};
}

/* Whether the level can be drawn as its map was. */
static bool suits(const tw_tiling *map, const ViewSettings *view, tw_shape shape) {
    return map->size && (map->orientation == TW_HEXAGONAL) == (shape != TW_SQUARES) &&
           (map->orientation != TW_ORTHOGONAL || !view->isometric);
}

static Tiling map_tiling(const tw_tiling *map, tw_shape shape) {
    if (map->orientation == TW_ORTHOGONAL && map->width == map->height)
        return (Tiling){.width = ART_PIXELS, .height = ART_PIXELS};
    return (Tiling){shape, map->orientation == TW_ISOMETRIC, .width = map->width,
                    .height = map->height, .side = map->side};
}

/* The projection at one of the scales. Art of any size is first doubled or halved to be near
 * ART_PIXELS, and a cell is at most four times as long one way as the other. */
static Projection at_scale(Tiling tiling, size_t index) {
    const double unit = GREATER(tiling_figure_width(tiling), 1);
    const double scale = scales[index] * exp2(-floor(log2(unit / (0.75 * ART_PIXELS))));
    const double longest = 4.0 * LESSER(tiling.width, tiling.height);
    tiling.width = (int)lround(fmin(tiling.width, longest) * scale);
    tiling.height = (int)lround(fmin(tiling.height, longest) * scale);
    tiling.side = (int)lround(fmin(tiling.side, longest) * scale);
    return projection_make(tiling);
}

static bool is_too_small(const Canvas *canvas, Tiling tiling) {
    const tw_extent tile = catalog_content(canvas->world->catalog)->view.tile;
    const int least = board_span(canvas, tile.width) * (canvas_is_small(canvas) ? 2 : 3) / 3;
    return (tile.height ? tiling.width : tiling_figure_width(tiling)) < least;
}

static bool fits(const Canvas *canvas, Projection projection, tw_extent extent, Box box) {
    const Box bounds = projection_bounds(&projection, extent);
    /* Walls rise above the first row, and the level is centred. */
    const int margin =
        tiling_is_rectangular(projection.tiling) ? 0 : wall_height(projection.tiling);
    return bounds.w <= box.w && bounds.h + 2 * margin <= box.h &&
           tiling_figure_width(projection.tiling) <= board_span(canvas, WIDEST_FITTED_FIGURE);
}

static Projection zoomed(const Canvas *canvas, Tiling tiling, tw_extent extent, Box box,
                         int *zoom) {
    size_t fitting = 0;
    while (fitting + 1 < COUNT_OF(scales) &&
           (is_too_small(canvas, at_scale(tiling, fitting).tiling) ||
            fits(canvas, at_scale(tiling, fitting + 1), extent, box)))
        fitting++;
    *zoom = LESSER(GREATER(*zoom, -(int)fitting), (int)(COUNT_OF(scales) - 1 - fitting));
    return at_scale(tiling, fitting + (size_t)*zoom);
}

/* Along one axis, where the level starts. `focus` is from that start. In fog the edge of a level is
 * as dark as the rest, so there is no reason to stop at it. */
static int level_start(int room, int whole, int focus, bool fogged) {
    const int centred = room / 2 - focus;
    return whole <= room ? (room - whole) / 2
           : fogged      ? centred
                         : LESSER(GREATER(centred, room - whole), 0);
}

/* The start nearest to `start` at which a cell and its neighbours are in view. */
static int start_showing(int start, int room, int whole, int cell, int size) {
    return whole <= room ? start : LESSER(GREATER(start, size - cell), room - cell - 2 * size);
}

/* As level_start, and slid by `*pan`, which is kept from going past the level's edges. */
static int panned_start(int room, int whole, int focus, bool fogged, int *pan) {
    const int start = level_start(room, whole, focus, fogged);
    *pan = LESSER(GREATER(*pan, LESSER(room - whole - start, 0)), GREATER(-start, 0));
    return start + *pan;
}

static void place_level(Camera *camera, tw_extent extent, bool fogged) {
    Projection *projection = &camera->projection;
    const Box box = camera->box;
    const Box whole = projection_bounds(projection, extent);
    const Box focus = projection_box(projection, camera->focus);
    camera->bounds =
        (Box){box.x + panned_start(box.w, whole.w, focus.x + (focus.w + 1) / 2 - whole.x, fogged,
                                   &camera->pan.x),
              box.y + panned_start(box.h, whole.h, focus.y + (focus.h + 1) / 2 - whole.y, fogged,
                                   &camera->pan.y),
              whole.w, whole.h};
    if (camera->cursor) {
        const Box cell = projection_cell_box(projection, *camera->cursor);
        camera->bounds.x = box.x + start_showing(camera->bounds.x - box.x, box.w, whole.w,
                                                 cell.x - whole.x, cell.w);
        camera->bounds.y = box.y + start_showing(camera->bounds.y - box.y, box.h, whole.h,
                                                 cell.y - whole.y, cell.h);
    }
    projection->origin = (Pixel){camera->bounds.x - whole.x, camera->bounds.y - whole.y};
    const Pixel unit = projection_tile_unit(projection);
    camera->middle =
        camera->tiles_upright || tiling_is_rectangular(projection->tiling)
            ? (tw_point){((float)(box.x - projection->origin.x) + (float)box.w / 2) / (float)unit.x,
                         ((float)(box.y - projection->origin.y) + (float)box.h / 2) / (float)unit.y}
            : (tw_point){camera->focus.x + 0.5F, camera->focus.y + 0.5F};
}

/* It follows a move to another cell, but not an animation on the spot. */
static tw_point focus_on(const Playback *playback, tw_object object) {
    const PosedObject *posed = posed_find(&playback->animations.posed_objects, object);
    const tw_pose rest = resting_pose(&playback->shown.world, object);
    const tw_point middle =
        footprint_middle(&playback->shown.world, playback_size(playback, object));
    return (tw_point){middle.x + (posed && posed->across ? posed->pose.x : rest.x),
                      middle.y + (posed && posed->down ? posed->pose.y : rest.y)};
}

static tw_extent level_extent(const World *world, int32_t level) {
    return world->levels.count ? world->levels.items[level].extent : (tw_extent){0};
}

void camera_aim(Camera *camera, const Canvas *canvas, const Playback *playback, Box box,
                tw_object followed, int *zoom) {
    const World *world = canvas->world;
    const ViewSettings *view = &catalog_content(world->catalog)->view;
    int32_t level = world_where(world, followed).level;
    const tw_point focus = level >= 0 ? focus_on(playback, followed) : camera->focus;
    if (focus.x != camera->focus.x || focus.y != camera->focus.y)
        camera->pan = (Pixel){0};
    camera->focus = focus;
    if (level < 0)
        level = (size_t)camera->from.level < world->levels.count ? camera->from.level : 0;
    const tw_extent extent = level_extent(world, level);
    const tw_shape shape = geometry_shape(world->geometry);
    camera->box = box;
    camera->tiles_upright = suits(&camera->map_tiling, view, shape);
    Tiling tiling = canvas_is_text(canvas)  ? text_tiling(shape)
                    : camera->tiles_upright ? map_tiling(&camera->map_tiling, shape)
                                            : game_tiling(view, shape);
    tiling.turned = camera->turned;
    camera->projection = canvas_is_text(canvas) ? projection_make(tiling)
                                                : zoomed(canvas, tiling, extent, box, zoom);
    camera->unit = GREATER(tiling_figure_width(camera->projection.tiling), 1);
    /* Fog that is laid over the figures would cut a large one that is partly in sight. */
    camera->by_depth = !canvas_is_text(canvas) &&
                       (!tiling_is_rectangular(tiling) || tiling.width != tiling.height ||
                        view->overhang || (world->large.count && world_viewer(world)));
    place_level(camera, extent, world_viewer(world));
    camera->from.level = level;
    camera_range(camera, world, box, &camera->from, &camera->to);
}

void camera_range(const Camera *camera, const World *world, Box box, tw_cell *from, tw_cell *to) {
    const int32_t level = camera->from.level;
    const tw_extent extent = level_extent(world, level);
    projection_range(&camera->projection, box, from, to);
    *from = (tw_cell){GREATER(from->x, 0), GREATER(from->y, 0), level};
    *to = (tw_cell){LESSER(to->x, extent.width - 1), LESSER(to->y, extent.height - 1), level};
}

bool camera_sees(const Camera *camera, tw_cell cell) {
    return cell.level == camera->from.level && cell.x >= camera->from.x &&
           cell.y >= camera->from.y && cell.x <= camera->to.x && cell.y <= camera->to.y;
}

tw_cell camera_cell(const Camera *camera, int x, int y) {
    /* A game that opens on a screen has not aimed its camera yet. */
    if (!camera->projection.outline.count || !box_holds(camera->box, x, y))
        return TW_NOWHERE;
    tw_cell cell = projection_pick(&camera->projection, x, y);
    cell.level = camera->from.level;
    return camera_sees(camera, cell) ? cell : TW_NOWHERE;
}
