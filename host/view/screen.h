/* A back end: it draws a list of strokes, plays sounds, and reports keys and the mouse. The window
 * counts in pixels and the terminal in characters; nothing else tells them apart. */
#ifndef HOST_VIEW_SCREEN_H
#define HOST_VIEW_SCREEN_H

#include "content/key_bindings.h"
#include "content/theme.h"
#include "mods/reload/reloader.h"
#include "view/outline.h"
#include "view/panel_abi.h"

/* Of a preview's numbers, which a server and its clients must agree on whatever their themes. */
enum { LOSS_COLOUR = 0xff8274, GAIN_COLOUR = 0x8bd672 };

typedef enum Face {
    FACE_BODY,
    FACE_SMALL,
    FACE_BOLD,
    FACE_LOUD,
    FACE_TITLE,
    FACE_MONO,
    FACE_DISPLAY, /* a large title */
    FACE_COUNT
} Face;

typedef struct Metrics {
    int width, height;
    float scale; /* pixels to a point; 0 in a terminal */
    int line[FACE_COUNT];
} Metrics;

typedef enum StrokeSort {
    STROKE_FILL,
    STROKE_PLATE,  /* a fill with cut corners, edged in `tint` */
    STROKE_TEXT,   /* one line; it covers only its own letters */
    STROKE_FIGURE, /* a sprite, or else the visual's shape and glyph, or else `text` */
    STROKE_TILE
} StrokeSort;

typedef struct Stroke {
    StrokeSort sort;
    Box box;
    uint32_t colour, tint;
    float opacity;
    Face face;
    bool outlined, mirrored;
    float scale, angle, glow; /* of a figure, about the middle of its box */
    float shade;              /* of a figure: how far it is mixed with the background, 0 to 1 */
    /* Unless null, a fill, a figure or a tile covers only this, from the top left of its box. */
    const Facet *facet;
    const char *text;
    const Visual *visual;
    Sprite sprite;
    uint32_t phase; /* how many steps ahead it is in its idle animation */
    const tw_tile *tile;
} Stroke;

typedef VEC(Stroke) Strokes;

typedef enum InputSort {
    INPUT_NONE,
    INPUT_QUIT,
    INPUT_PAN, /* a finger has slid the board by `x` and `y` */
    INPUT_KEY,
    INPUT_MOUSE, /* a button or the wheel */
    INPUT_POINT,
    INPUT_DRAG
} InputSort;

typedef struct Input {
    InputSort sort;
    char key[KEY_SIZE]; /* as [keys] spells it */
    /* What the same key is on a US keyboard or with Num Lock off, or "". */
    char stand_in[KEY_SIZE];
    uint32_t code; /* the character that it types, or 0 */
    bool keypad;
    bool repeated;
    Compass diagonal; /* where a stick points, if that is between two of its keys */
    int x, y;
} Input;

enum { THUMBNAIL_WIDTH = 256, THUMBNAIL_HEIGHT = 160 }; /* in pixels */

typedef struct Screen Screen;

/* Each back end's own struct begins with this. Calls that it lacks are null. */
struct Screen {
    void (*close)(Screen *screen);
    /* `scale` is the one wanted, or 0 for the display's own. */
    Metrics (*measure)(Screen *screen, float scale);
    int (*text_width)(Screen *screen, Face face, const char *text);
    /* How many bytes go on the first line: at least one character, and whole words if it can. */
    size_t (*line_length)(Screen *screen, Face face, const char *text, int room, bool by_words);
    /* Waits up to `timeout_ms` for something to happen, and sets `*stale` if it needs drawing. */
    Input (*wait)(Screen *screen, int timeout_ms, bool *stale);
    void (*draw)(Screen *screen, const Strokes *strokes);
    void (*play)(Screen *screen, const Sound *sound, int volume); /* in per cent */
    tw_extent (*image_extent)(Screen *screen, const char *path);
    bool (*screenshot)(Screen *screen, const char *path, Report *report);
    /* As that, cropped and scaled to the size below. A failure leaves any old file as it was. */
    void (*thumbnail)(Screen *screen, const char *path);
    /* Stops the program until the shell resumes it. */
    void (*suspend)(Screen *screen);
    /* Takes on a theme's fonts and icon, if they have changed. Called before each frame. */
    void (*set_theme)(Screen *screen, const Theme *theme);
    void (*set_title)(Screen *screen, const char *title); /* also before each frame */
    /* Called before each wait, with null for silence. If that is another file than the last, the
     * last fades out and it fades in. Otherwise only the volume may change. */
    void (*play_music)(Screen *screen, const Sound *music, int volume);
    void (*set_fullscreen)(Screen *screen, bool fullscreen);
    bool fullscreen;       /* whether it is so now, which the back end keeps up to date */
    bool fullscreen_asked; /* what it was last asked for */
    bool pad_in_use;       /* the last press was a controller's, so hints name its buttons */
    uint32_t background;   /* the theme's */
    Notices problems;      /* for the player to be told, and cleared */
    int idle_ms;           /* the longest wait, where no file can change meanwhile; else 0 */
    bool has_touch;        /* and likely no keyboard or mouse */
    bool cannot_quit;      /* as in a page, so no button offers to */
    bool has_stderr;       /* what is printed there comes back among the problems */
};

static inline bool screen_is_touched(const Screen *screen) {
    return screen->has_touch && !screen->pad_in_use;
}

/* Zeroed lets the window choose. */
typedef struct WindowPlace {
    int x, y, width, height;
} WindowPlace;

/* Returns null, with the reason, if there is no display. It keeps `*place` up to date. */
Screen *window_open(WindowPlace *place, Report *report);

/* A key that types nothing. `modifiers` is a sum of KeyModifier, here and below. */
Input input_named(const char *name, unsigned modifiers);
/* A key that has a character, and may stand in for another character, or for none with 0. */
Input input_typed(uint32_t code, uint32_t stand_in, unsigned modifiers);
/* The keypad's key that has this digit or '.' on it. `code` is what it types, or 0. */
Input input_keypad(char label, uint32_t code, unsigned modifiers);
/* `button` is as [keys] spells it, or "" for a movement. */
Input input_mouse(InputSort sort, const char *button, int x, int y);
/* From one colour to another, by a share from 0 to 1. */
uint32_t colour_mix(uint32_t from, uint32_t to, float share);

#endif
