/* Objects and what they are made of: parts, fields, filters, lists and dice.
 * Every write here is journalled. A dead handle reads as empty, and writing to it does nothing. */
#ifndef TURNWISE_WORLD_H
#define TURNWISE_WORLD_H

#include "core.h"
#include "schema.h"

/* What a part's `migrate` receives. tw_get_arg reads the old fields, by their old names. */
typedef struct tw_migration {
    uint32_t size;
    uint32_t from_revision;
    void *user;
    void *part; /* in the new layout, with every field that carried over by name already set */
} tw_migration;

typedef struct tw_part_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES */
    const char *name;
    tw_schema fields;       /* none makes a label */
    const char *implements; /* "damageable hit_points=hp": interfaces, each with its aliases */
    /* For a change that names cannot express. It runs on each object's part when a swap or a save
     * has another `revision`, and may refuse. It sees no world. Once it has run, undo stops at the
     * last command that changed the part. */
    tw_status (*migrate)(tw_ctx *tw, const tw_migration *migration);
    void *user;
    uint32_t revision;
    uint32_t reserved;
} tw_part_desc;

/* An object's outside. As a part, it is had by whoever has a part that implements it, and
 * "interface.value" is a field that reaches that part's alias. */
typedef struct tw_interface_desc {
    uint32_t size;
    uint32_t flags; /* TW_REPLACES */
    const char *name;
    const char *takes; /* events, separated by commas */
    const char *emits;
    const char *shows; /* typed values: "hit_points: int" */
} tw_interface_desc;

/* A snapshot in canonical order: changing the world does not change it. */
typedef struct tw_objects {
    const tw_object *items;
    size_t count;
} tw_objects;

/* The fields of the part `object`, which everything has, and which only tw_write can change. */
#define TW_AT ((tw_field){1})     /* its cell, if it is directly on the grid */
#define TW_INSIDE ((tw_field){2}) /* its holder */
#define TW_KIND ((tw_field){3})   /* read-only */
#define TW_CALLED ((tw_field){4}) /* `object.name`: unique, or none */
#define TW_SIDE ((tw_field){5})
#define TW_SEAT ((tw_field){6}) /* who commands it */
#define TW_FACING ((tw_field){7})
#define TW_VISUAL ((tw_field){8})
#define TW_SIZE ((tw_field){9}) /* a name such as "2x2"; none for one cell. Since ABI 1.1 */

typedef int32_t tw_relation;
enum { TW_NEUTRAL, TW_ALLIED, TW_HOSTILE };

typedef struct tw_world_1 {
    tw_part (*declare_part)(tw_ctx *tw, const tw_part_desc *desc);
    tw_part (*declare_interface)(tw_ctx *tw, const tw_interface_desc *desc);
    tw_filter (*filter)(tw_ctx *tw, const char *text);
    tw_dice (*dice)(tw_ctx *tw, const char *name);
    tw_object (*spawn)(tw_ctx *tw, tw_name kind, tw_cell at, const tw_arg *values, size_t count);
    void (*erase)(tw_ctx *tw, tw_object object);
    bool (*alive)(tw_ctx *tw, tw_object object);
    tw_object (*named)(tw_ctx *tw, tw_name name);
    bool (*has)(tw_ctx *tw, tw_object object, tw_part part);
    const void *(*get)(tw_ctx *tw, tw_object object, tw_part part);
    void *(*edit)(tw_ctx *tw, tw_object object, tw_part part);
    void *(*add)(tw_ctx *tw, tw_object object, tw_part part);
    void (*remove)(tw_ctx *tw, tw_object object, tw_part part);
    tw_value (*read)(tw_ctx *tw, tw_object object, tw_field field, uint32_t index);
    tw_status (*write)(tw_ctx *tw, tw_object object, tw_field field, uint32_t index,
                       tw_value value);
    tw_relation (*relation)(tw_ctx *tw, tw_object a, tw_object b);
    bool (*matches)(tw_ctx *tw, tw_object object, tw_filter filter, tw_object origin);
    tw_objects (*find)(tw_ctx *tw, tw_filter filter, tw_object origin);
    tw_value (*item)(tw_ctx *tw, tw_list list, uint32_t index);
    tw_list (*splice)(tw_ctx *tw, tw_list list, uint32_t index, uint32_t drop,
                      const tw_value *items, uint32_t count);
    int32_t (*roll)(tw_ctx *tw, tw_dice dice, int32_t low, int32_t high);
    tw_filter (*parse_filter)(tw_ctx *tw, const char *text);
} tw_world_1;

/* [setup] Declares a part over a struct, a label (a part with no fields) or an interface, and
 * returns its id: TW_PART(tw, "life", Life, TW_FIELD(Life, hp, 10)). The load fails if the name is
 * taken, or if a member of the struct is not listed. */
static inline tw_part tw_declare_part(tw_ctx *tw, const tw_part_desc *desc) {
    return tw->world->declare_part(tw, desc);
}
#define TW_PART(tw, part_name, Type, ...)                                                          \
    tw_declare_part(                                                                               \
        tw, TW_DESC(tw_part_desc, .name = (part_name), .fields = TW_SCHEMA(Type, __VA_ARGS__)))
#define TW_LABEL(tw, part_name) tw_declare_part(tw, TW_DESC(tw_part_desc, .name = (part_name)))
#define TW_INTERFACE(tw, ...)                                                                      \
    (tw)->world->declare_interface(tw, TW_DESC(tw_interface_desc, __VA_ARGS__))

/* [setup] Someone else's part, or field ("life.hp"); see tw_need. */
static inline tw_part tw_need_part(tw_ctx *tw, const char *name) {
    return (tw_part){tw_need(tw, TW_SPACE_PART, name)};
}
static inline tw_field tw_need_field(tw_ctx *tw, const char *name) {
    return (tw_field){tw_need(tw, TW_SPACE_FIELD, name)};
}

/* [setup] Compiles a filter, such as "life !flying undead|demon hostile within=3". Terms like
 * `hostile` and `within` are relative to the origin that a search gives. A zeroed filter takes
 * everything. */
static inline tw_filter tw_make_filter(tw_ctx *tw, const char *text) {
    return tw->world->filter(tw, text);
}

/* [setup] A random stream. Plugins that give the same name share it. */
static inline tw_dice tw_make_dice(tw_ctx *tw, const char *name) {
    return tw->world->dice(tw, name);
}

/* [write] Makes an object of a kind (0 for a bare one) at a cell or TW_NOWHERE, and sends it
 * `spawned`. TW_SPAWN first overrides fields: TW_SPAWN(tw, goblin, at, {"life.hp", 3}).
 * Fails if any of the object would be off the grid. */
static inline tw_object tw_spawn(tw_ctx *tw, tw_name kind, tw_cell at) {
    return tw->world->spawn(tw, kind, at, NULL, 0);
}
#define TW_SPAWN(tw, kind, at, ...) (tw)->world->spawn(tw, kind, at, TW_ARGS(__VA_ARGS__))

/* [write] Sends `deleted`, then deletes the object with all it holds. Its actions never run. */
static inline void tw_delete(tw_ctx *tw, tw_object object) { tw->world->erase(tw, object); }

/* [read] Whether the handle is of an object that exists. False for 0 and for a deleted one. */
static inline bool tw_alive(tw_ctx *tw, tw_object object) { return tw->world->alive(tw, object); }

/* [read] The object with this unique name, or 0. */
static inline tw_object tw_named(tw_ctx *tw, tw_name name) { return tw->world->named(tw, name); }

/* [read] Whether it has a part, label or interface. */
static inline bool tw_has(tw_ctx *tw, tw_object object, tw_part part) {
    return tw->world->has(tw, object, part);
}

/* [read] One of this plugin's own parts, or null if the object lacks it. */
static inline const void *tw_get(tw_ctx *tw, tw_object object, tw_part part) {
    return tw->world->get(tw, object, part);
}

/* [write] As tw_get, but writable until the callback returns, whatever is spawned or deleted. The
 * command fails if the action leaves a value in it that tw_write would not take. */
static inline void *tw_edit(tw_ctx *tw, tw_object object, tw_part part) {
    return tw->world->edit(tw, object, part);
}

/* [write] As tw_edit, first adding the part with its initial values if the object lacks it. */
static inline void *tw_add(tw_ctx *tw, tw_object object, tw_part part) {
    return tw->world->add(tw, object, part);
}

/* [write] Takes a part away, if the object has it. Fails for one of the host's own on TW_GAME. */
static inline void tw_remove(tw_ctx *tw, tw_object object, tw_part part) {
    tw->world->remove(tw, object, part);
}

/* [read] Anyone's field, whatever its layout today; 0 if the object lacks the part. tw_read_at
 * reads an element of an array. */
static inline tw_value tw_read(tw_ctx *tw, tw_object object, tw_field field) {
    return tw->world->read(tw, object, field, 0);
}
static inline tw_value tw_read_at(tw_ctx *tw, tw_object object, tw_field array, uint32_t index) {
    return tw->world->read(tw, object, array, index);
}

/* [write] Sets anyone's field, or an element of an array. Refuses if the object lacks the part;
 * fails if the field cannot hold the value. Writing TW_AT or TW_INSIDE moves the object and sends
 * it `moved`. Writing TW_AT or TW_SIZE refuses to leave any of it off the grid. */
static inline tw_status tw_write(tw_ctx *tw, tw_object object, tw_field field, tw_value value) {
    return tw->world->write(tw, object, field, 0, value);
}
static inline tw_status tw_write_at(tw_ctx *tw, tw_object object, tw_field array, uint32_t index,
                                    tw_value value) {
    return tw->world->write(tw, object, array, index, value);
}

/* [read] A field that holds a name: tw_read_name(tw, object, TW_SIDE). */
static inline tw_name tw_read_name(tw_ctx *tw, tw_object object, tw_field field) {
    return (tw_name)tw_read(tw, object, field);
}

/* [read] How the sides of two objects stand. An object with no side is neutral to all. */
static inline tw_relation tw_relation_of(tw_ctx *tw, tw_object a, tw_object b) {
    return tw->world->relation(tw, a, b);
}

/* [read] Whether a filter takes an object, as seen from `origin` (which may be 0). */
static inline bool tw_matches(tw_ctx *tw, tw_object object, tw_filter filter, tw_object origin) {
    return tw->world->matches(tw, object, filter, origin);
}

/* [read] All that a filter takes, as seen from `origin` (which may be 0). */
static inline tw_objects tw_find(tw_ctx *tw, tw_filter filter, tw_object origin) {
    return tw->world->find(tw, filter, origin);
}

/* [any] One of a list's `list.count` items. */
static inline tw_value tw_item(tw_ctx *tw, tw_list list, uint32_t index) {
    return tw->world->item(tw, list, index);
}

/* [any] The list with `drop` items at `index` replaced by `count` others. Pushing, or shrinking at
 * the end, takes constant time, amortised. Anything else copies, as does the first push after a
 * shrink: keep a search's stack in tw_scratch. tw_push adds one item at the end. Fails past
 * 16,777,216 items. */
static inline tw_list tw_splice(tw_ctx *tw, tw_list list, uint32_t index, uint32_t drop,
                                const tw_value *items, uint32_t count) {
    return tw->world->splice(tw, list, index, drop, items, count);
}
static inline tw_list tw_push(tw_ctx *tw, tw_list list, tw_value item) {
    return tw_splice(tw, list, list.count, 0, &item, 1);
}

/* [write] The stream's next number, from `low` to `high` inclusive, each as likely. */
static inline int32_t tw_roll(tw_ctx *tw, tw_dice dice, int32_t low, int32_t high) {
    return tw->world->roll(tw, dice, low, high);
}

#endif
