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

/* A column that scrolls. Only `first` lasts from frame to frame. */
typedef struct Scroller {
    size_t first; /* how many of its widgets are above it */
    size_t shown;
    Box box;
    const tw_widget *column; /* null if it is not drawn */
} Scroller;

typedef VEC(Sheet) Pictures;

typedef struct Canvas {
    Screen *screen;
    const World *world;
    const Language *language; /* into which each text is put as it is measured or drawn */
    const Theme *theme;
    Metrics metrics;
    float text_size; /* by which the player has multiplied the scale of all but the board */
    Arena arena;
    Strokes strokes;
    VEC(Hotspot) hotspots;
    int pointer_x, pointer_y;
    Scroller scrollers[MOST_SCROLLERS];
    const tw_widget *wanted; /* which its column scrolls to, or null */
    const tw_widget *edited; /* the entry that is being typed in, or null */
    Pictures pictures;
} Canvas;

static inline bool canvas_is_text(const Canvas *canvas) { return canvas->metrics.scale == 0; }

/* A length: so many points in a window, or so many characters in a terminal. */
static inline int span(const Canvas *canvas, int points, int characters) {
    return canvas_is_text(canvas) ? characters
                                  : (int)((float)points * canvas->metrics.scale + 0.5F);
}

/* The same for a widget's own width or height. */
static inline int span_across(const Canvas *canvas, int points) {
    return span(canvas, points, (points + 9) / 10);
}

static inline int span_down(const Canvas *canvas, int points) {
    return span(canvas, points, (points + 19) / 20);
}

/* As span, for what the player's size of text does not change. */
static inline int board_span(const Canvas *canvas, int points) {
    return span(canvas, (int)((float)points / canvas->text_size), 0);
}

/* Whether it is as narrow or as low as a phone's. */
static inline bool canvas_is_small(const Canvas *canvas) {
    const Metrics *metrics = &canvas->metrics;
    return metrics->width < board_span(canvas, 600) ||
           (canvas->screen->has_touch && metrics->height < board_span(canvas, 480));
}

/* Whether it is too narrow to have the side panels beside the board. */
static inline bool canvas_is_upright(const Canvas *canvas) {
    return canvas->metrics.width < LESSER(canvas->metrics.height, span(canvas, 900, 0));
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
void canvas_border(Canvas *canvas, Box box, int thick, uint32_t colour,
                   float opacity);         /* inside it */
void canvas_ring(Canvas *canvas, Box box); /* a border that shows the focus */
/* frames.c. A plate in one of the theme's frames; and, once all is laid out, making those drawable.
 */
void canvas_frame(Canvas *canvas, Box box, FrameSort sort);
void canvas_slice_frames(Canvas *canvas);
/* idle.c. Gives resting sprites their frames at a time, and returns when one next changes, or 0. */
double canvas_play_idle(Canvas *canvas, double now);
/* A visual's first sprite, as large as fits, or with no visual the first letter of `name`. */
void canvas_icon(Canvas *canvas, Box box, const Visual *visual, const char *name, float opacity);

typedef enum Align { ALIGN_LEFT, ALIGN_MIDDLE, ALIGN_RIGHT } Align;

typedef struct TextStyle {
    Face face;
    uint32_t colour;
    Align align;
    bool outlined;
} TextStyle;

/* These translate their text, unless it is in FACE_MONO. A null text is empty. */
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

/* Those that are left without the first few, of which a row or a column counts as one. At least one
 * is left, and `*skipped` is lowered to suit. */
Widgets widgets_from(const Widgets *widgets, size_t *skipped);
/* The next after a widget and all that it holds. */
const tw_widget *widget_after(const tw_widget *widget);
bool widget_grows(const tw_widget *widget);

/* widget_image.c */
const Visual *widget_icon(const Canvas *canvas, const tw_widget *widget); /* or null */
/* Draws an image or an area in a box, whose height may be 0 for any, and returns what it covers. */
Box widget_draw_image(Canvas *canvas, Box box, const tw_widget *widget);

/* widget.c */
/* A key as the keyboard labels it, such as ";" where [keys] says "semicolon". Null stays null. */
const char *key_label(Arena *arena, const char *key);
/* Whether a click or a drag along it gives its command with a value. */
bool widget_is_slider(const tw_widget *widget);
int widget_width(Canvas *canvas, const tw_widget *widget, int room); /* beside others */
int widget_draw(Canvas *canvas, Box box, const tw_widget *widget,
                Align align); /* returns its height */

#endif
