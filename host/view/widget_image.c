/* A widget's picture: as an image of its own, as a screen's backdrop, or under an area. */
#include "view/canvas.h"

enum { USUAL_SIZE = 64 }; /* in points, of an image that has no size and no sprite */

const Visual *widget_icon(const Canvas *canvas, const tw_widget *widget) {
    const Visual *visual = catalog_get(canvas->world->catalog, TW_SPACE_VISUAL, widget->visual);
    return visual ? visual : visual_of_object(canvas->world, widget->object);
}

/* In the middle of a box, with the tile's proportions: the largest within it, or the least that
 * covers it. */
static Box fitted(Box box, tw_extent tile, bool covers) {
    const int64_t width = (int64_t)box.h * tile.width / tile.height;
    const int64_t height = (int64_t)box.w * tile.height / tile.width;
    const bool by_height = (width <= box.w) != covers;
    const int w = by_height ? (int)width : box.w;
    const int h = by_height ? box.h : (int)height;
    return (Box){box.x + (box.w - w) / 2, box.y + (box.h - h) / 2, w, h};
}

static Sprite sprite_of(const Canvas *canvas, const tw_widget *widget, const Visual *visual) {
    if (canvas_is_text(canvas))
        return (Sprite){0};
    if (widget->picture > 0 && (size_t)widget->picture <= canvas->pictures.count)
        return (Sprite){.sheet = &canvas->pictures.items[widget->picture - 1]};
    return visual ? visual->sprite : (Sprite){0};
}

static int own_height(const Canvas *canvas, int width, const tw_widget *widget, Sprite sprite) {
    if (sprite.sheet && (widget->width || widget->sort == TW_AREA))
        return fitted((Box){0, 0, width, 4 * width}, sprite.sheet->tile, false).h;
    return widget->sort == TW_AREA ? width / (canvas_is_text(canvas) ? 4 : 2)
                                   : span(canvas, USUAL_SIZE, 1);
}

Box widget_draw_image(Canvas *canvas, Box box, const tw_widget *widget) {
    const Visual *visual = widget_icon(canvas, widget);
    const Sprite sprite = sprite_of(canvas, widget, visual);
    const bool backdrop = widget->flags & TW_BACKDROP;
    const float opacity = widget->flags & TW_FAINT ? 0.45F : 1;
    box.h = box.h ? box.h : own_height(canvas, box.w, widget, sprite);
    if (sprite.sheet) {
        box = fitted(box, sprite.sheet->tile, backdrop);
        VEC_PUSH(canvas->strokes,
                 (Stroke){STROKE_FIGURE, box, .opacity = 1, .scale = 1, .shade = 1 - opacity,
                          .visual = visual, .sprite = sprite});
    } else if (visual && !backdrop && widget->sort == TW_IMAGE) {
        const int side = canvas_is_text(canvas) ? 1 : LESSER(box.w, box.h);
        canvas_icon(canvas,
                    (Box){box.x + (box.w - side) / 2, box.y + (box.h - side) / 2, side, side},
                    visual, NULL, opacity);
    } else if (widget->colour) {
        canvas_fill(canvas, box, widget->colour, opacity);
    }
    return box;
}
