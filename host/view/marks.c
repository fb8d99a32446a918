/* What lies over the board: the marks of panels and of aiming, and the figures of behaviours. */
#include "view/board.h"

#include <math.h>

static void draw_gauge(Scene *scene, const Playback *playback, const Camera *camera,
                       const tw_widget *mark, uint32_t colour) {
    const tw_pose pose = playback_pose(playback, mark->object);
    const Box cell = camera_box(camera, pose.x, pose.y);
    int unit = GREATER(cell.h / 16, 1);
    const Box track = {cell.x + unit, cell.y + cell.h - 2 * unit, cell.w - 2 * unit, 3 * unit};
    Box full = box_inset(track, (unit + 1) / 2, (unit + 1) / 2);
    full.w = (int)ceil(full.w * fmin(fmax((double)mark->value / (double)mark->max, 0), 1));
    scene_fill(scene, track, BACKGROUND, pose.opacity);
    scene_fill(scene, full, colour, pose.opacity);
}

static void draw_corners(Scene *scene, Box box, uint32_t colour) {
    int thick = GREATER(box.h / 16, 2);
    int arm = box.h / 4;
    for (int corner = 0; corner < 4; corner++) {
        int right = corner & 1;
        int low = corner >> 1;
        scene_fill(scene,
                   (Box){box.x + right * (box.w - arm), box.y + low * (box.h - thick), arm, thick},
                   colour, 1);
        scene_fill(scene,
                   (Box){box.x + right * (box.w - thick), box.y + low * (box.h - arm), thick, arm},
                   colour, 1);
    }
}

static void draw_label(Scene *scene, Box cell, const char *text, uint32_t colour, float opacity) {
    size_t first = scene->strokes.count;
    scene_line(scene, box_inset(cell, -span(scene, 200, 20), 0), text,
               (Lettering){cell.h >= span(scene, 48, 2) ? FACE_LOUD : FACE_BOLD, colour,
                           ALIGN_MIDDLE, true});
    if (scene->strokes.count > first)
        scene->strokes.items[first].opacity = opacity;
}

/* At the top of the cell and on a plate, so that both it and the sprite can be made out. */
static void draw_tag(Scene *scene, Box cell, const char *text, uint32_t colour) {
    int width = scene_text_width(scene, FACE_BOLD, text) + span(scene, 10, 0);
    int height = scene->metrics.line[FACE_BOLD];
    const Box tag = {cell.x + (cell.w - width) / 2, cell.y - height / 2, width, height};
    scene_plate(scene, tag, BACKGROUND, colour);
    scene_line(scene, tag, text, (Lettering){FACE_BOLD, colour, ALIGN_MIDDLE, false});
}

static void draw_mark(Scene *scene, const Camera *camera, const tw_widget *mark, tw_cell cell,
                      uint32_t colour) {
    const Box box = camera_box(camera, (float)cell.x, (float)cell.y);
    const Visual *visual = catalog_get(scene->world->catalog, TW_SPACE_VISUAL, mark->visual);
    bool active = mark->flags & TW_ACTIVE;
    bool faint = mark->flags & TW_FAINT;
    if (visual)
        scene_icon(scene, box, visual, NULL, faint ? 0.6F : 1);
    else if (mark->text)
        draw_tag(scene, box, mark->text, colour);
    else if (scene_is_text(scene))
        scene_fill(scene, box, colour, active ? 0.75F : 0.3F);
    else if (active)
        draw_corners(scene, box, colour);
    else if (faint)
        scene_fill(scene, box_inset(box, box.w * 7 / 16, box.h * 7 / 16), colour, 0.7F);
    else
        scene_fill(scene, box_inset(box, 1, 1), colour, 0.22F);
}

void marks_draw(Scene *scene, const Playback *playback, const Camera *camera,
                const Widgets *marks) {
    EACH (mark, *marks) {
        tw_cell cell = mark->object ? world_where(scene->world, mark->object) : mark->cell;
        uint32_t colour = mark->flags & TW_ALERT ? ALERT : mark->colour ? mark->colour : ACCENT;
        bool gauge = mark->object && mark->max > 0;
        if (camera_sees(camera, cell) && !gauge)
            draw_mark(scene, camera, mark, cell, colour);
        else if (camera_sees(camera, cell) && !scene_is_text(scene))
            draw_gauge(scene, playback, camera, mark, colour);
    }
}

void effects_draw(Scene *scene, const Playback *playback, const Camera *camera) {
    const Animations *animations = &playback->animations;
    EACH (pose, animations->drawn) {
        int32_t level = animations->levels.items[pose - animations->drawn.items];
        if (level >= 0 && level != camera->from.level)
            continue;
        const Box cell = camera_box(camera, pose->x, pose->y);
        int size = GREATER((int)((float)cell.w * pose->scale), 1);
        if (pose->visual)
            VEC_PUSH(scene->strokes, figure_stroke(scene, camera, pose, (Heading){0}, NULL));
        else if (pose->text || scene_is_text(scene))
            draw_label(scene, cell, pose->text ? pose->text : "*", pose->colour, pose->opacity);
        else
            scene_fill(
                scene,
                (Box){cell.x + (cell.w - size) / 2, cell.y + (cell.h - size) / 2, size, size},
                pose->colour, pose->opacity);
    }
}
