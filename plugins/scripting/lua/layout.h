/* A struct for fields that a script declares as a table, since the host takes schemas as C has
 * them: { charges = 3, lit = true, route = "list of cell" }. Fields go in the order of their names.
 */
#ifndef LUA_LAYOUT_H
#define LUA_LAYOUT_H

#include "script.h"

typedef struct Layout {
    tw_schema schema;
    FieldType *holds; /* by field */
} Layout;

/* From a table or nil, in the host's tw_keep memory. Only a part may have arrays. */
const Layout *layout_read(lua_State *L, int table, bool arrays);
/* From a member of a table. */
const Layout *layout_member(lua_State *L, int table, const char *key);
/* A row of the initial values, in tw_keep memory. */
void *layout_initial(lua_State *L, const Layout *layout);

/* Pushes a table of a row's values. */
void push_row(lua_State *L, const Layout *layout, const void *row);
/* Stores a table's values in a row. With `whole`, a field that the table lacks is set to nil. */
void to_row(lua_State *L, int table, const Layout *layout, void *row, bool whole);

#endif
