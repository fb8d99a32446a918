/* Map formats: turning a file into levels, terrain and objects. */
#ifndef TURNWISE_MAP_H
#define TURNWISE_MAP_H

#include "core.h"
#include "schema.h"

/* What a map format receives. */
typedef struct tw_map {
    uint32_t size;
    int32_t number; /* which map of a collection, from 1 */
    void *user;
    const char *path;
    const char *text; /* UTF-8, with every line ended by "\n" */
} tw_map;

/* For a map format's flags: it takes any file, so it is tried after those that do not. */
enum { TW_LAST_RESORT = 1 << 4 };

typedef struct tw_map_format_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES, TW_LAST_RESORT */
    const char *name;
    /* Adds levels, terrain and objects, and may set game.match.title and game.match.levels.
     * Refuses a file of another format, which goes to the next by name; fails a broken one. */
    tw_status (*load)(tw_ctx *tw, const tw_map *map);
    void *user;
    /* These two are for `turnwise export`, and may be null. They are called once `load` has
     * succeeded, and may read the world. Since ABI 1.1. */
    /* The path of each image that the map shows, from index 0; null past the last. */
    const char *(*image)(tw_ctx *tw, const tw_map *map, uint32_t index);
    /* For a format whose libraries are missing on the web: a text that loads there as this file of
     * the map does here, or null to keep the file. `file` is as tw_map_file takes it. */
    const char *(*convert)(tw_ctx *tw, const tw_map *map, const char *file);
} tw_map_format_desc;

typedef struct tw_maps_1 {
    void (*declare)(tw_ctx *tw, const tw_map_format_desc *desc);
    void (*at_line)(tw_ctx *tw, int32_t line);
    const char *(*file)(tw_ctx *tw, const char *path);
} tw_maps_1;

/* [setup] Declares a map format from the members of a tw_map_format_desc:
 * TW_MAP_FORMAT(tw, .name = "xsb", .load = load) */
#define TW_MAP_FORMAT(tw, ...) (tw)->maps->declare(tw, TW_DESC(tw_map_format_desc, __VA_ARGS__))

/* In a map format: the line of the file, from 1, at which a failure from now on is reported. */
static inline void tw_at_line(tw_ctx *tw, int32_t line) { tw->maps->at_line(tw, line); }

/* In a map format: the text of another file of the map, such as a tileset, by its path from the
 * map's folder; with a null path, the map's own. A save keeps each, so read no file any other way.
 * From now on a failure is reported in that file. The text is as tw_map's, and the host's. If it is
 * null, the load has failed. */
static inline const char *tw_map_file(tw_ctx *tw, const char *path) {
    return tw->maps->file(tw, path);
}

#endif
