/* Lines of text, shapes and pieces of images, each made once at the size at which it is drawn: in
 * software, scaling or tinting on the way costs twenty times a plain copy. */
#ifndef HOST_VIEW_SDL_TEXTURE_CACHE_H
#define HOST_VIEW_SDL_TEXTURE_CACHE_H

#include "view/sdl/fonts.h"
#include "view/sdl/image_cache.h"

/* With a tile's flags: all white, to be tinted and drawn over the piece itself. */
enum { TEXTURE_SILHOUETTE = 1 << 16 };

typedef enum TextureSort { TEXTURE_TEXT = 1, TEXTURE_SHAPE, TEXTURE_PIECE } TextureSort;

/* It has no padding, so that it can be hashed and compared as bytes. */
typedef struct TextureKey {
    uint64_t what; /* a shape, or the digest of a text or an image */
    SDL_Rect piece;
    int32_t width, height; /* of a text, `height` is the size of its font */
    uint32_t sort, flags;  /* of a text, `flags` is its face */
    uint32_t key, tint;
    uint32_t shade; /* how far it is mixed with `key`, out of 255 */
    uint32_t facet; /* a hash of the facet that it is laid on, or 0 */
} TextureKey;

typedef struct CachedTexture {
    TextureKey key;
    SDL_Texture *texture; /* null for nothing to draw */
    int width, height;
    bool opaque;
    uint64_t setting; /* how its texture was last set to be drawn; 0 for never */
} CachedTexture;

typedef struct TextureCache {
    SDL_Renderer *renderer;
    Fonts *fonts;
    CachedTexture *table;
    CachedTexture *last; /* that was asked for, or null: terrain comes in runs */
    size_t count, pixels;
} TextureCache;

bool textures_open(TextureCache *textures, SDL_Renderer *renderer, Report *report);
void textures_close(TextureCache *textures);
void textures_drop(TextureCache *textures);
/* Valid until the next call. `image` is for a piece, which must lie within it. `facet` may be null.
 */
CachedTexture *texture_for(TextureCache *textures, TextureKey *key, const SDL_Surface *image,
                           const Facet *facet);
CachedTexture *texture_of_text(TextureCache *textures, Font font, const char *text);

#endif
