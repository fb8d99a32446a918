/* One frame, as strokes for a back end to draw and the places in it that answer the mouse. */
#ifndef HOST_VIEW_CANVAS_H
#define HOST_VIEW_CANVAS_H

#include "view/screen.h"

/* For the host's own widgets: in letters of one width. */
enum { WIDGET_MONO = 1 << 30 };

typedef struct Hotspot {
    Box box;
    const tw_widget *widget; /* null where the area only keeps clicks off the board */
} Hotspot;

typedef struct Canvas {
    Screen *screen;
    const World *world;
    Metrics metrics;
    Arena arena;
    Strokes strokes;
    VEC(Hotspot) hotspots;
    int pointer_x, pointer_y;
} Canvas;

static inline bool canvas_is_text(const Canvas *canvas) { return canvas->metrics.scale == 0; }

/* A length: so many points in a window, or so many characters in a terminal. */
static inline int span(const Canvas *canvas, int points, int characters) {
    return canvas_is_text(canvas) ? characters
                                  : (int)((float)points * canvas->metrics.scale + 0.5F);
}

void canvas_begin(Canvas *canvas, const World *world, float scale);
void canvas_free(Canvas *canvas);
/* The topmost at a point, or null. */
const Hotspot *canvas_hotspot(const Canvas *canvas, int x, int y);

void canvas_fill(Canvas *canvas, Box box, uint32_t colour, float opacity);
void canvas_polygon(Canvas *canvas, Outline outline, uint32_t colour, float opacity);
/* Adds a stroke that is laid on a facet, whose place on the screen gives the stroke its box. */
void canvas_lay(Canvas *canvas, Stroke stroke, Facet facet);
void canvas_plate(Canvas *canvas, Box box, uint32_t colour, uint32_t edge);
/* A visual's first sprite, as large as fits, or with no visual the first letter of `name`. */
void canvas_icon(Canvas *canvas, Box box, const Visual *visual, const char *name, float opacity);

typedef enum Align { ALIGN_LEFT, ALIGN_MIDDLE, ALIGN_RIGHT } Align;

typedef struct TextStyle {
    Face face;
    uint32_t colour;
    Align align;
    bool outlined;
} TextStyle;

/* A null text is empty. */
int canvas_text_width(const Canvas *canvas, Face face, const char *text);
/* Wraps a text to the box's width, from its top, and returns the height that it took. */
int canvas_text(Canvas *canvas, Box box, const char *text, TextStyle style);
/* One line, half way down the box. What does not fit ends in an ellipsis. */
void canvas_line(Canvas *canvas, Box box, const char *text, TextStyle style);

/* widget_layout.c. Lays widgets out from the top of the box, leaving out what would cross its
 * bottom, and returns the height that they took. The widgets must last as long as the canvas. */
int canvas_widgets(Canvas *canvas, Box box, const Widgets *widgets, Align align);
/* The same, with no limit to the height, leaving the canvas as it was. */
int canvas_widgets_height(Canvas *canvas, int width, const Widgets *widgets);

/* widget.c */
/* Whether a click or a drag along it gives its command with a value. */
bool widget_is_slider(const tw_widget *widget);
int widget_width(Canvas *canvas, const tw_widget *widget, int room); /* beside others */
int widget_draw(Canvas *canvas, Box box, const tw_widget *widget,
                Align align); /* returns its height */

#endif
