/* An object's gauges go down from its sprite's feet. Its icons go in rows from the sprite's top
 * left corner upward, and its texts above those. */
#include "view/board.h"

#include <math.h>

typedef struct Layout {
    Box sprite;
    float opacity;
    int gauges, icons; /* how many there are so far */
    int top;           /* of the sprite and all that is above it so far */
    Box ground; /* of the object's cells. A gauge keeps within it, clear of its neighbours' */
} Layout;

static bool is_gauge(const tw_widget *mark) { return mark->max > 0; }

bool mark_is_status(const tw_widget *mark) {
    return mark->object && (is_gauge(mark) || mark->visual || mark->text);
}

static void draw_gauge(Canvas *canvas, const Camera *camera, Layout *layout,
                       const tw_widget *mark) {
    const Box sprite = layout->sprite;
    const int left = GREATER(sprite.x, layout->ground.x);
    const int right = LESSER(sprite.x + sprite.w, layout->ground.x + layout->ground.w);
    const int unit = GREATER(camera->unit / 16, 1);
    const int rim = (unit + 1) / 2;
    const Box track = {left + unit,
                       sprite.y + sprite.h - 2 * unit + layout->gauges++ * (3 * unit - rim),
                       right - left - 2 * unit, 3 * unit};
    Box full = box_inset(track, rim, rim);
    full.w = (int)ceil(full.w * fmin(fmax((double)mark->value / (double)mark->max, 0), 1));
    canvas_fill(canvas, track, canvas->theme->background, layout->opacity);
    canvas_fill(canvas, full, mark_colour(canvas, mark), layout->opacity);
}

/* A terminal has room for one, beside the object's glyph. */
static void draw_icon(Canvas *canvas, const Camera *camera, Layout *layout, const Visual *visual,
                      float opacity) {
    const Box sprite = layout->sprite;
    const int index = layout->icons++;
    if (canvas_is_text(canvas)) {
        if (!index)
            canvas_icon(canvas, (Box){sprite.x + 1, sprite.y, 1, 1}, visual, NULL, opacity);
        return;
    }
    const int size = GREATER(camera->unit / 3, LESSER(camera->unit / 2, span(canvas, 16, 0)));
    const int in_a_row = GREATER(sprite.w / GREATER(size, 1), 1);
    layout->top = sprite.y - size * 2 / 3 - index / in_a_row * size;
    const Box box = {sprite.x + index % in_a_row * size, layout->top, size, size};
    canvas_icon(canvas, box, visual, NULL, opacity);
}

static void draw_text(Canvas *canvas, Layout *layout, const tw_widget *mark) {
    const int line = canvas->metrics.line[FACE_BOLD];
    Box box = layout->sprite;
    box.y = layout->top < box.y ? layout->top - (line + 1) / 2 : box.y;
    tag_draw(canvas, box, mark->text, mark_colour(canvas, mark));
    layout->top = box.y - GREATER(line / 2, 1);
}

static bool is_text(const tw_widget *mark) { return !is_gauge(mark) && !mark->visual; }

/* Each object's together, with its texts last, and otherwise as they were shown. */
static int by_object(const void *a, const void *b) {
    const tw_widget *x = *(const tw_widget *const *)a;
    const tw_widget *y = *(const tw_widget *const *)b;
    return x->object != y->object     ? COMPARE(slot_of(x->object), slot_of(y->object))
           : is_text(x) != is_text(y) ? COMPARE(is_text(x), is_text(y))
                                      : COMPARE(x, y);
}

static bool may_be_seen(const World *world, const Camera *camera, tw_object object) {
    const tw_cell cell = world_where(world, object);
    return camera_sees(camera, cell) ||
           (cell.level == camera->from.level && world_size(world, object));
}

void status_marks_draw(Canvas *canvas, const Playback *playback, const Camera *camera,
                       const Widgets *marks) {
    const World *world = canvas->world;
    VEC(const tw_widget *) sorted = {0};
    EACH (mark, *marks)
        if (mark_is_status(mark) && may_be_seen(world, camera, mark->object))
            VEC_PUSH_IN(&canvas->arena, sorted, mark);
    VEC_SORT(sorted, by_object);
    Layout layout = {0};
    for (size_t i = 0; i < sorted.count; i++) {
        const tw_widget *mark = sorted.items[i];
        const Visual *icon = catalog_get(world->catalog, TW_SPACE_VISUAL, mark->visual);
        if (!i || mark->object != sorted.items[i - 1]->object) {
            const tw_pose pose = playback_pose(playback, mark->object);
            const Box box = figure_stroke(canvas, playback, camera, mark->object, &pose).box;
            const Ground ground =
                ground_under(canvas, camera, &pose, playback_size(playback, mark->object));
            /* Hexes narrow toward the bottom, where the heads of the next row are. */
            const int taper = camera->projection.tiling.shape ? camera->unit / 6 : 0;
            layout = (Layout){box, pose.opacity, .top = box.y,
                              .ground = box_inset(ground.box, taper, 0)};
        }
        if (is_gauge(mark) && !canvas_is_text(canvas))
            draw_gauge(canvas, camera, &layout, mark);
        else if (!is_gauge(mark) && icon)
            draw_icon(canvas, camera, &layout, icon,
                      layout.opacity * (mark->flags & TW_FAINT ? 0.6F : 1));
        else if (!is_gauge(mark) && mark->text)
            draw_text(canvas, &layout, mark);
    }
}
