#include "view/map_images.h"

#include "content/confine.h"
#include "open_game/game.h"
#include "os/file.h"

typedef struct Located {
    const char *image, *path;
} Located;

/* Null, with a failure, if it may not be shown. */
static const char *locate(Stage *stage, const char *image) {
    Arena *arena = &stage->scene.arena;
    const Match *match = stage->playback.match;
    const MatchOptions *options = &game_of(match)->options;
    const Catalog *catalog = match->state->catalog;
    const char *map =
        options->mirror ? game_map_path(game_of(match), arena) : match->state->setup.map_path;
    const char *path = map ? path_join(arena, path_folder(arena, map), image) : image;
    /* A client's images are a server's word, so giving the map opens no folder but its own. */
    if (options->mirror ? map_may_show(catalog, map, path, NULL, options->map)
                        : map_may_show(catalog, map, path, options->map, options->save))
        return path;
    report_add(&stage->showing.failures, NO_ORIGIN,
               "the image %s is outside the folder of the game, mod or %s, so glyphs stand in "
               "for it; move it there%s",
               path, options->mirror ? "map" : "save",
               options->mirror ? "" : ", or give the map with --map");
    return NULL;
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
