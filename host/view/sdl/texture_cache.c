#include "view/sdl/texture_cache.h"

#include "base/hash.h"

#include <fontconfig/fontconfig.h>
#include <math.h>

enum { TABLE_SIZE = 1 << 13, MOST_PIXELS = 1 << 25 };

static TTF_Font *open_font(const char *name) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)name);
    FcConfigSubstitute(NULL, wanted, FcMatchPattern);
    FcDefaultSubstitute(wanted);
    FcResult result;
    FcPattern *found = FcFontMatch(NULL, wanted, &result);
    FcChar8 *path = NULL;
    TTF_Font *font = found && FcPatternGetString(found, FC_FILE, 0, &path) == FcResultMatch
                         ? TTF_OpenFont((const char *)path, 16)
                         : NULL;
    if (found)
        FcPatternDestroy(found);
    FcPatternDestroy(wanted);
    return font;
}

bool textures_open(TextureCache *textures, SDL_Renderer *renderer, Report *report) {
    static const char *const names[FACE_COUNT] = {"sans\\-serif",      "sans\\-serif",
                                                  "sans\\-serif:bold", "sans\\-serif:bold",
                                                  "serif:bold",        "monospace"};
    *textures = (TextureCache){.renderer = renderer,
                               .table = mem_zeroed(TABLE_SIZE, sizeof(CachedTexture))};
    bool ok = TTF_Init() == 0;
    for (size_t face = 0; ok && face < FACE_COUNT; face++)
        ok = (textures->fonts[face] = open_font(names[face])) != NULL;
    FcFini();
    return ok || report_add(report, NO_ORIGIN, "there is no font; install fonts-dejavu-core");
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
    for (size_t face = 0; face < FACE_COUNT; face++)
        if (textures->fonts[face])
            TTF_CloseFont(textures->fonts[face]);
    if (TTF_WasInit())
        TTF_Quit();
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
        pixel = (pixel & 0xff000000) |
                colour_mix(pixel & 0xffffff, BACKGROUND, (float)key->shade / 255);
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

static SDL_Surface *render_letter(TTF_Font *font, const TextureKey *key, int *advance) {
    TTF_SetFontSize(font, key->height);
    TTF_GlyphMetrics32(font, (Uint32)key->what, NULL, NULL, NULL, NULL, advance);
    return key->what > ' '
               ? TTF_RenderGlyph32_Blended(font, (Uint32)key->what, (SDL_Color){255, 255, 255, 255})
               : NULL;
}

static void make(TextureCache *textures, CachedTexture *cached, const SDL_Surface *image,
                 const Facet *facet) {
    const TextureKey *key = &cached->key;
    SDL_Surface *surface = key->sort == TEXTURE_LETTER
                               ? render_letter(textures->fonts[key->flags], key, &cached->advance)
                               : render_picture(key, image, facet, &cached->opaque);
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

CachedTexture *texture_for(TextureCache *textures, TextureKey *key, const SDL_Surface *image,
                           const Facet *facet) {
    key->facet = facet ? (uint32_t)hash_bytes(facet, sizeof *facet) | 1 : 0;
    if (textures->last && memcmp(&textures->last->key, key, sizeof *key) == 0)
        return textures->last;
    if (textures->count >= TABLE_SIZE / 2 || textures->pixels > MOST_PIXELS)
        textures_drop(textures);
    for (uint64_t i = hash_bytes(key, sizeof *key);; i++) {
        CachedTexture *cached = &textures->table[i % TABLE_SIZE];
        if (!cached->key.sort) {
            cached->key = *key;
            make(textures, cached, image, facet);
        }
        if (memcmp(&cached->key, key, sizeof *key) == 0)
            return textures->last = cached;
    }
}
