/* Measuring lines of text on a device, which is slow, and remembering the answers. */
#ifndef HOST_VIEW_RASTER_LINE_CACHE_H
#define HOST_VIEW_RASTER_LINE_CACHE_H

#include "language/wording.h"
#include "view/raster/device.h"

enum {
    LONGEST_LINE = 2048, /* in bytes; the rest is off any screen */
    CACHED_LINES = 1 << 12
};

typedef struct LineCache {
    Device *device;
    struct CachedLine {
        uint64_t digest; /* of all that was asked */
        FirstLine answer;
    } lines[CACHED_LINES];
} LineCache;

/* These two are a Screen's `text_width` and `line_length`. */
int lines_text_width(LineCache *cache, Font font, const char *text);
size_t lines_first_length(LineCache *cache, Font font, const char *text, int room, bool by_words);

typedef struct CleanLine {
    char text[LONGEST_LINE + 4];
} CleanLine;

/* Makes a text fit for a device. Each byte keeps its place. */
const char *line_cleaned(CleanLine *clean, Slice text);

#endif
