/* Visuals, their bindings to behaviours, and the sheets, sounds and music of a game. */
#ifndef HOST_CONTENT_ART_H
#define HOST_CONTENT_ART_H

#include "content/behaviour.h"
#include "turn/ability.h"

#define PLAIN_COLOUR 0xd8dee9U

enum { LARGEST_TILE = 4096 }; /* in pixels */
enum { MOST_OVERHANG = 16 };  /* how many cells a sprite may reach beyond its own */

/* A file of art. It is read only when it is shown or played, so a game runs without. */
typedef struct Asset {
    const char *path;  /* or, with `bytes`, a name for errors */
    const void *bytes; /* if a plugin or the INI file itself holds it */
    size_t size;
    uint64_t digest; /* of the bytes, or else of the path */
} Asset;

typedef struct Sheet {
    Decl decl;
    Asset asset;
    tw_extent tile; /* in pixels */
    int32_t cell;   /* how many pixels are as wide as a figure; 0 to fit a tile to what it shows */
    int32_t width;  /* unless 0, the bytes are rows of this many 0xAARRGGBB pixels, not a file */
    int32_t columns, rows; /* of tiles; -1 if that is known only once the image is read */
    bool smooth;           /* its pixels are blended when it is scaled */
} Sheet;

/* A sound, or a piece of music. */
typedef struct Sound {
    Decl decl;
    Asset asset;
    int32_t volume; /* per cent */
    int32_t fade;   /* of music, in and out, in milliseconds */
    bool loops;
} Sound;

typedef struct Sprite {
    const Sheet *sheet; /* null for none */
    int32_t column, row;
} Sprite;

typedef enum Shape {
    SHAPE_NONE,
    SHAPE_SQUARE,
    SHAPE_BLOCK,
    SHAPE_DISC,
    SHAPE_RING,
    SHAPE_DIAMOND
} Shape;

typedef enum Facing { FACING_NONE, FACING_MIRROR, FACING_ROWS, FACING_TURN } Facing;

/* A behaviour with its settings. */
typedef struct Play {
    const Behaviour *behaviour;
    uint8_t *params;
} Play;

typedef struct Reaction {
    tw_name cue, detail;
    VEC(Play) plays;
} Reaction;

typedef struct Visual {
    Decl decl;
    const char *glyph; /* one character */
    const char *label; /* drawn in a window; the glyph, unless there is a shape */
    Shape shape;
    uint32_t colour, ground; /* 0xRRGGBB, or TW_NO_COLOUR */
    int32_t layer;
    Sprite sprite, face;
    int32_t frames, variants;
    VEC(uint8_t) idle; /* the frames that it steps through at rest */
    int32_t idle_time; /* of each, in milliseconds */
    Facing facing;
    bool anchored;
    int32_t anchor_x, anchor_y; /* the point of its sprite that goes on the middle of the cell */
    const struct Visual *under;
    VEC(Reaction) reactions;
} Visual;

/* These return null for none. An object has its own visual, else that named after its kind or the
 * nearest that it extends. */
const Visual *visual_of_object(const World *world, tw_object object);
const Visual *visual_of_kind(const Catalog *catalog, const Kind *kind, tw_value own);
const Visual *visual_of_terrain(const Catalog *catalog, tw_name terrain);
const Visual *visual_of_ability(const Catalog *catalog, tw_name ability);
/* What a visual, which may be null, does on a cue. */
const Reaction *visual_reaction(const Catalog *catalog, const Visual *visual, const Cue *cue);

#endif
