#include "view/raster/texture_cache.h"

#include "base/hash.h"
#include "view/raster/line_cache.h"

#include <math.h>

enum { TABLE_SIZE = 1 << 13, MOST_PIXELS = 1 << 25 };

void textures_open(TextureCache *textures, Device *device) {
    *textures = (TextureCache){device, .table = mem_zeroed(TABLE_SIZE, sizeof(CachedTexture))};
}

void textures_drop(TextureCache *textures) {
    for (size_t i = 0; textures->count && i < TABLE_SIZE; i++) {
        if (textures->table[i].texture.handle)
            textures->device->free_texture(textures->device, textures->table[i].texture.handle);
        textures->table[i] = (CachedTexture){0};
    }
    textures->count = textures->pixels = 0;
}

void textures_close(TextureCache *textures) {
    textures_drop(textures);
    free(textures->table);
}

static float clamp01(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

static uint32_t byte_of(float fraction) { return (uint32_t)lroundf(clamp01(fraction) * 255); }

static float rounded_box(float x, float y, float half, float radius) {
    float across = fabsf(x) - half + radius;
    float down = fabsf(y) - half + radius;
    return hypotf(fmaxf(across, 0), fmaxf(down, 0)) + fminf(fmaxf(across, down), 0) - radius;
}

/* How far outside the shape a point is, in a tile that goes from -1 to 1. */
static float distance_to(Shape shape, float x, float y) {
    switch (shape) {
    case SHAPE_SQUARE: return rounded_box(x, y, 0.97F, 0.08F);
    case SHAPE_BLOCK: return rounded_box(x, y, 0.80F, 0.20F);
    case SHAPE_DISC: return hypotf(x, y) - 0.80F;
    case SHAPE_RING: return fabsf(hypotf(x, y) - 0.42F) - 0.09F;
    default: return rounded_box((x + y) * 0.7071F, (x - y) * 0.7071F, 0.66F, 0.14F);
    }
}

/* White, lit from above and bevelled at the rim. `across` and `down` go from 0 to 1. */
static uint32_t shape_pixel(const TextureKey *key, double across, double down) {
    const Shape shape = (Shape)key->what;
    if (shape == SHAPE_NONE)
        return UINT32_MAX;
    float pixel = 2.0F / (float)key->width;
    float x = (float)(2 * across - 1);
    float y = (float)(2 * down - 1);
    float distance = distance_to(shape, x, y);
    float rim = shape == SHAPE_RING ? 0 : clamp01((distance + 0.13F) / pixel);
    float facing = (distance_to(shape, x + 0.01F, y + 0.02F) - distance) / 0.022F;
    uint32_t light = byte_of(0.90F - 0.05F * y - rim * (0.06F + 0.17F * facing));
    return byte_of(0.5F - distance / pixel) << 24 | light * 0x010101;
}

static uint32_t recoloured(uint32_t pixel, const TextureKey *key) {
    if (key->flags & TW_KEYED && (pixel & 0xffffff) == key->key)
        return 0;
    for (int shift = 0; key->flags & TW_TINTED && shift < 24; shift += 8)
        pixel = (pixel & ~(0xffU << shift)) |
                (pixel >> shift & 0xff) * (key->tint >> shift & 0xff) / 255 << shift;
    if (key->shade)
        pixel =
            (pixel & 0xff000000) | colour_mix(pixel & 0xffffff, key->key, (float)key->shade / 255);
    return key->flags & TEXTURE_SILHOUETTE ? pixel | 0xffffff : pixel;
}

/* The pixels of a piece that count toward one of a texture, along one axis. Each counts for less
 * the further it is from `middle`, and for nothing at `reach`. */
typedef struct {
    float middle, reach;
    int first, last;
} Taps;

static Taps taps_at(double share, int pixels, int drawn) {
    const float middle = clamp01((float)share) * (float)pixels - 0.5F;
    const float reach = GREATER((float)pixels / (float)drawn * 0.75F, 1);
    return (Taps){middle, reach, (int)GREATER(middle - reach + 1, 0),
                  LESSER((int)(middle + reach), pixels - 1)};
}

static float tap_weight(Taps taps, int place) {
    return 1 - fabsf((float)place - taps.middle) / taps.reach;
}

/* Colours count by their opacity, so that those of clear pixels make no fringe. */
static uint32_t blended_pixel(const TextureKey *key, const Bitmap *image, double across,
                              double down) {
    const Taps columns = taps_at(across, key->piece.w, key->width);
    const Taps rows = taps_at(down, key->piece.h, key->height);
    float weights = 0, opacity = 0, colour[3] = {0};
    for (ptrdiff_t y = rows.first; y <= rows.last; y++) {
        for (int x = columns.first; x <= columns.last; x++) {
            const uint32_t pixel =
                image->pixels[(key->piece.y + y) * image->width + key->piece.x + x];
            const float weight = tap_weight(columns, x) * tap_weight(rows, (int)y);
            const float share = weight * (float)(pixel >> 24);
            weights += weight;
            opacity += share;
            for (int i = 0; i < 3; i++)
                colour[i] += share * (float)(pixel >> 8 * i & 0xff);
        }
    }
    if (opacity <= 0)
        return 0;
    uint32_t blended = (uint32_t)lrintf(opacity / weights) << 24;
    for (int i = 0; i < 3; i++)
        blended |= (uint32_t)lrintf(colour[i] / opacity) << 8 * i;
    return blended;
}

static uint32_t piece_pixel(const TextureKey *key, const Bitmap *image, double across,
                            double down) {
    if (key->flags & TEXTURE_SMOOTH)
        return recoloured(blended_pixel(key, image, across, down), key);
    bool turned = key->flags & TW_FLIP_DIAGONAL;
    ptrdiff_t column = LESSER((int)((turned ? down : across) * key->piece.w), key->piece.w - 1);
    ptrdiff_t row = LESSER((int)((turned ? across : down) * key->piece.h), key->piece.h - 1);
    return recoloured(image->pixels[(key->piece.y + row) * image->width + key->piece.x + column],
                      key);
}

/* Along one axis, how far across a texture the middle of a pixel is. */
static double share_of(int place, int length, bool flipped) {
    return ((flipped ? length - 1 - place : place) + 0.5) / length;
}

Bitmap picture_render(const TextureKey *key, const Bitmap *image, const Facet *facet,
                      bool *opaque) {
    const Bitmap picture = bitmap_new(key->width, key->height);
    uint32_t all = facet ? 0 : UINT32_MAX;
    for (int y = 0; y < key->height; y++) {
        uint32_t *pixels = picture.pixels + (ptrdiff_t)y * key->width;
        const Box row = facet ? outline_row(&facet->outline, y) : (Box){0, y, key->width, 1};
        for (int x = row.x; x < row.x + row.w; x++) {
            double across = share_of(x, key->width, key->flags & TW_FLIP_ACROSS);
            double down = share_of(y, key->height, key->flags & TW_FLIP_DOWN);
            if (facet) {
                facet_source(facet, x, y, &across, &down);
                across = key->flags & TW_FLIP_ACROSS ? 1 - across : across;
                down = key->flags & TW_FLIP_DOWN ? 1 - down : down;
            }
            all &= pixels[x] =
                image ? piece_pixel(key, image, across, down) : shape_pixel(key, across, down);
        }
    }
    *opaque = all >> 24 == 0xff;
    return picture;
}

static void keep(TextureCache *textures, CachedTexture *cached, const TextureKey *key,
                 Texture texture) {
    *cached = (CachedTexture){*key, texture};
    textures->count++;
    textures->pixels += (size_t)texture.width * (size_t)texture.height;
}

/* The key's place, which has no key yet if its texture has still to be made. */
static CachedTexture *place_of(TextureCache *textures, const TextureKey *key) {
    if (textures->count >= TABLE_SIZE / 2 || textures->pixels > MOST_PIXELS)
        textures_drop(textures);
    for (uint64_t i = hash_bytes(key, sizeof *key);; i++) {
        CachedTexture *cached = &textures->table[i % TABLE_SIZE];
        if (!cached->key.sort || memcmp(&cached->key, key, sizeof *key) == 0)
            return cached;
    }
}

Texture *texture_for(TextureCache *textures, TextureKey *key, const Bitmap *image,
                     const Facet *facet) {
    key->facet = facet ? (uint32_t)hash_bytes(facet, sizeof *facet) | 1 : 0;
    CachedTexture *cached = place_of(textures, key);
    if (!cached->key.sort && key->width > 0 && key->height > 0) {
        bool opaque;
        const Bitmap picture = picture_render(key, image, facet, &opaque);
        keep(textures, cached, key,
             (Texture){textures->device->make_picture(textures->device, picture, opaque),
                       picture.width, picture.height, .opaque = opaque});
        free(picture.pixels);
    }
    return &cached->texture;
}

Texture *texture_of_text(TextureCache *textures, Font font, const char *text) {
    const Slice whole = {text, strlen(text)};
    const TextureKey key = {hash_bytes(text, whole.length), .height = font.size,
                            .sort = TEXTURE_TEXT, .flags = font.face};
    CachedTexture *cached = place_of(textures, &key);
    if (!cached->key.sort) {
        CleanLine clean;
        tw_extent size;
        void *handle =
            textures->device->make_text(textures->device, font, line_cleaned(&clean, whole), &size);
        keep(textures, cached, &key, (Texture){handle, size.width, .height = size.height});
    }
    return &cached->texture;
}
