#include "view/scene.h"

void scene_begin(Scene *scene, const World *world, float scale) {
    arena_free(&scene->arena);
    scene->world = world;
    scene->metrics = scene->screen->measure(scene->screen, scale);
    scene->strokes.count = scene->hotspots.count = 0;
}

void scene_free(Scene *scene) {
    arena_free(&scene->arena);
    VEC_FREE(scene->strokes);
    VEC_FREE(scene->hotspots);
}

const Hotspot *scene_hotspot(const Scene *scene, int x, int y) {
    for (size_t i = scene->hotspots.count; i-- > 0;)
        if (box_holds(scene->hotspots.items[i].box, x, y))
            return &scene->hotspots.items[i];
    return NULL;
}

void scene_fill(Scene *scene, Box box, uint32_t colour, float opacity) {
    if (box.w > 0 && box.h > 0)
        VEC_PUSH(scene->strokes, (Stroke){STROKE_FILL, box, colour, .opacity = opacity});
}

void scene_plate(Scene *scene, Box box, uint32_t colour, uint32_t edge) {
    VEC_PUSH(scene->strokes, (Stroke){STROKE_PLATE, box, colour, edge, .opacity = 1});
}

void scene_icon(Scene *scene, Box box, const Visual *visual, const char *name, float opacity) {
    VEC_PUSH(scene->strokes,
             (Stroke){STROKE_FIGURE, box, visual ? visual->colour : ACCENT, .opacity = opacity,
                      .scale = 1, .text = name, .visual = visual,
                      .sprite = visual ? visual->sprite : (Sprite){0}});
}

int scene_text_width(const Scene *scene, Face face, const char *text) {
    int width = 0;
    while (text && *text)
        width += scene->screen->advance(scene->screen, face, next_character(&text, 0xfffd));
    return width;
}

/* How many bytes go on a line: at least one character, and whole words if it can. */
static size_t line_length(const Scene *scene, Face face, const char *text, int room,
                          bool by_words) {
    const char *at = text;
    const char *space = text;
    for (int width = 0; *at && *at != '\n';) {
        const char *here = at;
        space = *at == ' ' && by_words ? at : space;
        width += scene->screen->advance(scene->screen, face, next_character(&at, 0xfffd));
        if (width > room && here > text)
            return (size_t)((space > text ? space : here) - text);
    }
    return (size_t)(at - text);
}

static void put_line(Scene *scene, Box box, const char *line, Lettering lettering) {
    int width = scene_text_width(scene, lettering.face, line);
    box.x += (box.w - width) * (int)lettering.align / 2;
    box.w = width;
    box.h = scene->metrics.line[lettering.face];
    VEC_PUSH(scene->strokes,
             (Stroke){STROKE_TEXT, box, lettering.colour, .opacity = 1, .face = lettering.face,
                      .outlined = lettering.outlined, .text = line});
}

int scene_text(Scene *scene, Box box, const char *text, Lettering lettering) {
    int top = box.y;
    for (; text && *text; box.y += scene->metrics.line[lettering.face]) {
        size_t length = line_length(scene, lettering.face, text, box.w, true);
        put_line(scene, box, arena_slice(&scene->arena, text, length), lettering);
        text += length + (text[length] == ' ' || text[length] == '\n');
    }
    return box.y - top;
}

void scene_line(Scene *scene, Box box, const char *text, Lettering lettering) {
    if (!text || !*text)
        return;
    if (scene_text_width(scene, lettering.face, text) > box.w) {
        int room = box.w - scene_text_width(scene, lettering.face, "…");
        text = arena_format(&scene->arena, "%.*s…",
                            (int)line_length(scene, lettering.face, text, room, false), text);
    }
    box.y += (box.h - scene->metrics.line[lettering.face]) / 2;
    put_line(scene, box, text, lettering);
}
