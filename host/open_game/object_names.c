#include "open_game/object_names.h"

#include "content/content.h"

/* A name with a number, such as "hero2", is most likely meant to differ. `also` is a further word
 * that might have been meant. */
static void check_name(const Catalog *catalog, const Words *seen, Report *remarks, Origin origin,
                       const char *name, const char *also) {
    if (strpbrk(name, "0123456789@#{"))
        return;
    Nearest nearest = {.wrong = name};
    nearest_offer(&nearest, "game");
    if (also)
        nearest_offer(&nearest, also);
    EACH_DECL (const Kind, kind, catalog, TW_SPACE_KIND)
        if (kind->attributes[ATTR_NAME])
            nearest_offer(&nearest, catalog_text(catalog, (tw_name)kind->attributes[ATTR_NAME]));
    for (size_t i = 0; seen && i < seen->count; i++)
        nearest_offer(&nearest, seen->items[i]);
    if (!nearest.best || !nearest.distance)
        return;
    if (seen)
        report_add(remarks, origin, "no object ever had the name '%s'; did you mean '%s'?", name,
                   nearest.best);
    else if (nearest.distance == 1 && !catalog_find(catalog, TW_SPACE_KIND, name))
        report_add(remarks, origin, "no kind gives an object the name '%s'; did you mean '%s'?",
                   name, nearest.best);
}

static void check_filter(const Catalog *catalog, const Words *seen, Report *remarks,
                         const Filter *filter) {
    const Origin origin = filter->decl.origin;
    EACH (term, filter->terms) {
        if (term->sort == TERM_INSIDE && term->subject)
            check_name(catalog, seen, remarks, origin, catalog_text(catalog, term->subject), NULL);
        if (term->sort != TERM_LABEL || term->attribute != ATTR_NAME)
            continue;
        EACH (id, term->ids)
            if (*id)
                check_name(catalog, seen, remarks, origin, catalog_text(catalog, *id), NULL);
    }
}

void object_names_check(const Catalog *catalog, const Words *seen, Report *remarks) {
    const Content *content = catalog_content(catalog);
    const Section *view = content->view.follow ? config_section(catalog, "view", "") : NULL;
    const IniEntry *follow = view ? section_last(view, "follow") : NULL;
    if (follow)
        check_name(catalog, seen, remarks, follow->origin, follow->value, NULL);
    CLEANUP(arena_free) Arena arena = {0};
    EACH (need, content->command_needs) {
        const Words words = split(&arena, lower_case(arena_string(&arena, need->line)), " \t.");
        /* A readout's placeholder comes here as `show OBJECT`, and may also be of `actor`. */
        if (words.count > 1 && is_among(words.items[0], " show get set why "))
            check_name(catalog, seen, remarks, need->origin, words.items[1],
                       same(words.items[0], "show") ? "actor" : NULL);
    }
    if (seen)
        EACH_DECL (const Filter, filter, catalog, SPACE_FILTER)
            check_filter(catalog, seen, remarks, filter);
}
