/* The values that cross the ABI: statuses, objects, names, cells, lists and ids.
 * None of them points into the host, so all may be copied freely. */
#ifndef TURNWISE_TYPES_H
#define TURNWISE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct tw_ctx tw_ctx;

/* What a callback returns. A refusal is part of the game: what the refusing action did is taken
 * back. A failure is a bug: the whole command is taken back and the plugin is named. */
typedef int32_t tw_status;
enum { TW_OK = 0, TW_REFUSED = 1, TW_FAILED = 2 };

/* Any field's value. Cells and lists convert with the functions below, the rest by assignment. */
typedef int64_t tw_value;

#if defined(__wasm__) /* where an int64_t is a `long long` too */
#define TW_HANDLE_ _BitInt(64)
#else
#define TW_HANDLE_ long long
#endif

/* A 64-bit generation-checked handle; 0 is no object. The handle of a deleted object stays safe to
 * pass anywhere. It is an integer of a type that TW_FIELD can tell from an int64_t. */
typedef TW_HANDLE_ tw_object;

/* The object that holds state which belongs to no one. It always exists and is nowhere. */
#define TW_GAME ((tw_object)1 << 32)

/* An interned string; 0 is "". Equal strings are equal names. Kinds, terrains, abilities, sides and
 * seats are plain names, so that fields can hold them.
 * A name from the set-up lasts as long as the process. One made in play lasts while the game, a
 * static or tw_keep memory holds it or a pointer into its spelling. It never means another string.
 */
typedef uint32_t tw_name;

/* A number with 16 bits on each side of the point. World state has no floats. */
typedef int32_t tw_fixed;
#define TW_ONE 65536

/* From 1 to tw_directions(); 0 is no direction. A field or a target also takes the rest of the
 * eight that squares can have. */
typedef int32_t tw_direction;

/* 0,0 is the top left of a level; levels count from 0. */
typedef struct tw_cell {
    int32_t x, y, level;
} tw_cell;

#define TW_NOWHERE ((tw_cell){0, 0, -1})

/* A sequence of values in host memory; zeroed is empty. A list never changes: the functions in
 * world.h return a new one, which lasts only if it is stored in a field before the command ends. */
typedef struct tw_list {
    uint32_t count;
    uint32_t id;
} tw_list;

/* A value given by name: an event's field, a parameter, or "part.field". */
typedef struct tw_arg {
    const char *name;
    tw_value value;
} tw_arg;

/* Expands to the two arguments `tw_arg *args, size_t count`. */
#define TW_ARGS(...) (tw_arg[]){__VA_ARGS__}, sizeof((tw_arg[]){__VA_ARGS__}) / sizeof(tw_arg)

/* Ids of declared things, which TW_ID gives. They go by name and outlive every swap, so they are
 * the one thing that a plugin may keep in a static. Zeroed is none. */
#define TW_ID_TYPE_(type)                                                                          \
    typedef struct type {                                                                          \
        tw_name id;                                                                                \
    } type
TW_ID_TYPE_(tw_part);
TW_ID_TYPE_(tw_field);
TW_ID_TYPE_(tw_filter);
TW_ID_TYPE_(tw_dice);
TW_ID_TYPE_(tw_action);
TW_ID_TYPE_(tw_trigger);
TW_ID_TYPE_(tw_processor);
TW_ID_TYPE_(tw_phase);
TW_ID_TYPE_(tw_event);
TW_ID_TYPE_(tw_message);
TW_ID_TYPE_(tw_behaviour);
TW_ID_TYPE_(tw_slot);
#undef TW_ID_TYPE_

/* Whether two cells are the same, level included. */
static inline bool tw_same_cell(tw_cell a, tw_cell b) {
    return a.x == b.x && a.y == b.y && a.level == b.level;
}

#define TW_NO_CELL_VALUE_ INT64_MIN

/* A cell as a field's value, and back. The value has 24 signed bits for x, 24 for y and 16 for the
 * level. A cell that needs more becomes a value that is off every map and fits in no field. */
static inline tw_value tw_from_cell(tw_cell cell) {
    if ((((uint32_t)cell.x + 0x800000) | ((uint32_t)cell.y + 0x800000)) >> 24 |
        ((uint32_t)cell.level + 0x8000) >> 16)
        return TW_NO_CELL_VALUE_;
    return (tw_value)(((uint64_t)cell.x & 0xffffff) | ((uint64_t)cell.y & 0xffffff) << 24 |
                      (uint64_t)cell.level << 48);
}
static inline tw_cell tw_to_cell(tw_value value) {
    tw_cell cell = {(int32_t)((tw_value)((uint64_t)value << 40) >> 40),
                    (int32_t)((tw_value)((uint64_t)value << 16) >> 40), (int32_t)(value >> 48)};
    return cell;
}

/* A list as a field's value, and back. */
static inline tw_value tw_from_list(tw_list list) {
    return (tw_value)((uint64_t)list.id << 32 | list.count);
}
static inline tw_list tw_to_list(tw_value value) {
    tw_list list = {(uint32_t)value, (uint32_t)((uint64_t)value >> 32)};
    return list;
}

#endif
