/* Making a schema: from a plugin's description of its struct, or from text. */
#ifndef HOST_WORLD_SCHEMA_BUILD_H
#define HOST_WORLD_SCHEMA_BUILD_H

#include "world/catalog.h"

enum { LARGEST_STRUCT = 4096 }; /* a `size` over this was never set */

/* `owner` is for errors: "part 'life'". */
Schema schema_from_struct(Catalog *catalog, const char *owner, const tw_schema *described);
#define HOST_SCHEMA(catalog, Type, ...)                                                            \
    schema_from_struct(catalog, #Type, &(const tw_schema)TW_SCHEMA(Type, __VA_ARGS__))
/* Adds a field at the end. A spec is "TYPE[[LENGTH]] [MIN..MAX] [= INITIAL]". */
void schema_add(Catalog *catalog, Schema *schema, const char *name, const char *spec);
/* Grows the row for one more field, and sets its offset. False past LARGEST_ROW. */
bool schema_make_room(Arena *arena, Schema *schema, Field *field);
/* From "amount: int = 1, source: object". A field with no type is an int. */
Schema schema_from_text(Catalog *catalog, const char *text);

/* Copies a size-prefixed struct from a plugin built against any version of it. False if it is
 * null, has no size, or sets members that this host does not know. */
bool sized_copy(void *copy, size_t size, const void *given);

#endif
