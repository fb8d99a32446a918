/* What lies over the board: the marks of panels and of aiming, and the figures of behaviours. */
#include "view/board.h"

#include <math.h>

static void draw_gauge(Canvas *canvas, const Playback *playback, const Camera *camera,
                       const tw_widget *mark, uint32_t colour) {
    const tw_pose pose = playback_pose(playback, mark->object);
    const Box cell = camera_box(camera, pose.x, pose.y);
    int unit = GREATER(cell.h / 16, 1);
    const Box track = {cell.x + unit, cell.y + cell.h - 2 * unit, cell.w - 2 * unit, 3 * unit};
    Box full = box_inset(track, (unit + 1) / 2, (unit + 1) / 2);
    full.w = (int)ceil(full.w * fmin(fmax((double)mark->value / (double)mark->max, 0), 1));
    canvas_fill(canvas, track, BACKGROUND, pose.opacity);
    canvas_fill(canvas, full, colour, pose.opacity);
}

static void draw_corners(Canvas *canvas, Box box, uint32_t colour) {
    int thick = GREATER(box.h / 16, 2);
    int arm = box.h / 4;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1;
        int low = corner >> 1;
        canvas_fill(canvas,
                    (Box){box.x + right * (box.w - arm), box.y + low * (box.h - thick), arm, thick},
                    colour, 1);
        canvas_fill(canvas,
                    (Box){box.x + right * (box.w - thick), box.y + low * (box.h - arm), thick, arm},
                    colour, 1);
    }
}

static void draw_label(Canvas *canvas, Box cell, const char *text, uint32_t colour, float opacity) {
    size_t first = canvas->strokes.count;
    canvas_line(canvas, box_inset(cell, -span(canvas, 200, 20), 0), text,
                (TextStyle){cell.h >= span(canvas, 48, 2) ? FACE_LOUD : FACE_BOLD, colour,
                            ALIGN_MIDDLE, true});
    if (canvas->strokes.count > first)
        canvas->strokes.items[first].opacity = opacity;
}

/* At the top of the cell and on a plate, so that both it and the sprite can be made out. */
static void draw_tag(Canvas *canvas, Box cell, const char *text, uint32_t colour) {
    int width = canvas_text_width(canvas, FACE_BOLD, text) + span(canvas, 10, 0);
    int height = canvas->metrics.line[FACE_BOLD];
    const Box tag = {cell.x + (cell.w - width) / 2, cell.y - height / 2, width, height};
    canvas_plate(canvas, tag, BACKGROUND, colour);
    canvas_line(canvas, tag, text, (TextStyle){FACE_BOLD, colour, ALIGN_MIDDLE, false});
}

static void draw_mark(Canvas *canvas, const Camera *camera, const tw_widget *mark, tw_cell cell,
                      uint32_t colour) {
    const Box box = camera_box(camera, (float)cell.x, (float)cell.y);
    const Visual *visual = catalog_get(canvas->world->catalog, TW_SPACE_VISUAL, mark->visual);
    bool active = mark->flags & TW_ACTIVE;
    bool faint = mark->flags & TW_FAINT;
    if (visual)
        canvas_icon(canvas, box, visual, NULL, faint ? 0.6F : 1);
    else if (mark->text)
        draw_tag(canvas, box, mark->text, colour);
    else if (canvas_is_text(canvas))
        canvas_fill(canvas, box, colour, active ? 0.75F : 0.3F);
    else if (active)
        draw_corners(canvas, box, colour);
    else if (faint)
        canvas_fill(canvas, box_inset(box, box.w * 7 / 16, box.h * 7 / 16), colour, 0.7F);
    else
        canvas_fill(canvas, box_inset(box, 1, 1), colour, 0.22F);
}

void marks_draw(Canvas *canvas, const Playback *playback, const Camera *camera,
                const Widgets *marks) {
    EACH (mark, *marks) {
        tw_cell cell = mark->object ? world_where(canvas->world, mark->object) : mark->cell;
        uint32_t colour = mark->flags & TW_ALERT ? ALERT : mark->colour ? mark->colour : ACCENT;
        bool gauge = mark->object && mark->max > 0;
        if (camera_sees(camera, cell) && !gauge)
            draw_mark(canvas, camera, mark, cell, colour);
        else if (camera_sees(camera, cell) && !canvas_is_text(canvas))
            draw_gauge(canvas, playback, camera, mark, colour);
    }
}

void effects_draw(Canvas *canvas, const Playback *playback, const Camera *camera) {
    const Animations *animations = &playback->animations;
    EACH (pose, animations->drawn) {
        int32_t level = animations->levels.items[pose - animations->drawn.items];
        if (level >= 0 && level != camera->from.level)
            continue;
        const Box cell = camera_box(camera, pose->x, pose->y);
        int size = GREATER((int)((float)cell.w * pose->scale), 1);
        if (pose->visual)
            VEC_PUSH(canvas->strokes, figure_stroke(canvas, camera, pose, (Heading){0}, NULL));
        else if (pose->text || canvas_is_text(canvas))
            draw_label(canvas, cell, pose->text ? pose->text : "*", pose->colour, pose->opacity);
        else
            canvas_fill(
                canvas,
                (Box){cell.x + (cell.w - size) / 2, cell.y + (cell.h - size) / 2, size, size},
                pose->colour, pose->opacity);
    }
}
