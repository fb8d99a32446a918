#include "view/labels.h"

static const ViewSettings *settings_of(const Canvas *canvas) {
    return &catalog_content(canvas->world->catalog)->view;
}

static int width_of_rows(const Canvas *canvas) {
    int width = 0;
    EACH (label, settings_of(canvas)->row_labels)
        width = GREATER(width, canvas_text_width(canvas, FACE_BOLD, *label) + span(canvas, 16, 1));
    return width;
}

static int height_of_columns(const Canvas *canvas) {
    return settings_of(canvas)->column_labels.count
               ? canvas->metrics.line[FACE_BOLD] + span(canvas, 6, 0)
               : 0;
}

Box labels_make_room(const Canvas *canvas, Box box) {
    const int left = LESSER(width_of_rows(canvas), box.w / 2);
    return (Box){box.x + left, box.y, box.w - left,
                 box.h - LESSER(height_of_columns(canvas), box.h / 2)};
}

/* A label belongs at the cell just off the level. Beside rectangles it is brought close, and stays
 * on the screen while the level scrolls. */
static void draw_label(Canvas *canvas, const Camera *camera, const char *text, tw_cell off,
                       bool of_column) {
    const Box bounds = camera->bounds;
    Box box = projection_cell_box(&camera->projection, off);
    if (tiling_is_rectangular(camera->projection.tiling)) {
        if (of_column) {
            box.y = LESSER(bounds.y + bounds.h, camera->box.y + camera->box.h);
            box.h = height_of_columns(canvas);
        } else {
            box.w = width_of_rows(canvas);
            box.x = GREATER(bounds.x, camera->box.x) - box.w;
        }
        canvas_fill(canvas, box, canvas->theme->background, 1);
    }
    const Align align = canvas_is_text(canvas) ? ALIGN_LEFT : ALIGN_MIDDLE;
    canvas_line(canvas, box, text, (TextStyle){FACE_BOLD, canvas->theme->faint, align, false});
}

void labels_draw(Canvas *canvas, const Camera *camera) {
    const ViewSettings *view = settings_of(canvas);
    if (!world_cell(canvas->world, camera->from))
        return;
    const tw_extent extent = canvas->world->levels.items[camera->from.level].extent;
    for (int32_t x = camera->from.x; x <= camera->to.x && (size_t)x < view->column_labels.count;
         x++)
        draw_label(canvas, camera, view->column_labels.items[x],
                   (tw_cell){x, camera->turned ? -1 : extent.height, 0}, true);
    for (int32_t y = camera->from.y; y <= camera->to.y && (size_t)y < view->row_labels.count; y++)
        draw_label(canvas, camera, view->row_labels.items[y],
                   (tw_cell){camera->turned ? extent.width : -1, y, 0}, false);
}
