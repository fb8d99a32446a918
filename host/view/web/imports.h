/* What the back end asks of the page's worker, whose side of each call is described in
 * host/web/page/types.d.ts. `fill` is called as page_fill, and so on. */
#ifndef HOST_VIEW_WEB_IMPORTS_H
#define HOST_VIEW_WEB_IMPORTS_H

#include <stddef.h>
#include <stdint.h>

#define EACH_PAGE_IMPORT(X)                                                                        \
    X(void, fill, (int x, int y, int w, int h, uint32_t colour, float opacity))                    \
    X(void, copy, (void *texture, const void *boxes, uint32_t colour, float opacity, float angle)) \
    X(void *, makePicture, (const uint32_t *pixels, int width, int height))                        \
    X(void *, makeText, (int face, int size, const char *text, int margin, void *extent))          \
    X(void, freeTexture, (void *texture))                                                          \
    X(int, textWidth, (int face, int size, const char *text, size_t length))                       \
    X(size_t, lineLength, (int face, int size, const char *text, int room, int by_words))          \
    X(int, decode, (uint32_t id, const void *bytes, size_t size, void *extent))                    \
    X(void, takeDecoded, (uint32_t id, uint32_t * pixels))                                         \
    X(void, setFace, (int face, const char *families, int bold))                                   \
    X(void, addFont, (const char *path))                                                           \
    X(void, setIcon, (const uint32_t *pixels, int width, int height))                              \
    X(void, setColour, (const char *name, uint32_t colour))                                        \
    X(void, setWord, (const char *name, const char *text))                                         \
    X(void, photograph, (uint8_t * pixels, int width, int height))                                 \
    X(void, loadSound, (uint32_t id, const char *path, const void *bytes, size_t size))            \
    X(void, playSound, (uint32_t id, int volume))                                                  \
    X(void, playMusic, (uint32_t id, int volume, int fade_ms, int loops))                          \
    X(void, setFullscreen, (int wanted))                                                           \
    X(int, nextEvent, (void *event))                                                               \
    X(void, setScrolling, (int x, int y, int w, int h))                                            \
    X(void, setTyping, (const char *label, const char *text))                                      \
    X(void, setError, (const char *text))

#define DECLARE_PAGE_IMPORT(type, name, parameters) type page_##name parameters;
EACH_PAGE_IMPORT(DECLARE_PAGE_IMPORT)

#endif
