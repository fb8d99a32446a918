#include "world/kind.h"

uint8_t *kind_row(const Kind *kind, tw_name part) {
    EACH (each, kind->parts)
        if (each->part->decl.id == part)
            return each->row;
    return NULL;
}

tw_relation side_relation(const Catalog *catalog, tw_name a, tw_name b) {
    if (!a || !b)
        return TW_NEUTRAL;
    if (a == b)
        return TW_ALLIED;
    const Side *first = catalog_get(catalog, SPACE_SIDE, a);
    const Side *second = catalog_get(catalog, SPACE_SIDE, b);
    if ((first && name_list_has(&first->allied, b)) ||
        (second && name_list_has(&second->allied, a)))
        return TW_ALLIED;
    if ((first && name_list_has(&first->neutral, b)) ||
        (second && name_list_has(&second->neutral, a)))
        return TW_NEUTRAL;
    return TW_HOSTILE;
}
