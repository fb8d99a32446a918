/* Telling of parts that content counts on, and that no kind gives and random play never added. */
#include "check/child/runner.h"

/* The first kind or terrain that gives a part, or null. */
static const Kind *first_giver(const Catalog *catalog, tw_space space, tw_name part) {
    EACH_DECL (const Kind, kind, catalog, space)
        if (kind_parts_find(&kind->parts, part))
            return kind;
    return NULL;
}

/* Whether it comes from a [part] section, and only a level, a map or code could give it. */
static bool is_given_by_none(const Catalog *catalog, const Part *part) {
    return part->sort == PART_PLAIN && !part->decl.plugin && part->decl.origin.line &&
           !first_giver(catalog, TW_SPACE_KIND, part->decl.id) &&
           !first_giver(catalog, TW_SPACE_TERRAIN, part->decl.id);
}

/* For a filter "kind=KIND PART" whose kinds all lack the part: another that has it. Else null. */
static const Kind *other_giver(const Catalog *catalog, const Filter *filter) {
    const Term *terms = filter->terms.items;
    if (filter->terms.count != 2 || terms[0].sort != TERM_LABEL ||
        terms[0].attribute != ATTR_KIND || terms[0].negated || !terms[1].part || terms[1].negated)
        return NULL;
    EACH (id, terms[0].ids) {
        const Kind *kind = catalog_get(catalog, TW_SPACE_KIND, *id);
        if (kind_parts_find(&kind->parts, terms[1].part))
            return NULL;
    }
    return first_giver(catalog, TW_SPACE_KIND, terms[1].part);
}

static void note_met(Runner *runner, const Decl *decl) {
    names_add_once(runner, runner->log->parts_met, sizeof runner->log->parts_met, decl->name);
}

void parts_note(Runner *runner) {
    const World *world = &match_engine(&runner->game.match)->world;
    const Catalog *catalog = world->catalog;
    EACH_DECL (const Part, part, catalog, TW_SPACE_PART) {
        const Column *column = world_column(world, part->decl.id);
        if (column && is_given_by_none(catalog, part) &&
            world->used.items[column->bit / MASK_BITS] >> column->bit % MASK_BITS & 1)
            note_met(runner, &part->decl);
    }
    EACH_DECL (const Filter, filter, catalog, SPACE_FILTER) {
        CLEANUP(vec_free) Objects found = {0};
        if (other_giver(catalog, filter))
            filter_find(world, filter, 0, &found);
        if (found.count)
            note_met(runner, &filter->decl);
    }
}

/* Code that asks for a part, as a rule's `add` does, may give it where random play did not go. */
static bool code_may_add(const Catalog *catalog, tw_name part) {
    EACH (use, catalog_rules(catalog)->part_uses)
        if (use->part == part)
            return true;
    EACH (text, catalog_rules(catalog)->script_texts)
        if (strstr(*text, catalog_text(catalog, part)))
            return true;
    return false;
}

void parts_tell_unused(Runner *runner, Report *remarks) {
    const Catalog *catalog = runner->game.match.state->catalog;
    const Words met = split(&runner->arena, runner->log->parts_met, "\n");
    EACH_DECL (const Part, part, catalog, TW_SPACE_PART)
        if (is_given_by_none(catalog, part) && !words_have(&met, part->decl.name) &&
            !code_may_add(catalog, part->decl.id))
            report_add(remarks, part->decl.origin,
                       "no object ever had the part '%s'; add it to the `parts` of a kind",
                       part->decl.name);
    EACH_DECL (const Filter, filter, catalog, SPACE_FILTER) {
        const Kind *giver = other_giver(catalog, filter);
        if (!giver || words_have(&met, filter->decl.name) ||
            code_may_add(catalog, filter->terms.items[1].part))
            continue;
        const char *part = catalog_text(catalog, filter->terms.items[1].part);
        report_add(remarks, filter->decl.origin,
                   "no object of the kind '%s' ever had the part '%s', which the kind '%s' has; "
                   "add it, or put its owner first, as in OBJECT.%s.FIELD",
                   catalog_text(catalog, filter->terms.items[0].subject), part, giver->decl.name,
                   part);
    }
}
