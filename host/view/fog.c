/* What is only remembered is dim, and what is in sight grows dimmer away from the viewer. */
#include "view/board.h"

#include "visibility/visibility.h"

#include <math.h>

/* A back end keeps a copy of a sprite for each shade, so there are only this many. */
enum { SHADES = 20 };

static float shade_at(const Canvas *canvas, const Camera *camera, tw_cell cell) {
    const tw_fog fog = world_fog(canvas->world, cell);
    const tw_point point = tw_position(camera->projection.tiling.shape, cell);
    const float away = hypotf(point.x - camera->focus.x, point.y - camera->focus.y);
    return fog == TW_UNSEEN         ? 1
           : fog == TW_REMEMBERED   ? 0.6F
           : canvas_is_text(canvas) ? 0
                                    : fmaxf(fminf((away - 3) * 0.05F, 0.3F), 0);
}

float fog_shade(const Canvas *canvas, const Camera *camera, tw_cell cell) {
    return world_viewer(canvas->world) && world_cell(canvas->world, cell)
               ? roundf(shade_at(canvas, camera, cell) * SHADES) / SHADES
               : 0;
}

void fog_draw(Canvas *canvas, const Camera *camera) {
    const Projection *projection = &camera->projection;
    if (!world_viewer(canvas->world))
        return;
    EACH_CELL_FROM (cell, camera->from, camera->to) {
        const float shade = shade_at(canvas, camera, cell);
        const Box box = projection_cell_box(projection, cell);
        if (shade > 0 && cells_are_boxes(canvas, camera))
            canvas_fill(canvas, box, canvas->theme->background, shade);
        else if (shade > 0 && boxes_meet(box, camera->box))
            canvas_polygon(canvas, projection_cell_outline(projection, cell),
                           canvas->theme->background, shade);
    }
}
