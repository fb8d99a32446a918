/* Letters, shapes and pieces of images, each made once at the size at which it is drawn: in
 * software, scaling or tinting on the way costs twenty times a plain copy. */
#ifndef HOST_VIEW_SDL_STAMP_H
#define HOST_VIEW_SDL_STAMP_H

#include "view/sdl/art.h"

#include <SDL_ttf.h>

/* With a tile's flags: all white, to be washed over the piece itself. */
enum { STAMP_SILHOUETTE = 1 << 16 };

typedef enum StampSort { STAMP_LETTER = 1, STAMP_SHAPE, STAMP_PIECE } StampSort;

/* It has no padding, so that it can be hashed and compared as bytes. */
typedef struct StampKey {
    uint64_t what; /* a character, a shape, or an image's digest */
    SDL_Rect piece;
    int32_t width, height; /* of a letter, `height` is the size of its font */
    uint32_t sort, flags;  /* of a letter, `flags` is its face */
    uint32_t key, tint;
} StampKey;

typedef struct Stamp {
    StampKey key;
    SDL_Texture *texture; /* null for nothing to draw */
    int width, height, advance;
    bool opaque;
    uint64_t pressed; /* how its texture was last set to be drawn; 0 for never */
} Stamp;

typedef struct Stamps {
    SDL_Renderer *renderer;
    TTF_Font *fonts[FACE_COUNT];
    Stamp *table;
    size_t count, pixels;
} Stamps;

bool stamps_open(Stamps *stamps, SDL_Renderer *renderer, Report *report);
void stamps_close(Stamps *stamps);
void stamps_drop(Stamps *stamps);
/* Valid until the next call. `image` is for a piece, which must lie within it. */
Stamp *stamp_for(Stamps *stamps, const StampKey *key, const SDL_Surface *image);

#endif
