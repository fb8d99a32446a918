/* Whether an object of a kind would be taken by a filter. */
#include "check/runner.h"

static bool kind_has_any(const Catalog *catalog, const Kind *kind, const NameList *parts) {
    EACH (id, *parts) {
        const Part *part = catalog_get(catalog, TW_SPACE_PART, *id);
        if (kind_row(kind, *id) || (part && kind_has_any(catalog, kind, &part->implementers)))
            return true;
    }
    return false;
}

bool kind_suits(const Catalog *catalog, const Kind *kind, const Filter *filter) {
    EACH (term, filter->terms) {
        bool of_kind = term->sort == TERM_LABEL && term->attribute == ATTR_KIND;
        bool met = of_kind ? name_list_has(&term->ids, kind->decl.id)
                           : term->sort == TERM_PART && kind_has_any(catalog, kind, &term->ids);
        if ((of_kind || term->sort == TERM_PART) && met == term->negated)
            return false;
    }
    return true;
}
