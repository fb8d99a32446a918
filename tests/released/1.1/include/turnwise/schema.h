/* Describing a C struct to the host, field by field, so that it can journal, hash, print, configure
 * and migrate it. Parts, action arguments, parameters and settings are all described this way. */
#ifndef TURNWISE_SCHEMA_H
#define TURNWISE_SCHEMA_H

#include "types.h"

typedef int32_t tw_type;
enum {
    TW_NO_TYPE,
    TW_INT8,
    TW_UINT8,
    TW_INT16,
    TW_UINT16,
    TW_INT32,
    TW_UINT32,
    TW_INT64,
    TW_UINT64,
    TW_BOOL,
    TW_FIXED,
    TW_CELL,
    TW_DIRECTION,
    TW_NAME,
    TW_TEXT, /* a tw_name that may hold any words */
    TW_OBJECT,
    TW_COLOUR, /* a uint32_t, 0xRRGGBB or TW_NO_COLOUR */
    TW_LIST
};

#define TW_NO_COLOUR UINT32_MAX

typedef struct tw_field_desc {
    uint32_t size;
    tw_type type; /* unless `spec` is given */
    const char *name;
    uint32_t offset;
    uint32_t width;   /* in bytes; several times the type's makes an array */
    const char *spec; /* "TYPE [MIN..MAX] [= INITIAL]", as in INI */
    const char *was;  /* an earlier name of this field, whose value it inherits in a swap */
    tw_value initial; /* unless `spec` is given */
} tw_field_desc;

/* Every member of the struct must be listed. Zeroed describes no struct at all. */
typedef struct tw_schema {
    uint32_t width;
    uint32_t count;
    const tw_field_desc *fields; /* each `fields[0].size` bytes after the last */
} tw_schema;

/* A uint32_t may be a name, whose number must never reach a hash or a save: it has to be told. */
// clang-format off
#define TW_TYPE_OF_(x)                                                                             \
    _Generic((x), int8_t: TW_INT8, uint8_t: TW_UINT8, int16_t: TW_INT16, uint16_t: TW_UINT16,      \
             int32_t: TW_INT32, int64_t: TW_INT64, uint64_t: TW_UINT64, bool: TW_BOOL,             \
             tw_cell: TW_CELL, default: _Generic((x), tw_object: TW_OBJECT, default: TW_NO_TYPE))
// clang-format on

#define TW_MEMBER_(Type, member)                                                                   \
    .size = sizeof(tw_field_desc), .name = #member, .offset = offsetof(Type, member),              \
    .width = sizeof(((Type *)0)->member)

/* An integer, bool, cell or object, and its initial value: TW_FIELD(Life, hp, 10).
 * `.was = "health"` may follow. */
#define TW_FIELD(Type, member, ...)                                                                \
    { TW_MEMBER_(Type, member), .type = TW_TYPE_OF_(((Type *)0)->member), .initial = __VA_ARGS__ }

/* Any member or array, by its INI spelling: "name = fire", "int 1..9 = 3", "fixed = 1.5", "text",
 * "direction", "uint32", "colour = #ff8800", "list of cell". With "name of visual" (or sound, kind,
 * ability, a section that has been declared...) a misspelt name in INI is an error. `.was = "..."`
 * may follow. */
#define TW_FIELD_AS(Type, member, ...)                                                             \
    { TW_MEMBER_(Type, member), .spec = __VA_ARGS__ }

/* Initialises a tw_schema with a struct and its fields:
 * TW_SCHEMA(Life, TW_FIELD(Life, hp, 10), TW_FIELD(Life, max, 10)). */
#define TW_SCHEMA(Type, ...)                                                                       \
    {                                                                                              \
        sizeof(Type), sizeof((tw_field_desc[]){__VA_ARGS__}) / sizeof(tw_field_desc),              \
            (const tw_field_desc[]) {                                                              \
            __VA_ARGS__                                                                            \
        }                                                                                          \
    }

/* A pointer to a descriptor with its size filled in and every member not named zeroed. */
#define TW_DESC(Type, ...) (&(const Type){.size = sizeof(Type), __VA_ARGS__})

#endif
