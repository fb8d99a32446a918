#include "view/web/device.h"

#include "base/hash.h"
#include "os/file.h"
#include "view/web/imports.h"

static void fill(Device *device, Box box, uint32_t colour, float opacity) {
    (void)device;
    page_fill(box.x, box.y, box.w, box.h, colour, opacity);
}

static void copy(Device *device, Texture *texture, Box piece, Box place, Paint paint) {
    (void)device;
    page_copy(texture->handle, (const Box[]){piece, place}, paint.colour, paint.opacity,
              paint.angle);
}

static void *make_picture(Device *device, Bitmap bitmap, bool opaque) {
    (void)device;
    (void)opaque;
    return page_makePicture(bitmap.pixels, bitmap.width, bitmap.height);
}

static void *make_text(Device *device, Font font, const char *text, tw_extent *size) {
    (void)device;
    return page_makeText((int)font.face, font.size, text, font_margin(font), size);
}

static void free_texture(Device *device, void *handle) {
    (void)device;
    page_freeTexture(handle);
}

static FirstLine first_line(Device *device, Font font, const char *text, int room, bool by_words) {
    (void)device;
    const size_t length = room == UNLIMITED_ROOM
                              ? strlen(text)
                              : page_lineLength((int)font.face, font.size, text, room, by_words);
    return (FirstLine){page_textWidth((int)font.face, font.size, text, length), length};
}

static const char *decode(Device *device, const Asset *asset, Bitmap *bitmap) {
    (void)device;
    CLEANUP(arena_free) Arena arena = {0};
    const Text file = asset->bytes ? (Text){(char *)asset->bytes, asset->size, 0}
                                   : file_contents(&arena, asset->path, NULL);
    const uint32_t id = (uint32_t)hash_bytes(file.items, file.count);
    tw_extent size = {0};
    if (!page_decode(id, file.items, file.count, &size))
        return "this browser does not know its format";
    if (size.width) {
        *bitmap = bitmap_new(size.width, size.height);
        page_takeDecoded(id, bitmap->pixels);
    }
    return NULL;
}

Device canvas_device(void) {
    return (Device){fill, copy, make_picture, make_text, free_texture, first_line, decode, true};
}

void canvas_write_thumbnail(Screen *screen, const char *path) {
    (void)screen;
    enum { INFO = 40, HEADER = 14 + INFO, SIZE = HEADER + 4 * THUMBNAIL_WIDTH * THUMBNAIL_HEIGHT };
    /* A height below 0 puts the top row first. It has one plane, of 32 bits a pixel. */
    const int32_t fields[] = {SIZE,        0, HEADER, INFO, THUMBNAIL_WIDTH, -THUMBNAIL_HEIGHT,
                              32 << 16 | 1};
    uint8_t *file = mem_zeroed(SIZE, 1);
    file[0] = 'B';
    file[1] = 'M';
    memcpy(file + 2, fields, sizeof fields);
    page_photograph(file + HEADER, THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT);
    file_put(path, file, SIZE, PUT_REPLACING);
    free(file);
}
