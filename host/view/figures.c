#include "view/figures.h"

#include <math.h>

enum { GLIDE_MS = 260, FARTHEST = 1 << 14 };

/* A plugin may give any number at all. */
static int within_reach(int32_t length) { return LESSER(GREATER(length, -FARTHEST), FARTHEST); }

static float glide_at(const Glide *glide, float from, int32_t to, double now) {
    const float left = now < 0 ? 0 : 1 - fminf(fmaxf((float)(now - glide->start) / GLIDE_MS, 0), 1);
    return (float)to + (from - (float)to) * left * left;
}

/* The glides of the last frame whose figures are not in this one. */
static Glides vanished_glides(const Glides *glides, const ScreenFigures *figures) {
    Glides vanished = {0};
    EACH (glide, *glides) {
        bool stays = false;
        EACH (figure, *figures)
            stays |= figure->id == glide->id;
        if (!stays)
            VEC_PUSH(vanished, *glide);
    }
    return vanished;
}

/* One whose goal has changed sets off again from where it has got to. A new one takes over from one
 * that has vanished, as a card does from the back that stood for it. */
static Glide glide_of(const Glides *glides, Glides *vanished, const tw_figure *figure, double now) {
    const int32_t x = within_reach(figure->x);
    const int32_t y = within_reach(figure->y);
    const Glide *old = NULL;
    EACH (each, *glides)
        old = each->id == figure->id ? each : old;
    if (old && old->to_x == x && old->to_y == y)
        return *old;
    if (!old && vanished->count)
        old = &vanished->items[--vanished->count];
    if (!old)
        return (Glide){
            figure->id, (float)within_reach(figure->from_x), (float)within_reach(figure->from_y), x,
            y,          now + within_reach(figure->delay)};
    return (Glide){figure->id,
                   glide_at(old, old->from_x, old->to_x, now),
                   glide_at(old, old->from_y, old->to_y, now),
                   x,
                   y,
                   fmax(now, old->start)};
}

/* Whether the player has to choose among its holder's contents, and cannot choose this. */
static bool is_ruled_out(const World *world, const Picks *picks, tw_object object) {
    const tw_value holder = world_attribute(world, object, ATTR_INSIDE);
    if (objects_have(&picks->open, object) || objects_have(&picks->picked, object))
        return false;
    EACH (open, picks->open)
        if (holder && holder != TW_GAME && world_attribute(world, *open, ATTR_INSIDE) == holder)
            return true;
    return false;
}

static void draw_figure(Canvas *canvas, const tw_figure *figure, Box box, float shade) {
    const Visual *visual =
        figure->visual ? catalog_get(canvas->world->catalog, TW_SPACE_VISUAL, figure->visual)
                       : visual_of_object(canvas->world, figure->object);
    const uint32_t ink = figure->colour ? figure->colour & 0xffffff
                         : visual       ? visual->colour
                                        : canvas->theme->ink;
    TextStyle style = {FACE_BOLD, colour_mix(ink, canvas->theme->background, shade), ALIGN_MIDDLE,
                       false};
    if (visual && visual->sprite.sheet && !canvas_is_text(canvas)) {
        canvas_icon(canvas, box, visual, NULL, 1);
        Stroke *stroke = &canvas->strokes.items[canvas->strokes.count - 1];
        stroke->sprite.column += (int32_t)((uint32_t)figure->frame % (uint32_t)visual->frames);
        stroke->tint = canvas->theme->background;
        stroke->glow = shade;
        return;
    }
    if (figure->visual || figure->object) {
        const uint32_t ground = colour_mix(
            !visual || visual->ground == TW_NO_COLOUR ? canvas->theme->plate : visual->ground,
            canvas->theme->background, shade);
        canvas_plate(canvas, box, ground, colour_mix(ground, canvas->theme->background, 0.6F));
        box = box_inset(box, span(canvas, 4, 0), span(canvas, 2, 0));
        box.h = canvas->metrics.line[FACE_BOLD];
        style.align = ALIGN_LEFT;
    }
    canvas_line(canvas, box, figure->text, style);
}

/* What is picked stands out of its row, and what is pointed at a little. The hotspot stays behind,
 * or the figure would slip from under the mouse. */
static void draw_with_picks(Canvas *canvas, const tw_figure *figure, Box box, const Picks *picks) {
    const tw_object object = figure->object;
    const bool picked = objects_have(&picks->picked, object);
    const bool pointed = object == picks->pointed && (picked || objects_have(&picks->open, object));
    const int lift = picked ? GREATER(box.h / 4, 1) : pointed ? box.h / 10 : 0;
    const Box lifted = {box.x, box.y - lift, box.w, box.h};
    const tw_widget widget = {.sort = TW_MARK, .object = object};
    draw_figure(canvas, figure, lifted, is_ruled_out(canvas->world, picks, object) ? 0.3F : 0);
    if (pointed && canvas->screen->pad_in_use)
        canvas_ring(canvas, lifted);
    if (pointed && canvas_is_text(canvas)) {
        canvas_fill(canvas, lifted, canvas->theme->accent, 0.7F);
        canvas_line(canvas, (Box){box.x, lifted.y + box.h - 1, box.w, 1}, "^",
                    (TextStyle){FACE_BOLD, canvas->theme->background, ALIGN_MIDDLE, false});
    }
    VEC_PUSH(canvas->hotspots, (Hotspot){{box.x, lifted.y, box.w, box.h + lift},
                                         arena_copy(&canvas->arena, &widget, sizeof widget)});
}

bool figures_draw(Canvas *canvas, Box area, const ScreenFigures *figures, const Picks *picks,
                  Glides *glides, double now) {
    CLEANUP(vec_free) Glides vanished = vanished_glides(glides, figures);
    Glides current = {0};
    bool moving = false;
    EACH (figure, *figures) {
        Box box = {area.x + within_reach(figure->x), area.y + within_reach(figure->y),
                   within_reach(figure->width), within_reach(figure->height)};
        if (figure->id) {
            const Glide glide = glide_of(glides, &vanished, figure, now);
            VEC_PUSH(current, glide);
            box.x = area.x + (int)lroundf(glide_at(&glide, glide.from_x, glide.to_x, now));
            box.y = area.y + (int)lroundf(glide_at(&glide, glide.from_y, glide.to_y, now));
            moving |= now >= 0 && now < glide.start + GLIDE_MS;
            if (now >= 0 && now < glide.start)
                continue;
        }
        if (box.w > 0 && box.h > 0 && figure->object)
            draw_with_picks(canvas, figure, box, picks);
        else if (box.w > 0 && box.h > 0)
            draw_figure(canvas, figure, box, 0);
    }
    VEC_FREE(*glides);
    *glides = current;
    return moving;
}
