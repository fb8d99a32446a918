#include "view/raster/image_cache.h"

#include "base/hash.h"
#include "os/clock.h"
#include "os/file.h"

enum { CHECK_MS = 250 };

/* As Device.decode. `sheet` may be null. */
static const char *read_image(Device *device, const Asset *asset, const Sheet *sheet,
                              Bitmap *bitmap) {
    if (!asset->bytes && !file_exists(asset->path))
        return "there is no such file";
    if (!asset->bytes || !sheet->width)
        return device->decode(device, asset, bitmap);
    *bitmap = bitmap_new(sheet->width, (int)(asset->size / 4) / sheet->width);
    memcpy(bitmap->pixels, asset->bytes, 4 * (size_t)bitmap->width * (size_t)bitmap->height);
    return NULL;
}

static Image *image_of(ImageCache *images, const Asset *asset, const Sheet *sheet) {
    EACH (image, images->all)
        if (image->digest == asset->digest)
            return image->bitmap.pixels ? image : NULL;
    Image image = {asset->digest, .version = asset->bytes ? 0 : file_version(asset->path)};
    const char *error = read_image(images->device, asset, sheet, &image.bitmap);
    if (!error && !image.bitmap.pixels)
        return NULL;
    image.path = asset->bytes ? NULL : mem_string(asset->path);
    VEC_PUSH(images->all, image);
    if (!error)
        return &images->all.items[images->all.count - 1];
    CLEANUP(arena_free) Arena arena = {0};
    notices_add(images->problems, true,
                "%s%sthe image %s cannot be read: %s; glyphs stand in for it",
                sheet ? origin_text(&arena, sheet->decl.origin) : "", sheet ? ": " : "",
                asset->path, error);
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
        Bitmap bitmap = {0};
        const char *error =
            read_image(images->device, &(Asset){.path = image->path}, NULL, &bitmap);
        image->version = error || bitmap.pixels ? version : image->version;
        if (error)
            notices_add(images->problems, true,
                        "the image %s cannot be read: %s; it stays as it was", image->path, error);
        if (!bitmap.pixels)
            continue;
        notices_add(images->problems, false, "reloaded %s", image->path);
        free(image->bitmap.pixels);
        image->bitmap = bitmap;
        image->told_overrun = false;
        changed = true;
    }
    return changed;
}

void images_close(ImageCache *images) {
    EACH (image, images->all) {
        free(image->bitmap.pixels);
        free(image->path);
    }
    VEC_FREE(images->all);
}
