/* What an object has made its own. When a kind changes, an object that differs from it is marked,
 * and what is marked never follows the kind again. Play sets no mark, and none is in the hash. */
#ifndef HOST_WORLD_OWNERSHIP_H
#define HOST_WORLD_OWNERSHIP_H

#include "world/world.h"

/* What the name in a mark stands for. Saves hold the number. */
typedef enum OwnedSort {
    OWNED_VALUE,   /* a field by its path, or a part: whether the object has it, and all of it */
    OWNED_ABILITY, /* whether it has this ability */
    OWNED_GRANT,   /* whether it grants this one */
    OWNED_SORTS
} OwnedSort;

/* The object must be alive. */
bool world_owns(const World *world, tw_object object, OwnedSort sort, tw_name name);
void world_set_owned(World *world, tw_object object, OwnedSort sort, tw_name name, bool owned);
void world_disown_all(World *world, tw_object object);
/* Appends the changes that make an object's marks. */
void world_describe_owned(const World *world, tw_object object, Changes *changes);

#endif
