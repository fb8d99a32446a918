#include "view/canvas.h"

void canvas_begin(Canvas *canvas, const World *world, float scale) {
    arena_free(&canvas->arena);
    canvas->world = world;
    canvas->theme = &catalog_content(world->catalog)->theme;
    canvas->screen->background = canvas->theme->background;
    if (canvas->screen->set_theme)
        canvas->screen->set_theme(canvas->screen, canvas->theme);
    canvas->metrics = canvas->screen->measure(canvas->screen, scale);
    canvas->strokes.count = canvas->hotspots.count = 0;
    canvas->wanted = canvas->edited = NULL;
    for (size_t i = 0; i < MOST_SCROLLERS; i++)
        canvas->scrollers[i].column = NULL;
}

void canvas_free(Canvas *canvas) {
    arena_free(&canvas->arena);
    VEC_FREE(canvas->strokes);
    VEC_FREE(canvas->hotspots);
}

const Hotspot *canvas_hotspot(const Canvas *canvas, int x, int y) {
    for (size_t i = canvas->hotspots.count; i-- > 0;)
        if (box_holds(canvas->hotspots.items[i].box, x, y))
            return &canvas->hotspots.items[i];
    return NULL;
}

void canvas_fill(Canvas *canvas, Box box, uint32_t colour, float opacity) {
    if (box.w > 0 && box.h > 0)
        VEC_PUSH(canvas->strokes, (Stroke){STROKE_FILL, box, colour, .opacity = opacity});
}

void canvas_lay(Canvas *canvas, Stroke stroke, Facet facet) {
    stroke.box = outline_box(&facet.outline);
    facet.outline = outline_moved(facet.outline, -stroke.box.x, -stroke.box.y);
    facet.origin = (Pixel){facet.origin.x - stroke.box.x, facet.origin.y - stroke.box.y};
    stroke.facet = arena_copy(&canvas->arena, &facet, sizeof facet);
    if (stroke.box.w > 0 && stroke.box.h > 0)
        VEC_PUSH(canvas->strokes, stroke);
}

void canvas_polygon(Canvas *canvas, Outline outline, uint32_t colour, float opacity) {
    canvas_lay(canvas, (Stroke){STROKE_FILL, .colour = colour, .opacity = opacity},
               (Facet){.outline = outline});
}

void canvas_plate(Canvas *canvas, Box box, uint32_t colour, uint32_t edge) {
    VEC_PUSH(canvas->strokes, (Stroke){STROKE_PLATE, box, colour, edge, .opacity = 1});
}

void canvas_border(Canvas *canvas, Box box, int thick, uint32_t colour, float opacity) {
    const Box inner = box_inset(box, thick, thick);
    canvas_fill(canvas, (Box){box.x, box.y, box.w, thick}, colour, opacity);
    canvas_fill(canvas, (Box){box.x, inner.y + inner.h, box.w, thick}, colour, opacity);
    canvas_fill(canvas, (Box){box.x, inner.y, thick, inner.h}, colour, opacity);
    canvas_fill(canvas, (Box){inner.x + inner.w, inner.y, thick, inner.h}, colour, opacity);
}

void canvas_ring(Canvas *canvas, Box box) {
    canvas_border(canvas, box, span(canvas, 3, 0), canvas->theme->accent, 1);
}

static const char *as_shown(const Canvas *canvas, Arena *arena, const char *text, Face face) {
    return unmarked(arena, face == FACE_MONO ? text : translate(canvas->language, arena, text));
}

void canvas_icon(Canvas *canvas, Box box, const Visual *visual, const char *name, float opacity) {
    const Sheet *sheet = visual && !canvas_is_text(canvas) ? visual->sprite.sheet : NULL;
    if (sheet)
        box = box_inset(box, GREATER(box.w - box.h * sheet->tile.width / sheet->tile.height, 0) / 2,
                        GREATER(box.h - box.w * sheet->tile.height / sheet->tile.width, 0) / 2);
    VEC_PUSH(canvas->strokes,
             (Stroke){STROKE_FIGURE, box, visual ? visual->colour : canvas->theme->accent,
                      .opacity = opacity, .scale = 1,
                      .text = as_shown(canvas, &canvas->arena, name, FACE_BODY), .visual = visual,
                      .sprite = visual ? visual->sprite : (Sprite){0}});
}

static int width_of(const Canvas *canvas, Face face, const char *text) {
    return text && *text ? canvas->screen->text_width(canvas->screen, face, text) : 0;
}

int canvas_text_width(const Canvas *canvas, Face face, const char *text) {
    CLEANUP(arena_free) Arena arena = {0};
    return width_of(canvas, face, as_shown(canvas, &arena, text, face));
}

static void put_line(Canvas *canvas, Box box, const char *line, TextStyle style) {
    int width = width_of(canvas, style.face, line);
    box.x += (box.w - width) * (int)style.align / 2;
    box.w = width;
    box.h = canvas->metrics.line[style.face];
    VEC_PUSH(canvas->strokes,
             (Stroke){STROKE_TEXT, box, style.colour, .opacity = 1, .face = style.face,
                      .outlined = style.outlined, .text = line});
}

int canvas_text(Canvas *canvas, Box box, const char *text, TextStyle style) {
    int top = box.y;
    text = as_shown(canvas, &canvas->arena, text, style.face);
    for (; text && *text; box.y += canvas->metrics.line[style.face]) {
        size_t length = canvas->screen->line_length(canvas->screen, style.face, text, box.w, true);
        put_line(canvas, box, arena_slice(&canvas->arena, text, length), style);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    return box.y - top;
}

void canvas_line(Canvas *canvas, Box box, const char *text, TextStyle style) {
    text = as_shown(canvas, &canvas->arena, text, style.face);
    if (!text || !*text)
        return;
    if (width_of(canvas, style.face, text) > box.w) {
        int room = box.w - width_of(canvas, style.face, "…");
        text = arena_format(
            &canvas->arena, "%.*s…",
            (int)canvas->screen->line_length(canvas->screen, style.face, text, room, false), text);
    }
    box.y += (box.h - canvas->metrics.line[style.face]) / 2;
    put_line(canvas, box, text, style);
}
