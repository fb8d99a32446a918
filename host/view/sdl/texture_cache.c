#include "view/sdl/texture_cache.h"

#include "base/hash.h"

#include <math.h>

enum { TABLE_SIZE = 1 << 13, MOST_PIXELS = 1 << 25 };

bool textures_open(TextureCache *textures, SDL_Renderer *renderer, Report *report) {
    *textures = (TextureCache){.renderer = renderer,
                               .fonts = fonts_open(report),
                               .table = mem_zeroed(TABLE_SIZE, sizeof(CachedTexture))};
    return textures->fonts;
}

void textures_drop(TextureCache *textures) {
    for (size_t i = 0; textures->count && i < TABLE_SIZE; i++) {
        if (textures->table[i].texture)
            SDL_DestroyTexture(textures->table[i].texture);
        textures->table[i] = (CachedTexture){0};
    }
    textures->count = textures->pixels = 0;
    textures->last = NULL;
}

void textures_close(TextureCache *textures) {
    textures_drop(textures);
    free(textures->table);
    fonts_close(textures->fonts);
}

static float clamp01(float value) { return value > 1 ? 1 : value > 0 ? value : 0; }

static Uint32 byte_of(float fraction) { return (Uint32)lroundf(clamp01(fraction) * 255); }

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
static Uint32 shape_pixel(const TextureKey *key, double across, double down) {
    const Shape shape = (Shape)key->what;
    float pixel = 2.0F / (float)key->width;
    float x = (float)(2 * across - 1);
    float y = (float)(2 * down - 1);
    float distance = distance_to(shape, x, y);
    float rim = shape == SHAPE_RING ? 0 : clamp01((distance + 0.13F) / pixel);
    float facing = (distance_to(shape, x + 0.01F, y + 0.02F) - distance) / 0.022F;
    Uint32 light = byte_of(0.90F - 0.05F * y - rim * (0.06F + 0.17F * facing));
    return byte_of(0.5F - distance / pixel) << 24 | light * 0x010101;
}

static Uint32 recoloured(Uint32 pixel, const TextureKey *key) {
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

static Uint32 piece_pixel(const TextureKey *key, const SDL_Surface *image, double across,
                          double down) {
    bool turned = key->flags & TW_FLIP_DIAGONAL;
    ptrdiff_t column = LESSER((int)((turned ? down : across) * key->piece.w), key->piece.w - 1);
    ptrdiff_t row = LESSER((int)((turned ? across : down) * key->piece.h), key->piece.h - 1);
    const Uint32 *pixels = image->pixels;
    return recoloured(pixels[(key->piece.y + row) * image->pitch / 4 + key->piece.x + column], key);
}

/* Along one axis, how far across a texture the middle of a pixel is. */
static double share_of(int place, int length, bool flipped) {
    return ((flipped ? length - 1 - place : place) + 0.5) / length;
}

/* A piece of the image, or with no image a shape. */
static SDL_Surface *render_picture(const TextureKey *key, const SDL_Surface *image,
                                   const Facet *facet, bool *opaque) {
    SDL_Surface *surface =
        SDL_CreateRGBSurfaceWithFormat(0, key->width, key->height, 32, SDL_PIXELFORMAT_ARGB8888);
    Uint32 all = facet ? 0 : UINT32_MAX;
    for (int y = 0; surface && y < key->height; y++) {
        Uint32 *pixels = (Uint32 *)((char *)surface->pixels + (ptrdiff_t)y * surface->pitch);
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
    return surface;
}

/* Takes the surface over. It is null for nothing to draw. */
static void keep(TextureCache *textures, CachedTexture *cached, const TextureKey *key,
                 SDL_Surface *surface) {
    cached->key = *key;
    textures->count++;
    if (!surface)
        return;
    cached->width = surface->w;
    cached->height = surface->h;
    textures->pixels += (size_t)surface->w * (size_t)surface->h;
    cached->texture = SDL_CreateTexture(
        textures->renderer, cached->opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
        SDL_TEXTUREACCESS_STREAMING, surface->w, surface->h);
    if (cached->texture)
        SDL_UpdateTexture(cached->texture, NULL, surface->pixels, surface->pitch);
    SDL_FreeSurface(surface);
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

CachedTexture *texture_for(TextureCache *textures, TextureKey *key, const SDL_Surface *image,
                           const Facet *facet) {
    key->facet = facet ? (uint32_t)hash_bytes(facet, sizeof *facet) | 1 : 0;
    CachedTexture *cached = place_of(textures, key);
    if (!cached->key.sort)
        keep(textures, cached, key, render_picture(key, image, facet, &cached->opaque));
    return cached;
}

CachedTexture *texture_of_text(TextureCache *textures, Font font, const char *text) {
    const TextureKey key = {hash_bytes(text, strlen(text)), .height = font.size,
                            .sort = TEXTURE_TEXT, .flags = font.face};
    CachedTexture *cached = place_of(textures, &key);
    if (!cached->key.sort)
        keep(textures, cached, &key, fonts_paint(textures->fonts, font, text));
    return cached;
}
