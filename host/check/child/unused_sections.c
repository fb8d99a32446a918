/* Telling of visuals and screens that would be used by their names, but for a slip of one letter.
 * Code may ask for any of them in play, so only such a slip is worth a note. */
#include "check/child/runner.h"
#include "content/panel.h"

static bool is_named_by_an_entry(const Catalog *catalog, const char *name) {
    CLEANUP(arena_free) Arena arena = {0};
    EACH_DECL (const SectionType, type, catalog, SPACE_SECTION)
        EACH (section, type->sections)
            EACH (entry, (*section)->entries) {
                const Words words =
                    split(&arena, lower_case(arena_string(&arena, entry->value)), " \t,=|()");
                if (words_have(&words, name))
                    return true;
            }
    return false;
}

/* A name with a number, such as "wall2", is most likely meant to differ. */
static void tell(const Catalog *catalog, Report *remarks, const char *type, const Decl *decl,
                 const Nearest *nearest) {
    if (nearest->best && nearest->distance == 1 && decl->origin.line &&
        !strpbrk(decl->name, "0123456789") && !is_named_by_an_entry(catalog, decl->name))
        report_add(remarks, decl->origin, "nothing seems to use [%s %s]; did you mean '%s'?", type,
                   decl->name, nearest->best);
}

void sections_tell_unused(Runner *runner, Report *remarks) {
    static const tw_space drawn[] = {TW_SPACE_KIND, TW_SPACE_TERRAIN, TW_SPACE_ABILITY};
    const Catalog *catalog = runner->game.match.state->catalog;
    EACH_DECL (const Decl, visual, catalog, TW_SPACE_VISUAL) {
        Nearest nearest = {.wrong = visual->name};
        for (size_t i = 0; i < COUNT_OF(drawn); i++)
            EACH_DECL (const Decl, decl, catalog, drawn[i])
                if (decl->id == visual->id || !catalog_get(catalog, TW_SPACE_VISUAL, decl->id))
                    nearest_offer(&nearest, decl->name);
        tell(catalog, remarks, "visual", visual, &nearest);
    }
    EACH_DECL (const Panel, panel, catalog, SPACE_PANEL) {
        Nearest nearest = {.wrong = panel->decl.name};
        if (panel->place == TW_SCREEN && !catalog_find(catalog, SPACE_PANEL, "title"))
            nearest_offer(&nearest, "title");
        tell(catalog, remarks, "screen", &panel->decl, &nearest);
    }
}
