#include "world/kind.h"

tw_relation side_relation_as_declared(const Catalog *catalog, tw_name a, tw_name b) {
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
