/* One frame, as strokes for a back end to draw and the places in it that answer the mouse. */
#ifndef HOST_VIEW_SCENE_H
#define HOST_VIEW_SCENE_H

#include "view/screen.h"

/* For the host's own widgets: in letters of one width. */
enum { WIDGET_MONO = 1 << 30 };

typedef struct Hotspot {
    Box box;
    const tw_widget *widget; /* null where a click is only kept from the board */
} Hotspot;

typedef struct Scene {
    Screen *screen;
    const World *world;
    Metrics metrics;
    Arena arena;
    Strokes strokes;
    VEC(Hotspot) hotspots;
    int pointer_x, pointer_y;
} Scene;

static inline bool box_holds(Box box, int x, int y) {
    return x >= box.x && y >= box.y && x < box.x + box.w && y < box.y + box.h;
}

static inline Box box_inset(Box box, int x, int y) {
    return (Box){box.x + x, box.y + y, box.w - 2 * x, box.h - 2 * y};
}

static inline bool scene_is_text(const Scene *scene) { return scene->metrics.scale == 0; }

/* A length: so many points in a window, or so many characters in a terminal. */
static inline int span(const Scene *scene, int points, int characters) {
    return scene_is_text(scene) ? characters : (int)((float)points * scene->metrics.scale + 0.5F);
}

void scene_begin(Scene *scene, const World *world, float scale);
void scene_free(Scene *scene);
/* The topmost at a point, or null. */
const Hotspot *scene_hotspot(const Scene *scene, int x, int y);

void scene_fill(Scene *scene, Box box, uint32_t colour, float opacity);
void scene_plate(Scene *scene, Box box, uint32_t colour, uint32_t edge);
/* A visual's first sprite, or with no visual the first letter of `name`. */
void scene_icon(Scene *scene, Box box, const Visual *visual, const char *name, float opacity);

typedef enum Align { ALIGN_LEFT, ALIGN_MIDDLE, ALIGN_RIGHT } Align;

typedef struct Lettering {
    Face face;
    uint32_t colour;
    Align align;
    bool outlined;
} Lettering;

/* A null text is empty. */
int scene_text_width(const Scene *scene, Face face, const char *text);
/* Wraps a text to the box's width, from its top, and returns the height that it took. */
int scene_text(Scene *scene, Box box, const char *text, Lettering lettering);
/* One line, half way down the box. What does not fit ends in an ellipsis. */
void scene_line(Scene *scene, Box box, const char *text, Lettering lettering);

/* layout.c. Lays widgets out from the top of the box, leaving out what would cross its bottom, and
 * returns the height that they took. The widgets must last as long as the scene. */
int scene_widgets(Scene *scene, Box box, const Widgets *widgets, Align align);
/* The same, with no limit to the height, leaving the scene as it was. */
int scene_widgets_height(Scene *scene, int width, const Widgets *widgets);

/* widget.c */
/* Whether a click or a drag along it gives its command with a value. */
bool widget_is_slider(const tw_widget *widget);
int widget_width(Scene *scene, const tw_widget *widget, int room); /* beside others */
int widget_draw(Scene *scene, Box box, const tw_widget *widget,
                Align align); /* returns its height */

#endif
