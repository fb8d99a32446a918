/* The cells of a tile layer, in each of Tiled's encodings. */
#ifndef PLUGIN_TILED_CELLS_H
#define PLUGIN_TILED_CELLS_H

#include "document.h"

/* The `count` gids, flips included, of a layer or of one of its chunks; null on failure. No more
 * is decompressed than they take. */
uint32_t *read_cells(Reader *reader, const Node *layer, const Node *holder, size_t count);

typedef struct {
    uint8_t *bytes;
    size_t size;
} Bytes;

/* unpack.c. Replaces `data`, which should hold `count` cells, with what it decompresses to. */
bool unpack(Reader *reader, const Node *holder, const char *method, size_t count, Bytes *data);

#endif
