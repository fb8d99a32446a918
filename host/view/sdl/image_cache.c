#include "view/sdl/image_cache.h"

#include "base/hash.h"
#include "os/clock.h"
#include "os/file.h"

#include <SDL_image.h>

enum { CHECK_MS = 250 };

static SDL_Surface *converted(SDL_Surface *read) {
    SDL_Surface *surface =
        read ? SDL_ConvertSurfaceFormat(read, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    SDL_FreeSurface(read);
    return surface;
}

static SDL_Surface *read_file(Image *image) {
    image->version = file_version(image->path);
    if (file_exists(image->path))
        return converted(IMG_Load(image->path));
    SDL_SetError("there is no such file");
    return NULL;
}

static SDL_Surface *read_memory(const Sheet *sheet) {
    const Asset *asset = &sheet->asset;
    int pitch = 4 * sheet->width;
    return converted(pitch ? SDL_CreateRGBSurfaceWithFormatFrom((void *)asset->bytes, sheet->width,
                                                                (int)asset->size / pitch, 32, pitch,
                                                                SDL_PIXELFORMAT_ARGB8888)
                           : IMG_Load_RW(SDL_RWFromConstMem(asset->bytes, (int)asset->size), 1));
}

static Image *image_of(ImageCache *images, const Asset *asset, const Sheet *sheet) {
    EACH (image, images->all)
        if (image->digest == asset->digest)
            return image->surface ? image : NULL;
    Image image = {asset->digest, .path = asset->bytes ? NULL : mem_string(asset->path)};
    image.surface = asset->bytes ? read_memory(sheet) : read_file(&image);
    VEC_PUSH(images->all, image);
    if (image.surface)
        return &images->all.items[images->all.count - 1];
    CLEANUP(arena_free) Arena arena = {0};
    notices_add(images->problems, true,
                "%s%sthe image %s cannot be read: %s; glyphs stand in for it",
                sheet ? origin_text(&arena, sheet->decl.origin) : "", sheet ? ": " : "",
                asset->path, SDL_GetError());
    return NULL;
}

Image *image_of_sheet(ImageCache *images, const Sheet *sheet) {
    return image_of(images, &sheet->asset, sheet);
}

Image *image_of_file(ImageCache *images, const char *path) {
    return image_of(images, &(Asset){.path = path, .digest = hash_bytes(path, strlen(path))}, NULL);
}

bool images_refresh(ImageCache *images) {
    if (clock_ms() < images->checked + CHECK_MS)
        return false;
    images->checked = clock_ms();
    bool changed = false;
    EACH (image, images->all) {
        const uint64_t version = image->path ? file_version(image->path) : 0;
        if (!version || version == image->version)
            continue;
        SDL_Surface *surface = read_file(image);
        if (!surface) {
            notices_add(images->problems, true,
                        "the image %s cannot be read: %s; it stays as it was", image->path,
                        SDL_GetError());
            continue;
        }
        notices_add(images->problems, false, "reloaded %s", image->path);
        SDL_FreeSurface(image->surface);
        image->surface = surface;
        image->told_overrun = false;
        changed = true;
    }
    return changed;
}

void images_close(ImageCache *images) {
    EACH (image, images->all) {
        SDL_FreeSurface(image->surface);
        free(image->path);
    }
    VEC_FREE(images->all);
    IMG_Quit();
}
