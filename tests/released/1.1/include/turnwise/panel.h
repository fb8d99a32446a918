/* Panels: a game's display and menus. A panel reads its seat's picture and emits widgets, which the
 * host lays out in a window or a terminal. It cannot write: a button gives a command. */
#ifndef TURNWISE_PANEL_H
#define TURNWISE_PANEL_H

#include "grid.h"
#include "view.h"

typedef int32_t tw_panel_place;
enum {
    TW_BESIDE_BOARD,
    TW_ABOVE_BOARD,
    TW_BELOW_BOARD,
    TW_POPUP, /* over the board, whenever it emits anything */
    TW_BOARD, /* for marks, tiles and figures alone */
    /* Fills the window, and has the keys, whenever it emits anything. Only one is shown: the one
     * that was opened, or else the first. Since ABI 1.1. */
    TW_SCREEN,
    /* For tw_set_music alone. It runs last in every frame, whatever is shown. Since ABI 1.1. */
    TW_MUSIC
};

/* What the flags of a tw_panel tell. */
enum {
    TW_OPENED = 1,     /* by `view open NAME`; it then has the keys until it is closed */
    TW_PLAYING = 2,    /* the picture has yet to catch up with the game */
    TW_UNDER_WAY = 4,  /* there is a game to go on with: a move has been made, and it is not over */
    TW_JOINED = 8,     /* the match is a server's, so no other can be started here */
    TW_CONTROLLER = 16 /* the player is using a game controller. Since ABI 1.1. */
};

/* What a panel receives, each time that the screen is drawn. */
typedef struct tw_panel {
    uint32_t size;
    uint32_t flags;
    void *user;
    const void *params;
    const char *game; /* `[game] title` */
    tw_object actor;  /* the object that the player last had to move with, or 0 */
    tw_cell from, to; /* the least and the greatest x and y of the cells in view */
    tw_cell pointer;  /* the cell under the mouse or the aim, or nowhere */
    uint32_t reserved;
    /* The rest since ABI 1.1. */
    float middle_x, middle_y; /* the middle of the view, measured as a tile's place is */
    int64_t clock;            /* real time, in milliseconds from some moment in the past */
    tw_name seat;             /* whose view is on the screen; 0 if it is the whole world */
    /* For tw_draw_figure: the size of the board's area, and the height of a line of text. They are
     * in pixels, or in a terminal, where `line` is 1, in characters. */
    int32_t width, height, line;
    /* Of a popup or a screen, and both 0 when it comes up: what `view page` has set, and which of
     * its widgets that have a command has the focus. */
    int32_t page, focus;
    tw_name music; /* what the level and the earlier panels have chosen; 0 for silence */
    uint32_t reserved_2;
} tw_panel;

typedef struct tw_panel_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES */
    const char *name;
    tw_schema params; /* set in `[panel NAME]`, as are `enabled`, `place` and `order` */
    tw_status (*draw)(tw_ctx *tw, const tw_panel *panel);
    void *user;
    tw_panel_place place;
    int32_t order; /* lower comes first in its place; then as declared */
} tw_panel_desc;

typedef int32_t tw_widget_sort;
enum {
    TW_LINE, /* text, with `detail` at its right; a list is a run of these */
    TW_HEADING,
    TW_TITLE,
    TW_BAR,    /* `value` of `max`; a click gives its command, followed by the value there */
    TW_BUTTON, /* with `visual`, beside others, an icon with its key, and `value` unless 0 */
    TW_MARK,   /* on the board: a gauge on `object`, or at `cell` a text, visual or frame */
    /* The rest since ABI 1.1. */
    TW_IMAGE, /* its icon or `picture`, as large as fits; with neither, a box of `colour` */
    /* A line of at most `max` characters to type in, labelled `text`, which at first holds
     * `detail`. Return gives its command, followed by the line. */
    TW_ENTRY,
    /* These three hold the widgets up to their TW_END. One with a command is a button as a whole.
     */
    TW_ROW,    /* side by side; its widgets with no `width` share what is left */
    TW_COLUMN, /* one below the other, as in a panel itself */
    TW_AREA,   /* an image, on which each of its widgets is centred at its `x` and `y` */
    TW_END
};

/* For a widget's flags, with TW_BESIDE. */
enum {
    TW_FAINT = 1 << 7,  /* not available, or old */
    TW_ACTIVE = 1 << 8, /* chosen */
    TW_ALERT = 1 << 9,
    TW_SPARE = 1 << 10, /* left out, first ones first, where there is no room */
    /* The rest since ABI 1.1. */
    TW_GROWS = 1 << 19,     /* it shares the height that its row or column has left */
    TW_SCROLLS = 1 << 20,   /* a column that scrolls; with no `height` it also grows */
    TW_FRAMED = 1 << 21,    /* a row or a column on a plate */
    TW_CENTRED = 1 << 22,   /* a line's, title's or button's text, or all that a column holds */
    TW_NO_SLIDER = 1 << 23, /* a click on a bar gives its command as it is */
    TW_STAYS = 1 << 24,     /* its command leaves its popup open, as a slider's does */
    TW_BACKDROP = 1 << 25,  /* an image that covers the window, behind a screen */
    TW_LARGE = 1 << 26      /* a line or a title in larger letters */
};

/* Any text may be null. */
typedef struct tw_widget {
    uint32_t size;
    tw_widget_sort sort;
    const char *text, *detail;
    const char *hint;    /* shown while the mouse is over it */
    const char *command; /* given by a click; a `use` that lacks targets is aimed */
    const char *key;     /* which gives it too, as `[keys]` spells it */
    tw_object object;    /* whose visual is its icon */
    tw_value value, max;
    tw_cell cell;
    uint32_t flags;
    uint32_t colour; /* 0xRRGGBB; 0 for the usual, so black is 0x000001 */
    tw_name visual;  /* its icon */
    tw_name ability; /* of an offer */
    uint32_t reserved;
    /* The rest since ABI 1.1. A size is in points, of which a terminal's character is 10 by 20; 0
     * leaves it to the host. */
    int32_t width, height;
    int32_t x, y;    /* in an area: thousandths of its width and height */
    int32_t picture; /* one of the host's, from a listing; or 0 */
    uint32_t reserved_2;
} tw_widget;

/* The lists that the host keeps for panels. */
typedef int32_t tw_listing;
enum {
    TW_OFFERS,   /* a button for each ability, faint with the reason as `detail` if it is refused */
    TW_OPTIONS,  /* while a choice waits: its prompt, then a button for each option */
    TW_MESSAGES, /* a line for each of the last messages and notices, oldest first */
    TW_KEYS,     /* a line for each key that is bound, with its command */
    /* Perhaps a line on what a new game would keep or, with TW_ALERT, replace; a button for each
     * saved game, with a slot's number as `value`; an entry if one can be saved. Since ABI 1.1. */
    TW_SAVES,
    /* In a match that was joined, a line for each seat: TW_ACTIVE if it has a move, TW_FAINT if its
     * player is away, and as `value` its seconds left, or -1. Since ABI 1.1. */
    TW_PLAYERS,
    /* The rest, since ABI 1.1, are for a screen of settings. Each widget's command changes its
     * setting, and what has no effect here is left out. A slider or a button for each setting, with
     * its `value`, and that in words as `detail`. */
    TW_PLAYER_SETTINGS,
    TW_LANGUAGES, /* a button for each, by its own name; TW_ACTIVE for the one in use */
    /* A button for each action, with its `key`, and as `detail` its key on a controller. It is
     * TW_ACTIVE while it waits for the new key to be pressed. */
    TW_BINDINGS,
    TW_MODS /* a button for each: TW_ACTIVE if loaded, TW_FAINT if off, TW_ALERT if refused */
};

/* For a tile's flags. The diagonal flip, which exchanges x and y, comes first. */
enum {
    TW_FLIP_ACROSS = 1 << 11,
    TW_FLIP_DOWN = 1 << 12,
    TW_FLIP_DIAGONAL = 1 << 13,
    TW_KEYED = 1 << 14,  /* the colour `key` is transparent */
    TW_TINTED = 1 << 15, /* its colours are multiplied by `tint` */
    /* These two need no image. Since ABI 1.1. */
    TW_FILLED = 1 << 17,     /* an upright box of the colour `tint` */
    TW_OWN_TERRAIN = 1 << 18 /* the terrain of the cell x,y again, in the game's own visual */
};

/* A piece of an image file, on the level in view, under all objects. */
typedef struct tw_tile {
    uint32_t size;
    uint32_t flags;
    const char *image;                /* its path, from the folder of the match's map */
    int32_t left, top, columns, rows; /* the piece, in pixels */
    float x, y, width, height;        /* where it goes, in cells */
    float opacity;
    uint32_t key, tint; /* 0xRRGGBB */
    uint32_t reserved;
    /* The rest since ABI 1.1. */
    double angle;  /* in degrees, clockwise about its middle, after the flips */
    int64_t until; /* if not 0, the panel is drawn again when its `clock` gets there */
} tw_tile;

/* A picture or a label in the board's area that belongs to no cell, such as a card.
 * Since ABI 1.1. */
typedef struct tw_figure {
    uint32_t size;
    /* By default the object's. Its sprite fills the box. With no sprite, or in a terminal, the box
     * is in its `ground` colour, with `text` at the top left. A figure with no visual and no object
     * is only its text, centred. */
    tw_name visual;
    const char *text; /* may be null */
    tw_object object; /* which a click on it picks, for an ability that `click` is bound to; or 0 */
    /* Unless this is 0, the figure glides from where one with this id was in the last frame. A new
     * one sets off from one that has just vanished, or else from from_x,from_y after `delay` ms. */
    uint64_t id;
    int32_t x, y, width, height; /* from the top left of the area: see tw_panel */
    int32_t from_x, from_y, delay;
    int32_t frame;   /* of the sprite, from 0 */
    uint32_t colour; /* of the text, as 0xRRGGBB; 0 for the visual's, or the usual */
    uint32_t reserved;
} tw_figure;

/* How a map's tiles lie. Since ABI 1.1. */
typedef int32_t tw_orientation;
enum {
    TW_ORTHOGONAL,
    TW_ISOMETRIC, /* diamonds, with x going down to the right and y down to the left */
    TW_HEXAGONAL  /* in the level's own rows or columns */
};

/* The grid that a map's tiles were drawn for. Since ABI 1.1. */
typedef struct tw_tiling {
    uint32_t size;
    tw_orientation orientation;
    int32_t width, height; /* of the box around a cell, in the tiles' pixels */
    int32_t side;          /* of a hex, the edge that it shares within its row or column */
    uint32_t reserved;
} tw_tiling;

typedef struct tw_panels_1 {
    void (*declare)(tw_ctx *tw, const tw_panel_desc *desc);
    void (*show)(tw_ctx *tw, const tw_widget *widget);
    void (*draw_tile)(tw_ctx *tw, const tw_tile *tile);
    tw_extent (*image_extent)(tw_ctx *tw, const char *image);
    bool (*listed)(tw_ctx *tw, tw_listing listing, uint32_t index, tw_widget *widget);
    const char *(*field_text)(tw_ctx *tw, tw_object object, tw_field field);
    const char *(*title)(tw_ctx *tw, tw_object object);
    void (*draw_figure)(tw_ctx *tw, const tw_figure *figure);
    void (*set_tiling)(tw_ctx *tw, const tw_tiling *tiling);
    void (*set_music)(tw_ctx *tw, tw_name music);
} tw_panels_1;

/* [setup] Declares a panel from the members of a tw_panel_desc:
 * TW_PANEL(tw, .name = "purse", .draw = draw_purse) */
#define TW_PANEL(tw, ...) (tw)->panels->declare(tw, TW_DESC(tw_panel_desc, __VA_ARGS__))

/* In a panel: emits a widget, which the host copies: TW_SHOW(tw, .text = "Gold", .detail = "7"). */
static inline void tw_show(tw_ctx *tw, const tw_widget *widget) { tw->panels->show(tw, widget); }
#define TW_SHOW(tw, ...) tw_show(tw, TW_DESC(tw_widget, __VA_ARGS__))

/* In a panel: draws a tile, in a window, over the terrain and earlier tiles. The host copies it. */
static inline void tw_draw_tile(tw_ctx *tw, const tw_tile *tile) {
    tw->panels->draw_tile(tw, tile);
}

/* In a panel of the board: draws a figure over the objects and earlier figures. The host copies it.
 * Since ABI 1.1. */
static inline void tw_draw_figure(tw_ctx *tw, const tw_figure *figure) {
    tw->panels->draw_figure(tw, figure);
}

/* In a panel on the board: says that its tiles are the level's picture, and gives cells their shape
 * for this frame. A tile's place then counts columns and rows, or among diamonds widths and heights
 * of one, from the top left of the box around the position 0,0. Under images on diamonds or hexes,
 * terrain is drawn only where TW_OWN_TERRAIN asks. Since ABI 1.1. */
static inline void tw_set_tiling(tw_ctx *tw, const tw_tiling *tiling) {
    tw->panels->set_tiling(tw, tiling);
}

/* In a panel: chooses the `[music NAME]` that goes with this frame, or with 0 silence. The last
 * call counts, and music plays on for as long as each frame chooses it. Since ABI 1.1. */
static inline void tw_set_music(tw_ctx *tw, tw_name music) { tw->panels->set_music(tw, music); }

/* In a panel: an image's size in pixels; 0 by 0 if it cannot be read, or there is no window. */
static inline tw_extent tw_image_extent(tw_ctx *tw, const char *image) {
    return tw->panels->image_extent(tw, image);
}

/* In a panel: fills in a widget from one of the host's lists, ready to be amended and shown. False
 * past the list's end. Its texts are the host's, until the panel returns. */
static inline bool tw_listed(tw_ctx *tw, tw_listing listing, uint32_t index, tw_widget *widget) {
    if (widget)
        widget->size = sizeof *widget;
    return tw->panels->listed(tw, listing, index, widget);
}

/* [read] A field's value as `get` prints it, or with a zeroed field the object as commands name it.
 * Null if the object is dead or lacks the part. The host's, until the callback returns. */
static inline const char *tw_field_text(tw_ctx *tw, tw_object object, tw_field field) {
    return tw->panels->field_text(tw, object, field);
}

/* [read] What messages call an object. The host's, until the callback returns. */
static inline const char *tw_title(tw_ctx *tw, tw_object object) {
    return tw->panels->title(tw, object);
}

#endif
