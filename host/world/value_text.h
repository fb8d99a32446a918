/* Values as people write them, in INI files and commands, and as JSON. */
#ifndef HOST_WORLD_VALUE_TEXT_H
#define HOST_WORLD_VALUE_TEXT_H

#include "base/ini_syntax.h"
#include "world/world.h"

typedef struct Reading {
    Pool *pool;
    const World *world; /* null while no objects exist to be named */
    Arena *arena;
    const char *error; /* after a failure: what is wrong; what to do */
} Reading;

static inline Reading catalog_reading(Catalog *catalog) {
    return (Reading){catalog->pool, NULL, &catalog->arena, NULL};
}

PRINTF(2, 3) bool reading_fail(Reading *reading, const char *format, ...);
/* The name is temporary if there is a world, so a command leaves none behind. */
tw_name reading_intern(const Reading *reading, const char *text);
bool parse_bool(const char *text, tw_value *value);
bool cell_parse(const char *text, tw_cell *cell);
/* From the words of a slot and, unless it is the first, a generation. 0 if they are no handle. */
tw_object handle_parse(const Words *numbers);
/* A name, "kind#slot", or "kind@X,Y". */
bool object_parse(Reading *reading, const char *text, tw_object *object);
/* One value of a field: a whole list, or one element of an array. */
bool value_parse(Reading *reading, const Field *field, const char *text, tw_value *value);
/* Sets a whole field in a row, or adds to or takes from a list. One value fills an array. */
bool field_assign(Reading *reading, const Field *field, void *row, IniOp op, const char *text);

typedef enum Style { AS_TEXT, AS_JSON } Style;

void cell_print(Text *out, tw_cell cell);
/* As object_parse reads it. */
void object_print(Text *out, const World *world, tw_object object);
const char *object_text(Arena *arena, const World *world, tw_object object);
void handle_print(Text *out, const Catalog *catalog, tw_object object, tw_name name, tw_name kind);
/* The world may be null where no object has to be named. */
void value_print(Text *out, Style style, const Pool *pool, const World *world, const Field *field,
                 tw_value value);
const char *value_text(Arena *arena, const Pool *pool, const Field *field, tw_value value);
/* As one value of base/json.h. */
void value_json(Text *out, const char *key, const Pool *pool, const World *world,
                const Field *field, tw_value value);
void field_print(Text *out, Style style, const Pool *pool, const World *world, const Field *field,
                 const void *row);
/* " name=value" for each field. */
void row_print(Text *out, const World *world, const Schema *schema, const void *row);

#endif
