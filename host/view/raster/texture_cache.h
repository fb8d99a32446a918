/* Lines of text, shapes and pieces of images, each made once at the size at which it is drawn: in
 * software, scaling or tinting on the way costs twenty times a plain copy. */
#ifndef HOST_VIEW_RASTER_TEXTURE_CACHE_H
#define HOST_VIEW_RASTER_TEXTURE_CACHE_H

#include "view/raster/device.h"

/* With a tile's flags: all white, to be tinted and drawn over the piece itself. */
enum { TEXTURE_SILHOUETTE = 1 << 16 };
/* Likewise: its pixels are blended as it is scaled. */
enum { TEXTURE_SMOOTH = 1 << 17 };

typedef enum TextureSort { TEXTURE_TEXT = 1, TEXTURE_SHAPE, TEXTURE_PIECE } TextureSort;

/* It has no padding, so that it can be hashed and compared as bytes. */
typedef struct TextureKey {
    uint64_t what; /* a shape, or the digest of a text or an image */
    Box piece;
    int32_t width, height; /* of a text, `height` is the size of its font */
    uint32_t sort, flags;  /* of a text, `flags` is its face */
    uint32_t key, tint;
    uint32_t shade; /* how far it is mixed with `key`, out of 255 */
    uint32_t facet; /* a hash of the facet that it is laid on, or 0 */
} TextureKey;

typedef struct CachedTexture {
    TextureKey key;
    Texture texture;
} CachedTexture;

typedef struct TextureCache {
    Device *device;
    CachedTexture *table;
    size_t count, pixels;
} TextureCache;

void textures_open(TextureCache *textures, Device *device);
void textures_close(TextureCache *textures);
void textures_drop(TextureCache *textures);
/* A piece of the image, which must lie within it; or with no image a shape, of which SHAPE_NONE is
 * all white. `facet` may be null. */
Bitmap picture_render(const TextureKey *key, const Bitmap *image, const Facet *facet, bool *opaque);
/* The same, cached. What these two return is valid until the next call. */
Texture *texture_for(TextureCache *textures, TextureKey *key, const Bitmap *image,
                     const Facet *facet);
Texture *texture_of_text(TextureCache *textures, Font font, const char *text);

#endif
