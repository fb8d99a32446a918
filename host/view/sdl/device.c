#include "view/sdl/device.h"

#include <SDL_image.h>

static SDL_Rect rect_of(Box box) { return (SDL_Rect){box.x, box.y, box.w, box.h}; }

static void fill(Device *device, Box box, uint32_t colour, float opacity) {
    SDL_Renderer *sdl = ((SdlDevice *)device)->renderer;
    const SDL_Rect place = rect_of(box);
    SDL_SetRenderDrawBlendMode(sdl, opacity < 1 ? SDL_BLENDMODE_BLEND : SDL_BLENDMODE_NONE);
    SDL_SetRenderDrawColor(sdl, (Uint8)(colour >> 16), (Uint8)(colour >> 8), (Uint8)colour,
                           alpha_of(opacity));
    SDL_RenderFillRect(sdl, &place);
}

static void copy(Device *device, Texture *texture, Box piece, Box place, Paint paint) {
    SDL_Renderer *sdl = ((SdlDevice *)device)->renderer;
    const SDL_Rect from = rect_of(piece);
    const SDL_Rect to = rect_of(place);
    const uint32_t colour = paint.colour;
    const bool plain = texture->opaque && paint.opacity >= 1 && paint.angle == 0;
    const uint64_t setting =
        (uint64_t)(1 + plain) << 32 | (uint64_t)alpha_of(paint.opacity) << 24 | (colour & 0xffffff);
    if (setting != texture->setting) {
        SDL_SetTextureBlendMode(texture->handle, plain ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND);
        SDL_SetTextureColorMod(texture->handle, (Uint8)(colour >> 16), (Uint8)(colour >> 8),
                               (Uint8)colour);
        SDL_SetTextureAlphaMod(texture->handle, alpha_of(paint.opacity));
        texture->setting = setting;
    }
    if (paint.angle == 0)
        SDL_RenderCopy(sdl, texture->handle, &from, &to);
    else
        SDL_RenderCopyEx(sdl, texture->handle, &from, &to, paint.angle, NULL, SDL_FLIP_NONE);
}

static void *make_picture(Device *device, Bitmap bitmap, bool opaque) {
    SDL_Texture *texture = SDL_CreateTexture(
        ((SdlDevice *)device)->renderer, opaque ? SDL_PIXELFORMAT_RGB888 : SDL_PIXELFORMAT_ARGB8888,
        SDL_TEXTUREACCESS_STREAMING, bitmap.width, bitmap.height);
    if (texture)
        SDL_UpdateTexture(texture, NULL, bitmap.pixels, 4 * bitmap.width);
    return texture;
}

static void *make_text(Device *device, Font font, const char *text, tw_extent *size) {
    const Bitmap bitmap = fonts_paint(((SdlDevice *)device)->fonts, font, text);
    void *texture = bitmap.pixels ? make_picture(device, bitmap, false) : NULL;
    *size = (tw_extent){bitmap.width, bitmap.height};
    free(bitmap.pixels);
    return texture;
}

static void free_texture(Device *device, void *handle) {
    (void)device;
    SDL_DestroyTexture(handle);
}

static FirstLine first_line(Device *device, Font font, const char *text, int room, bool by_words) {
    return fonts_first_line(((SdlDevice *)device)->fonts, font, text, room, by_words);
}

static const char *decode(Device *device, const Asset *asset, Bitmap *bitmap) {
    (void)device;
    SDL_Surface *read = asset->bytes
                            ? IMG_Load_RW(SDL_RWFromConstMem(asset->bytes, (int)asset->size), 1)
                            : IMG_Load(asset->path);
    SDL_Surface *image = read ? SDL_ConvertSurfaceFormat(read, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(read);
    if (!image)
        return SDL_GetError();
    *bitmap = bitmap_new(image->w, image->h);
    SDL_ConvertPixels(image->w, image->h, SDL_PIXELFORMAT_ARGB8888, image->pixels, image->pitch,
                      SDL_PIXELFORMAT_ARGB8888, bitmap->pixels, 4 * image->w);
    SDL_FreeSurface(image);
    return NULL;
}

SdlDevice sdl_device(void) {
    return (SdlDevice){
        .device = {fill, copy, make_picture, make_text, free_texture, first_line, decode, false}};
}
