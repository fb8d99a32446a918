/* The theme's frames. Each is one stroke while widgets are laid out, and nine in the end. */
#include "view/canvas.h"
#include "view/contrast.h"

void canvas_frame(Canvas *canvas, Box box, FrameSort sort) {
    const Theme *theme = canvas->theme;
    if (sort == FRAME_FOCUSED)
        canvas_plate(canvas, box, focus_fill(theme), theme->accent);
    else
        canvas_plate(canvas, box, sort == FRAME_PANEL ? theme->panel : theme->plate, theme->edge);
    if (!canvas_is_text(canvas))
        canvas->strokes.items[canvas->strokes.count - 1].visual = theme->frames[sort];
}

/* The corners keep their shape, at a whole number of screen pixels to each of theirs, and the rest
 * is stretched. */
static void add_slices(Canvas *canvas, Strokes *strokes, const Stroke *plate) {
    const Sprite whole = plate->visual->sprite;
    const Box box = plate->box;
    Sheet *thirds = arena_copy(&canvas->arena, whole.sheet, sizeof *whole.sheet);
    thirds->tile = (tw_extent){whole.sheet->tile.width / 3, whole.sheet->tile.height / 3};
    const int zoom = GREATER(span(canvas, canvas->theme->frame_scale, 0), 1);
    const int across = LESSER(zoom * thirds->tile.width, box.w / 2);
    const int down = LESSER(zoom * thirds->tile.height, box.h / 2);
    const int xs[] = {box.x, box.x + across, box.x + box.w - across, box.x + box.w};
    const int ys[] = {box.y, box.y + down, box.y + box.h - down, box.y + box.h};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++) {
            const Box slice = {xs[column], ys[row], xs[column + 1] - xs[column],
                               ys[row + 1] - ys[row]};
            if (slice.w > 0 && slice.h > 0)
                VEC_PUSH(*strokes, (Stroke){STROKE_FIGURE, slice, TW_NO_COLOUR, .opacity = 1,
                                            .scale = 1, .visual = plate->visual,
                                            .sprite = {thirds, 3 * whole.column + column,
                                                       3 * whole.row + row}});
        }
    }
}

void canvas_slice_frames(Canvas *canvas) {
    const Visual *const *frames = canvas->theme->frames;
    if (!frames[FRAME_PANEL] && !frames[FRAME_BUTTON] && !frames[FRAME_FOCUSED])
        return;
    Strokes sliced = {0};
    EACH (stroke, canvas->strokes) {
        if (stroke->sort == STROKE_PLATE && stroke->visual)
            add_slices(canvas, &sliced, stroke);
        else
            VEC_PUSH(sliced, *stroke);
    }
    VEC_FREE(canvas->strokes);
    canvas->strokes = sliced;
}
