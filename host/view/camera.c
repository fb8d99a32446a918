/* Which cells are on the screen, and where. */
#include "view/board.h"

#include "visibility/visibility.h"

#include <math.h>

/* Multiples of 16, so that pixel art stays sharp. */
static const int sizes[] = {4, 8, 16, 32, 48, 64, 80, 96, 128, 160, 192, 256};

static int cell_size(const Canvas *canvas, Box box, tw_extent extent, int *zoom) {
    int fit = LESSER(box.w / GREATER(extent.width, 1), box.h / GREATER(extent.height, 1));
    int least = span(canvas, catalog_content(canvas->world->catalog)->view.tile, 0);
    int wanted = LESSER(fit, span(canvas, 96, 0));
    int fitting = 0;
    while (fitting + 1 < (int)COUNT_OF(sizes) &&
           (sizes[fitting] < least || sizes[fitting + 1] <= wanted))
        fitting++;
    *zoom = LESSER(GREATER(*zoom, -fitting), (int)COUNT_OF(sizes) - 1 - fitting);
    return sizes[fitting + *zoom];
}

/* In fog the edge of a level is as dark as the rest, so there is no reason to stop at it. */
static int origin(int start, int room, int cells, int size, float focus, bool fogged) {
    int whole = cells * size;
    int centred = room / 2 - (int)lroundf((focus + 0.5F) * (float)size);
    if (fogged && whole > room)
        return start + centred;
    return start + (whole <= room ? (room - whole) / 2 : LESSER(GREATER(centred, room - whole), 0));
}

void camera_aim(Camera *camera, const Canvas *canvas, const Playback *playback, Box box,
                tw_object followed, int *zoom) {
    const World *world = canvas->world;
    int32_t level = world_where(world, followed).level;
    if (level >= 0) {
        const PosedObject *posed = posed_find(&playback->animations.posed_objects, followed);
        const tw_pose pose = playback_pose(playback, followed);
        /* It follows a move to another cell, but not an animation on the spot. */
        const tw_pose rest = resting_pose(world, followed);
        camera->focus_x = posed && posed->across ? pose.x : rest.x;
        camera->focus_y = posed && posed->down ? pose.y : rest.y;
    }
    level = level >= 0                                         ? level
            : (size_t)camera->from.level < world->levels.count ? camera->from.level
                                                               : 0;
    tw_extent extent = world->levels.count ? world->levels.items[level].extent : (tw_extent){0};
    camera->box = box;
    camera->down = canvas_is_text(canvas) ? 1 : cell_size(canvas, box, extent, zoom);
    camera->across = canvas_is_text(canvas) ? 2 : camera->down;
    camera->x =
        origin(box.x, box.w, extent.width, camera->across, camera->focus_x, world_viewer(world));
    camera->y =
        origin(box.y, box.h, extent.height, camera->down, camera->focus_y, world_viewer(world));
    camera->from = (tw_cell){GREATER((box.x - camera->x) / camera->across, 0),
                             GREATER((box.y - camera->y) / camera->down, 0), level};
    camera->to =
        (tw_cell){LESSER((box.x + box.w - 1 - camera->x) / camera->across, extent.width - 1),
                  LESSER((box.y + box.h - 1 - camera->y) / camera->down, extent.height - 1), level};
}

bool camera_sees(const Camera *camera, tw_cell cell) {
    return cell.level == camera->from.level && cell.x >= camera->from.x &&
           cell.y >= camera->from.y && cell.x <= camera->to.x && cell.y <= camera->to.y;
}

tw_cell camera_cell(const Camera *camera, int x, int y) {
    if (!box_holds(camera->box, x, y) || x < camera->x || y < camera->y)
        return TW_NOWHERE;
    const tw_cell cell = {(x - camera->x) / camera->across, (y - camera->y) / camera->down,
                          camera->from.level};
    return camera_sees(camera, cell) ? cell : TW_NOWHERE;
}

/* A tile may give any number at all. */
static int pixels(float cells, int size) {
    return (int)lroundf(fminf(fmaxf(cells, -LONGEST_SIDE), 2 * LONGEST_SIDE) * (float)size);
}

Box camera_box(const Camera *camera, float x, float y) {
    return (Box){camera->x + pixels(x, camera->across), camera->y + pixels(y, camera->down),
                 camera->across, camera->down};
}
