/* The order in which the board is drawn. */
#include "view/board.h"

#include "visibility/visibility.h"

#include <math.h>

/* An object, or with none the terrain that stands at a cell. */
typedef struct Standing {
    tw_object object;
    tw_cell cell;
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
static void add_standing(Standings *all, Canvas *canvas, const Camera *camera, Standing standing,
                         Box ground) {
    const Projection *projection = &camera->projection;
    const int spare = ground.h - projection->tiling.height;
    const int pitch = abs(projection->down.y) / (lies_in_columns(projection->tiling.shape) ? 2 : 1);
    standing.depth =
        ground.y - camera->bounds.y + (projection->tiling.isometric ? spare / 2 : spare);
    standing.row = camera->by_depth ? (int)lround((double)standing.depth / pitch) : 0;
    VEC_PUSH_IN(&canvas->arena, *all, standing);
}

static void add_object(Standings *all, Canvas *canvas, const Camera *camera, tw_object object,
                       tw_pose pose) {
    const Visual *visual = catalog_get(canvas->world->catalog, TW_SPACE_VISUAL, pose.visual);
    tw_pose landed = pose;
    landed.height = 0;
    if (pose.opacity > 0 && pose.scale > 0)
        add_standing(all, canvas, camera,
                     (Standing){object, world_where(canvas->world, object), pose,
                                .layer = visual ? visual->layer : 0},
                     figure_ground(canvas, camera, object, &landed));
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
            add_object(&all, canvas, camera, posed->object, posed->pose);
    tw_cell from;
    tw_cell to;
    camera_range(camera, world, near, &from, &to);
    EACH_CELL_FROM (cell, from, to) {
        if (camera->by_depth && standing_terrain(world, camera, cell) &&
            boxes_meet(near, projection_cell_box(&camera->projection, cell)))
            add_standing(&all, canvas, camera, (Standing){.cell = cell, .layer = INT32_MIN},
                         projection_cell_box(&camera->projection, cell));
        EACH_IN_RING (slot, world, world_cell(world, cell)->first)
            if (!posed_find(posed_objects, handle_at(world, slot)))
                add_object(&all, canvas, camera, handle_at(world, slot),
                           resting_pose(world, handle_at(world, slot)));
    }
    VEC_SORT(all, back_to_front);
    return all;
}

/* A seat can know of an object at a cell that it has never seen. */
static bool is_in_the_dark(const World *world, tw_cell cell) {
    return world_viewer(world) && world_cell(world, cell) && world_fog(world, cell) == TW_UNSEEN;
}

static void draw_object(Canvas *canvas, const Playback *playback, const Camera *camera,
                        const Standing *standing) {
    Stroke stroke = figure_stroke(canvas, playback, camera, standing->object, &standing->pose);
    if (camera->by_depth && !is_in_the_dark(canvas->world, standing->cell))
        stroke.shade = fog_shade(canvas, camera, standing->cell);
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
    ground_draw(canvas, camera, tiles);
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
