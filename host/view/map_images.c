#include "view/map_images.h"

typedef struct Located {
    const char *image, *path;
} Located;

/* Null, with a failure, if it may not be shown. */
static const char *locate(Stage *stage, const char *image) {
    const Loader *loader = &stage->playback.match->loader;
    return loader->find_image(loader->data, image, &stage->scene.arena, &stage->showing.failures);
}

tw_extent map_image_extent(void *data, const char *image) {
    Stage *stage = data;
    Screen *screen = stage->scene.screen;
    const char *path = screen->image_extent ? locate(stage, image) : NULL;
    return path ? screen->image_extent(screen, path) : (tw_extent){0};
}

void map_images_locate(Stage *stage, Tiles *tiles) {
    VEC(Located) known = {0};
    size_t kept = 0;
    EACH (tile, *tiles) {
        if (!tile->image) {
            tiles->items[kept++] = *tile;
            continue;
        }
        size_t i = known.count;
        while (i && !same(known.items[i - 1].image, tile->image))
            i--;
        if (!i) {
            VEC_PUSH(known, (Located){tile->image, locate(stage, tile->image)});
            i = known.count;
        }
        tile->image = known.items[i - 1].path;
        if (tile->image)
            tiles->items[kept++] = *tile;
    }
    tiles->count = kept;
    VEC_FREE(known);
}
