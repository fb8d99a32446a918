/* What the renderer needs of a back end that has pixels: SDL's, or a page's canvas. */
#ifndef HOST_VIEW_RASTER_DEVICE_H
#define HOST_VIEW_RASTER_DEVICE_H

#include "view/screen.h"

typedef struct Bitmap {
    int width, height;
    uint32_t *pixels; /* rows of 0xAARRGGBB, for the holder to free; or null */
} Bitmap;

typedef struct Font {
    Face face;
    int size; /* in pixels */
} Font;

/* A picture in the device's own form. */
typedef struct Texture {
    void *handle; /* null for nothing to draw */
    int width, height;
    bool opaque;
    uint64_t setting; /* for the device to note how it was last drawn; 0 at first */
} Texture;

/* How a texture is drawn. Its colours are multiplied by `colour`. */
typedef struct Paint {
    uint32_t colour;
    float opacity;
    float angle; /* in degrees, clockwise about its middle */
} Paint;

/* How much of a text goes on its first line. */
typedef struct FirstLine {
    int width;
    size_t length; /* in bytes */
} FirstLine;

enum { UNLIMITED_ROOM = -1 };

typedef struct Device Device;

/* Each back end's own struct begins with this. Texts are UTF-8 with no control codes. */
struct Device {
    void (*fill)(Device *device, Box box, uint32_t colour, float opacity);
    void (*copy)(Device *device, Texture *texture, Box piece, Box place, Paint paint);
    /* These two return a handle, or null. A text is one line in white, with font_margin at each
     * end, and its size is put in `*size`. */
    void *(*make_picture)(Device *device, Bitmap bitmap, bool opaque);
    void *(*make_text)(Device *device, Font font, const char *text, tw_extent *size);
    void (*free_texture)(Device *device, void *handle);
    FirstLine (*first_line)(Device *device, Font font, const char *text, int room, bool by_words);
    /* Returns why an image cannot be read, or null. A device that decodes in the background leaves
     * the pixels null until it is asked again, and shows no frame meanwhile. */
    const char *(*decode)(Device *device, const Asset *asset, Bitmap *bitmap);
    bool slow_to_call; /* so that a polygon is better drawn as one texture than row by row */
};

static inline Bitmap bitmap_new(int width, int height) {
    return (Bitmap){width, height, mem_zeroed((size_t)width * (size_t)height, sizeof(uint32_t))};
}

/* Room for letters that overhang. */
static inline int font_margin(Font font) { return font.size / 8 + 1; }

static inline uint8_t alpha_of(float opacity) {
    return opacity >= 1 ? 255 : opacity > 0 ? (uint8_t)(opacity * 255) : 0;
}

#endif
