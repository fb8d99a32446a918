/* The order in which the board is drawn. */
#include "view/board.h"

#include "visibility/visibility.h"
#include "world/footprint.h"

#include <math.h>

/* An object, or with none the terrain that stands at a cell. */
typedef struct Standing {
    tw_object object;
    tw_cell cell; /* of a large object, the one that is seen best */
    tw_pose pose;
    int row; /* of cells, down the screen; 0 unless the board is drawn by depth */
    int32_t layer;
    int depth; /* in pixels down the screen */
} Standing;

typedef VEC(Standing) Standings;

static int back_to_front(const void *a, const void *b) {
    const Standing *x = a;
    const Standing *y = b;
    return x->row != y->row         ? COMPARE(x->row, y->row)
           : x->layer != y->layer   ? COMPARE(x->layer, y->layer)
           : x->depth != y->depth   ? COMPARE(x->depth, y->depth)
           : x->object || y->object ? COMPARE(slot_of(x->object), slot_of(y->object))
                                    : COMPARE(x->cell.x, y->cell.x);
}

/* A large object is as near as its lowest cell, but among diamonds as near as its middle: only
 * then is it behind the cells along both of its near edges. */
static int depth_of(const Camera *camera, Box ground) {
    const Tiling *tiling = &camera->projection.tiling;
    const int spare = ground.h - tiling->height;
    return ground.y - camera->bounds.y + (tiling->isometric ? spare / 2 : spare);
}

static int row_of(const Camera *camera, int depth) {
    const Projection *projection = &camera->projection;
    const int pitch = abs(projection->down.y) / (lies_in_columns(projection->tiling.shape) ? 2 : 1);
    return camera->by_depth ? (int)lround((double)depth / pitch) : 0;
}

static int32_t layer_of(const World *world, const tw_pose *pose) {
    const Visual *visual = catalog_get(world->catalog, TW_SPACE_VISUAL, pose->visual);
    return visual ? visual->layer : 0;
}

static int depth_in_pose(const Canvas *canvas, const Camera *camera, const tw_pose *pose,
                         tw_name size) {
    return depth_of(camera, ground_at(canvas, camera, (tw_point){pose->x, pose->y}, size).box);
}

/* What stands on a large object of a lower layer, such as a raft, must not be drawn behind it. */
static void bring_onto_large(Standing *standing, const Canvas *canvas, const Camera *camera) {
    const World *world = canvas->world;
    EACH_IN_RING (slot, world, world_cell(world, standing->cell)->first) {
        const tw_name size = world_size(world, handle_at(world, slot));
        const tw_pose under = resting_pose(world, handle_at(world, slot));
        const int row = row_of(camera, depth_in_pose(canvas, camera, &under, size));
        if (size && layer_of(world, &under) < standing->layer)
            standing->row = GREATER(standing->row, row);
    }
}

static tw_cell best_seen_cell(const World *world, tw_object object) {
    const Footprint footprint = footprint_of(world, object);
    tw_cell best = world_where(world, object);
    EACH (cell, footprint)
        if (world_cell(world, *cell) && world_fog(world, *cell) > world_fog(world, best))
            best = *cell;
    return best;
}

static void add_object(Standings *all, Canvas *canvas, const Camera *camera, tw_object object,
                       tw_pose pose, tw_name size) {
    const World *world = canvas->world;
    if (pose.opacity <= 0 || pose.scale <= 0)
        return;
    const int depth = depth_in_pose(canvas, camera, &pose, size);
    const tw_cell cell =
        size && world_viewer(world) ? best_seen_cell(world, object) : world_where(world, object);
    Standing standing = {object, cell, pose, row_of(camera, depth), layer_of(world, &pose), depth};
    if (camera->by_depth && world->large.count && world_cell(world, cell))
        bring_onto_large(&standing, canvas, camera);
    VEC_PUSH_IN(&canvas->arena, *all, standing);
}

static void add_terrain(Standings *all, Canvas *canvas, const Camera *camera, tw_cell cell,
                        Box near) {
    const Box box = projection_cell_box(&camera->projection, cell);
    const int depth = depth_of(camera, box);
    if (boxes_meet(near, box) && standing_terrain(canvas->world, camera, cell))
        VEC_PUSH_IN(&canvas->arena, *all,
                    (Standing){.cell = cell, .row = row_of(camera, depth), INT32_MIN, depth});
}

/* The grid has a large object at each of its cells, and sorting has brought those together. */
static void drop_repeats(Standings *all) {
    size_t kept = 0;
    EACH (each, *all)
        if (!kept || !each->object || each->object != all->items[kept - 1].object)
            all->items[kept++] = *each;
    all->count = kept;
}

static Standings standings_in_view(Canvas *canvas, const Playback *playback, const Camera *camera) {
    const World *world = canvas->world;
    const PosedObjects *posed_objects = &playback->animations.posed_objects;
    const int overhang = catalog_content(world->catalog)->view.overhang;
    const int reach = camera->by_depth ? (overhang + 1) * camera->projection.tiling.width : 0;
    const Box near = box_inset(camera->box, -reach, -reach);
    Standings all = {0};
    EACH (posed, *posed_objects)
        if (posed->level == camera->from.level)
            add_object(&all, canvas, camera, posed->object, posed->pose, posed->size);
    tw_cell from;
    tw_cell to;
    camera_range(camera, world, near, &from, &to);
    EACH_CELL_FROM (cell, from, to) {
        if (camera->by_depth)
            add_terrain(&all, canvas, camera, cell, near);
        EACH_IN_RING (slot, world, world_cell(world, cell)->first) {
            const tw_object object = handle_at(world, slot);
            if (!posed_find(posed_objects, object))
                add_object(&all, canvas, camera, object, resting_pose(world, object),
                           world_size(world, object));
        }
    }
    VEC_SORT(all, back_to_front);
    if (world->large.count)
        drop_repeats(&all);
    return all;
}

/* A seat can know of an object at a cell that it has never seen. */
static bool is_in_the_dark(const World *world, tw_cell cell) {
    return world_viewer(world) && world_cell(world, cell) && world_fog(world, cell) == TW_UNSEEN;
}

/* A character cannot be enlarged, and an upright box does not fit hexes or diamonds. */
static bool is_drawn_by_cell(const Canvas *canvas, const Camera *camera, const Visual *visual) {
    return canvas_is_text(canvas) ||
           (!cells_are_boxes(canvas, camera) && visual && !visual->sprite.sheet &&
            (visual->shape == SHAPE_SQUARE || visual->shape == SHAPE_BLOCK));
}

static void draw_on_each_cell(Canvas *canvas, const Camera *camera, Stroke stroke,
                              const tw_pose *pose, tw_name size) {
    const Footprint footprint = footprint_at(canvas->world, size, (tw_cell){0});
    const Box whole = ground_under(canvas, camera, pose, size).box;
    const Box own = ground_at(canvas, camera, board_point(canvas->world, (tw_cell){0}), size).box;
    EACH (cell, footprint) {
        stroke.box = projection_cell_box(&camera->projection, *cell);
        stroke.box.x += whole.x - own.x;
        stroke.box.y += whole.y - own.y;
        lay_on_cell(canvas, camera, stroke);
    }
}

static void draw_object(Canvas *canvas, const Playback *playback, const Camera *camera,
                        const Standing *standing) {
    Stroke stroke = figure_stroke(canvas, playback, camera, standing->object, &standing->pose);
    if (camera->by_depth && !is_in_the_dark(canvas->world, standing->cell))
        stroke.shade = fog_shade(canvas, camera, standing->cell);
    const tw_name size = is_drawn_by_cell(canvas, camera, stroke.visual)
                             ? playback_size(playback, standing->object)
                             : 0;
    if (size)
        draw_on_each_cell(canvas, camera, stroke, &standing->pose, size);
    else
        VEC_PUSH(canvas->strokes, stroke);
}

/* Each figure is within its cell, so the fog can be laid over both. */
static void draw_under_fog(Canvas *canvas, const Playback *playback, const Camera *camera,
                           Standings all) {
    EACH (each, all)
        if (!is_in_the_dark(canvas->world, each->cell))
            draw_object(canvas, playback, camera, each);
    fog_draw(canvas, camera);
    EACH (each, all)
        if (is_in_the_dark(canvas->world, each->cell))
            draw_object(canvas, playback, camera, each);
}

void board_draw(Canvas *canvas, const Playback *playback, const Camera *camera, const Tiles *tiles,
                const Widgets *marks) {
    const Standings all = standings_in_view(canvas, playback, camera);
    terrain_draw(canvas, camera);
    tiles_draw(canvas, camera, tiles);
    if (camera->by_depth) {
        fog_draw(canvas, camera);
        marks_draw(canvas, camera, marks, true);
        EACH (each, all) {
            if (each->object)
                draw_object(canvas, playback, camera, each);
            else
                standing_terrain_draw(canvas, camera, each->cell);
        }
    } else {
        draw_under_fog(canvas, playback, camera, all);
    }
    status_marks_draw(canvas, playback, camera, marks);
    marks_draw(canvas, camera, marks, false);
}
