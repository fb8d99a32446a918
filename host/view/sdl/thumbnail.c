#include "view/sdl/thumbnail.h"

#include "os/file.h"
#include "view/screen.h"

#include <SDL_image.h>

/* A linear filter reads two pixels each way, so a larger step than a half would skip some. */
static SDL_Surface *shrunk(SDL_Surface *large, SDL_Rect part) {
    const int width = GREATER(part.w / 2, THUMBNAIL_WIDTH);
    const int height = GREATER(part.h / 2, THUMBNAIL_HEIGHT);
    SDL_Surface *small =
        SDL_CreateRGBSurfaceWithFormat(0, width, height, 32, large->format->format);
    if (!small || SDL_SoftStretchLinear(large, &part, small, NULL) != 0) {
        SDL_FreeSurface(small);
        return NULL;
    }
    if (width == THUMBNAIL_WIDTH && height == THUMBNAIL_HEIGHT)
        return small;
    SDL_Surface *smaller = shrunk(small, small->clip_rect);
    SDL_FreeSurface(small);
    return smaller;
}

void thumbnail_write(SDL_Surface *frame, const char *path) {
    enum { MOST_BYTES = 4 * THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT };
    const int width = LESSER(frame->w, frame->h * THUMBNAIL_WIDTH / THUMBNAIL_HEIGHT);
    const int height = width * THUMBNAIL_HEIGHT / THUMBNAIL_WIDTH;
    SDL_Surface *small =
        shrunk(frame, (SDL_Rect){(frame->w - width) / 2, (frame->h - height) / 2, width, height});
    SDL_Surface *opaque = small ? SDL_ConvertSurfaceFormat(small, SDL_PIXELFORMAT_RGB24, 0) : NULL;
    void *bytes = mem_zeroed(MOST_BYTES, 1);
    SDL_RWops *png = SDL_RWFromMem(bytes, MOST_BYTES);
    if (opaque && png && IMG_SavePNG_RW(opaque, png, 0) == 0)
        file_put(path, bytes, (size_t)SDL_RWtell(png), PUT_REPLACING);
    if (png)
        SDL_RWclose(png);
    free(bytes);
    SDL_FreeSurface(opaque);
    SDL_FreeSurface(small);
}
