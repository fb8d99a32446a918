/* Kinds and terrains that content has renamed with `was`. */
#include "match/migration/convert.h"
#include "match/migration/kind_edits.h"

Renames renames_between(const Catalog *from, const Catalog *to, Arena *arena) {
    static const tw_space spaces[] = {TW_SPACE_KIND, TW_SPACE_TERRAIN};
    Renames renames = {0};
    for (const tw_space *space = spaces; space < spaces + COUNT_OF(spaces); space++)
        EACH_DECL (const Kind, kind, to, *space)
            EACH (old, kind->was)
                /* Once a match has the new name, the old one is free for something else. */
                if (!catalog_get(to, *space, *old) || !catalog_get(from, *space, kind->decl.id))
                    VEC_PUSH_IN(arena, renames, (Rename){*space, *old, kind->decl.id});
    return renames;
}

tw_name renamed(const Renames *renames, tw_space space, tw_name name) {
    EACH (rename, *renames)
        if (rename->space == space && rename->old == name)
            return rename->now;
    return name;
}

static tw_value renamed_value(const void *renames, const Field *field, tw_value value) {
    return field->refers ? renamed(renames, field->refers - 1, (tw_name)value) : value;
}

void renames_apply(const Renames *renames, State *state) {
    if (renames->count && migration_replace_values(state, renamed_value, renames))
        state->needs_snapshot = true;
}
