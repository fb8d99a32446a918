/* Reading the game's files: a plugin's settings, INI sections of its own, and map formats. */
#ifndef TURNWISE_CONTENT_H
#define TURNWISE_CONTENT_H

#include "core.h"
#include "schema.h"

/* One `key = value` line. A section's entries come in layer order, patches included. */
typedef struct tw_entry {
    const char *key;
    const char *value;
    const char *op; /* "=", "+=" or "-=" */
} tw_entry;

/* What a section's callbacks receive. They may declare things, as tw_setup may. */
typedef struct tw_section {
    uint32_t size;
    uint32_t entry_count;
    void *user;
    const char *name; /* "" for a section that takes none */
} tw_section;

/* For a section's flags: it is written `[type]`, with no name, and is read even if absent. */
enum { TW_SINGLE = 2 };

typedef struct tw_section_desc {
    uint32_t size;
    uint32_t flags;   /* TW_REPLACES, TW_SINGLE */
    const char *name; /* "rule", for `[rule NAME]` */
    /* Every section's `declare` runs before any `read`, which can look up what they declared. */
    tw_status (*declare)(tw_ctx *tw, const tw_section *section);
    tw_status (*read)(tw_ctx *tw, const tw_section *section);
    void *user;
} tw_section_desc;

/* What a map format receives. */
typedef struct tw_map {
    uint32_t size;
    int32_t number; /* which map of a collection, from 1 */
    void *user;
    const char *path;
    const char *text; /* UTF-8, with every line ended by "\n" */
} tw_map;

/* For a map format's flags: it takes any file, so it is tried after those that do not. */
enum { TW_LAST_RESORT = 2 };

typedef struct tw_map_format_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES, TW_LAST_RESORT */
    const char *name;
    /* Adds levels, terrain and objects, and may set game.match.title and game.match.levels.
     * Refuses a file of another format, which goes to the next by name; fails a broken one. */
    tw_status (*load)(tw_ctx *tw, const tw_map *map);
    void *user;
} tw_map_format_desc;

/* What tw_traits_of tells of an event or a part. */
enum {
    TW_IS_QUESTION = 1,
    TW_IS_FINAL = 2, /* an event that cannot be vetoed */
    TW_IS_TRIGGER = 4,
    TW_IS_ABSTRACT = 8 /* an interface, or `object`: it cannot be added or removed */
};

typedef struct tw_content_1 {
    void (*declare_settings)(tw_ctx *tw, const tw_schema *schema);
    const void *(*settings)(tw_ctx *tw);
    void (*declare_section)(tw_ctx *tw, const tw_section_desc *desc);
    const tw_entry *(*entry)(tw_ctx *tw, uint32_t index);
    void *(*keep)(tw_ctx *tw, size_t size);
    tw_type (*type_of)(tw_ctx *tw, tw_space space, const char *name, const char *field);
    void (*unknown)(tw_ctx *tw, tw_space space, const char *name, const char *field);
    void (*declare_map_format)(tw_ctx *tw, const tw_map_format_desc *desc);
    void (*at_line)(tw_ctx *tw, int32_t line);
    uint32_t (*traits_of)(tw_ctx *tw, tw_space space, const char *name);
    const char *(*map_file)(tw_ctx *tw, const char *path);
    tw_field (*parse_field)(tw_ctx *tw, const char *name, const char *text, tw_value *value);
    tw_value (*section_value)(tw_ctx *tw, uint32_t index, const char *type);
} tw_content_1;

/* [setup] Declares the keys of the INI section named after this plugin. */
#define TW_SETTINGS(tw, Type, ...)                                                                 \
    (tw)->content->declare_settings(tw, &(const tw_schema)TW_SCHEMA(Type, __VA_ARGS__))

/* [read] The settings of the plugin whose callback is running, as INI has them now. */
static inline const void *tw_settings(tw_ctx *tw) { return tw->content->settings(tw); }

/* [setup] TW_SECTION(tw, .name = "rule", .read = read_rule) */
#define TW_SECTION(tw, ...)                                                                        \
    (tw)->content->declare_section(tw, TW_DESC(tw_section_desc, __VA_ARGS__))

/* In a section's callback: one of its entries. From now on tw_fail, tw_need and declarations are
 * reported at that entry's file and line; before the first call, at the section's. */
static inline const tw_entry *tw_section_entry(tw_ctx *tw, uint32_t index) {
    return tw->content->entry(tw, index);
}

/* In a section's callback: as tw_section_entry, but gives the entry's value, read as the host reads
 * a field of this type: "bool", "int 0..9", "colour", "name". If it is no such value, or the type
 * is an array, this fails the load and returns 0. */
static inline tw_value tw_section_value(tw_ctx *tw, uint32_t index, const char *type) {
    return tw->content->section_value(tw, index, type);
}

/* [setup] Zeroed memory for what was read, to pass as a descriptor's `user`. It lasts as long as
 * the declarations do, and must not be written once loading is over. */
static inline void *tw_keep(tw_ctx *tw, size_t size) { return tw->content->keep(tw, size); }

/* [any] The type of a field of a part, event or message, or TW_NO_TYPE. */
static inline tw_type tw_type_of(tw_ctx *tw, tw_space space, const char *name, const char *field) {
    return tw->content->type_of(tw, space, name, field);
}

/* [any] The TW_IS_ flags of an event or part; 0 if it has none, or is not declared. */
static inline uint32_t tw_traits_of(tw_ctx *tw, tw_space space, const char *name) {
    return tw->content->traits_of(tw, space, name);
}

/* [setup] Fails the load because there is no such thing (or, if given, no such field of it), and
 * suggests the nearest spelling. */
static inline void tw_fail_unknown(tw_ctx *tw, tw_space space, const char *name,
                                   const char *field) {
    tw->content->unknown(tw, space, name, field);
}

/* [setup] TW_MAP_FORMAT(tw, .name = "xsb", .load = load) */
#define TW_MAP_FORMAT(tw, ...)                                                                     \
    (tw)->content->declare_map_format(tw, TW_DESC(tw_map_format_desc, __VA_ARGS__))

/* In a map format: the line of the file, from 1, at which a failure from now on is reported. */
static inline void tw_at_line(tw_ctx *tw, int32_t line) { tw->content->at_line(tw, line); }

/* In a map format: the text of another file of the map, such as a tileset, by its path from the
 * map's folder; with a null path, the map's own. A save keeps each, so read no file any other way.
 * From now on a failure is reported in that file. The text is as tw_map's, and the host's. If it is
 * null, the load has failed. */
static inline const char *tw_map_file(tw_ctx *tw, const char *path) {
    return tw->content->map_file(tw, path);
}

/* [read] Reads a value for a field ("life.hp") as INI spells it, and returns the field, for
 * tw_write. If there is no such field, it is an array, or it cannot hold that, this fails the
 * command and returns a zeroed one. */
static inline tw_field tw_parse_field(tw_ctx *tw, const char *name, const char *text,
                                      tw_value *value) {
    return tw->content->parse_field(tw, name, text, value);
}

#endif
