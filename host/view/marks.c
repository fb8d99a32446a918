/* The marks that panels and aiming put on cells, and the figures of behaviours. */
#include "view/board.h"

#include "view/contrast.h"
#include "world/footprint.h"

uint32_t mark_colour(const Canvas *canvas, const tw_widget *mark) {
    return mark->flags & TW_ALERT ? canvas->theme->alert
           : mark->colour         ? mark->colour
                                  : canvas->theme->accent;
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

static void draw_rim(Canvas *canvas, Outline outer, int thick, uint32_t colour, float opacity) {
    const Box box = outline_box(&outer);
    const Outline inner = outline_inset(outer, thick * box.w / GREATER(box.h, 1), thick);
    for (int i = 0; i < outer.count; i++) {
        const int next = (i + 1) % outer.count;
        const Outline edge = {
            4, {outer.corners[i], outer.corners[next], inner.corners[next], inner.corners[i]}};
        canvas_polygon(canvas, edge, colour, opacity);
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

void tag_draw(Canvas *canvas, Box box, const char *text, uint32_t colour) {
    int width = canvas_text_width(canvas, FACE_BOLD, text) + span(canvas, 10, 0);
    int height = canvas->metrics.line[FACE_BOLD];
    const Box tag = {box.x + (box.w - width) / 2, box.y - height / 2, width, height};
    canvas_plate(canvas, tag, canvas->theme->background, colour);
    canvas_line(canvas, tag, text, (TextStyle){FACE_BOLD, colour, ALIGN_MIDDLE, false});
}

/* What a preview says would be lost or gained. It must be read at a glance, over any sprite. */
static void draw_outcome(Canvas *canvas, Box box, const tw_widget *mark) {
    const Face face = box.h >= span(canvas, 48, 0) ? FACE_LOUD : FACE_BOLD;
    const int width = canvas_text_width(canvas, face, mark->text) + span(canvas, 14, 0);
    const int height = canvas->metrics.line[face];
    const Box tag = {box.x + (box.w - width) / 2, box.y - height * 2 / 3, width, height};
    const uint32_t fill = mark->colour == GAIN_COLOUR ? canvas->theme->good : canvas->theme->alert;
    const uint32_t ink = readable_on(fill, 0xffffff);
    canvas_plate(canvas, tag, fill, ink);
    canvas_line(canvas, tag, mark->text, (TextStyle){face, ink, ALIGN_MIDDLE, false});
}

/* The edge sets it off from a chequered or mottled ground. */
static void tint_box(Canvas *canvas, Box box, uint32_t colour) {
    const int thick = GREATER(box.h / 32, 1);
    canvas_fill(canvas, box_inset(box, thick, thick), colour, 0.28F);
    canvas_border(canvas, box, thick, colour, 0.7F);
}

static void highlight_box(Canvas *canvas, Box box, uint32_t flags, uint32_t colour) {
    if (canvas_is_text(canvas))
        canvas_fill(canvas, box, colour, flags & TW_ACTIVE ? 0.75F : 0.3F);
    else if (flags & TW_ACTIVE)
        draw_corners(canvas, box, colour);
    else if (flags & TW_FAINT)
        canvas_fill(canvas, box_inset(box, box.w * 13 / 32, box.h * 13 / 32), colour, 0.7F);
    else
        tint_box(canvas, box_inset(box, 1, 1), colour);
}

static void highlight_outline(Canvas *canvas, Outline outline, uint32_t flags, uint32_t colour) {
    const Box box = outline_box(&outline);
    if (flags & TW_ACTIVE)
        draw_rim(canvas, outline, GREATER(box.h / 14, 2), colour, 1);
    else if (flags & TW_FAINT)
        canvas_polygon(canvas, outline_inset(outline, box.w * 13 / 32, box.h * 13 / 32), colour,
                       0.7F);
    else
        canvas_polygon(canvas, outline_inset(outline, 2 * box.w / box.h, 2), colour,
                       flags & TW_ALERT ? 0.6F : 0.28F);
    if (flags == TW_ALERT)
        draw_rim(canvas, outline, GREATER(box.h / 24, 1), colour, 1);
}

/* On top of a wall, if the cell has one. */
static Outline surface_outline(const Canvas *canvas, const Camera *camera, tw_cell cell) {
    return outline_moved(projection_cell_outline(&camera->projection, cell), 0,
                         -terrain_height(canvas->world, camera, cell));
}

static bool lies_on_ground(const Canvas *canvas, const Camera *camera, tw_cell cell) {
    return camera->by_depth && !terrain_height(canvas->world, camera, cell);
}

static void highlight(Canvas *canvas, const Camera *camera, const tw_widget *mark, tw_cell cell,
                      bool on_ground) {
    if (!camera_sees(camera, cell) || on_ground != lies_on_ground(canvas, camera, cell))
        return;
    if (cells_are_boxes(canvas, camera))
        highlight_box(canvas, projection_cell_box(&camera->projection, cell), mark->flags,
                      mark_colour(canvas, mark));
    else
        highlight_outline(canvas, surface_outline(canvas, camera, cell), mark->flags,
                          mark_colour(canvas, mark));
}

static void highlight_object(Canvas *canvas, const Camera *camera, const tw_widget *mark,
                             bool on_ground) {
    const Footprint footprint = footprint_of(canvas->world, mark->object);
    EACH (cell, footprint)
        highlight(canvas, camera, mark, *cell, on_ground);
}

/* A preview names no object. Its faint picture is of one that has that visual, and its text is of
 * the one whose top left cell it is at. */
static tw_name size_marked(const World *world, const tw_widget *mark, const Visual *visual) {
    EACH_SLOT (slot, &world->large) {
        const tw_object object = handle_at(world, slot);
        if (visual ? mark->flags & TW_FAINT && visual == visual_of_object(world, object)
                   : tw_same_cell(world_where(world, object), mark->cell))
            return world_size(world, object);
    }
    return 0;
}

static void draw_picture_or_text(Canvas *canvas, const Camera *camera, const tw_widget *mark,
                                 const Visual *visual) {
    const Ground ground = ground_at(canvas, camera, board_point(canvas->world, mark->cell),
                                    size_marked(canvas->world, mark, visual));
    const Box box = figure_box(canvas, camera, visual, ground);
    if (visual)
        canvas_icon(canvas, box, visual, NULL, mark->flags & TW_FAINT ? 0.6F : 1);
    else if (!canvas_is_text(canvas) &&
             (mark->flags & TW_ALERT || mark->colour == LOSS_COLOUR || mark->colour == GAIN_COLOUR))
        draw_outcome(canvas, box, mark);
    else
        tag_draw(canvas, box, mark->text, mark_colour(canvas, mark));
}

/* Among diamonds and hexes it is harder to tell which cell a click would mean. */
static void draw_pointed_cell(Canvas *canvas, const Camera *camera, bool on_ground) {
    const tw_cell cell = camera_cell(camera, canvas->pointer_x, canvas->pointer_y);
    if (!cells_are_boxes(canvas, camera) && cell.level >= 0 &&
        world_cell(canvas->world, cell)->terrain &&
        on_ground == lies_on_ground(canvas, camera, cell))
        draw_rim(canvas, surface_outline(canvas, camera, cell), span(canvas, 2, 0),
                 canvas->theme->ink, 0.45F);
}

void marks_draw(Canvas *canvas, const Camera *camera, const Widgets *marks, bool on_ground) {
    draw_pointed_cell(canvas, camera, on_ground);
    EACH (mark, *marks) {
        const Visual *visual = catalog_get(canvas->world->catalog, TW_SPACE_VISUAL, mark->visual);
        if (mark_is_status(mark))
            continue;
        if (mark->object)
            highlight_object(canvas, camera, mark, on_ground);
        else if (!visual && !mark->text)
            highlight(canvas, camera, mark, mark->cell, on_ground);
        else if (visual && !on_ground && camera_sees(camera, mark->cell))
            draw_picture_or_text(canvas, camera, mark, visual);
    }
    /* Last, so that no picture covers them. */
    EACH (mark, *marks)
        if (!on_ground && !mark->object && !mark->visual && mark->text &&
            camera_sees(camera, mark->cell))
            draw_picture_or_text(canvas, camera, mark, NULL);
}

void effects_draw(Canvas *canvas, const Playback *playback, const Camera *camera) {
    const Animations *animations = &playback->animations;
    EACH (pose, animations->drawn) {
        int32_t level = animations->levels.items[pose - animations->drawn.items];
        if (level >= 0 && level != camera->from.level)
            continue;
        const Box cell = figure_box(canvas, camera, NULL, ground_under(canvas, camera, pose, 0));
        int size = GREATER((int)((float)cell.w * pose->scale), 1);
        if (pose->visual)
            VEC_PUSH(canvas->strokes, figure_stroke(canvas, playback, camera, 0, pose));
        else if (pose->text || canvas_is_text(canvas))
            draw_label(canvas, cell, pose->text ? pose->text : "*", pose->colour, pose->opacity);
        else
            canvas_fill(
                canvas,
                (Box){cell.x + (cell.w - size) / 2, cell.y + (cell.h - size) / 2, size, size},
                pose->colour, pose->opacity);
    }
}
