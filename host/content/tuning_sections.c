/* The sections that set the parameters or words of what a plugin declared, or derive from it. */
#include "content/panel.h"
#include "content/section_readers.h"
#include "turn/cue.h"
#include "turn/processor.h"

/* Finds what a section tunes. It is an error if that is missing, unless the patch is optional. */
static void *tuned(Catalog *catalog, tw_space space, const Section *section) {
    catalog->origin = section->origin;
    return section->required_by.count ? catalog_require(catalog, space, section->name)
                                      : catalog_find(catalog, space, section->name);
}

static void tune_ability(Catalog *catalog, const Section *section, Ability *ability) {
    section_assign(catalog, section, &ability->params,
                   "extends cost actor targets title about refusal listed");
    ability->title = section_text(catalog, section, "title");
    if (section_last(section, "about"))
        ability->about = section_text(catalog, section, "about");
    if (section_last(section, "refusal"))
        ability->refusal = section_text(catalog, section, "refusal");
    ability->unlisted = !section_value(catalog, section, "listed", "bool", !ability->unlisted);
    if (!schema_field(&ability->params, "cost"))
        ability->cost =
            (int32_t)section_value(catalog, section, "cost", "int 0..1000000", ability->cost);
    const IniEntry *actor = section_last(section, "actor");
    const IniEntry *targets = section_last(section, "targets");
    ability->actor_text = actor ? actor->value : ability->actor_text;
    ability->targets_text = targets ? targets->value : ability->targets_text;
    ability->configured = targets ? targets->origin : actor ? actor->origin : ability->configured;
}

static void report_endless(Catalog *catalog, const Section *section) {
    const char *name = section->name;
    const Section *at = section;
    for (int depth = 0; at && depth < DEEPEST_NESTING; depth++) {
        const IniEntry *extends = section_last(at, "extends");
        at = extends ? config_section(catalog, "ability",
                                      catalog_text(catalog, catalog_id(catalog, extends->value)))
                     : NULL;
        if (at == section) {
            catalog_error(catalog, "the ability '%s' extends itself; break the cycle", name);
            return;
        }
    }
    catalog_error(catalog, "'%s' is over the limit of %d levels of extends; use fewer", name,
                  DEEPEST_NESTING);
}

/* A base is tuned before it is copied, so what is derived inherits its configured values. */
static Ability *prepare_ability(Catalog *catalog, const Section *section, int depth) {
    const IniEntry *extends = section_last(section, "extends");
    Ability *ability = catalog_find(catalog, TW_SPACE_ABILITY, section->name);
    if (ability && ability->tuned)
        return ability;
    if (!extends) {
        ability = tuned(catalog, TW_SPACE_ABILITY, section);
    } else {
        const char *name = lower_case(arena_string(&catalog->arena, extends->value));
        const Section *base_section = config_section(catalog, "ability", name);
        catalog->origin = extends->origin;
        if (depth == DEEPEST_NESTING) {
            report_endless(catalog, section);
            return NULL;
        }
        const Ability *base = base_section ? prepare_ability(catalog, base_section, depth + 1)
                                           : catalog_require(catalog, TW_SPACE_ABILITY, name);
        if (!base)
            return NULL;
        catalog->origin = section->origin;
        ability = DECLARE(catalog, TW_SPACE_ABILITY, section->name, Ability, 0);
        const Decl decl = {ability->decl.name, ability->decl.id, section->origin,
                           base->decl.plugin};
        *ability = *base;
        ability->decl = decl;
        ability->base = base;
        ability->params = schema_copy(&catalog->arena, &base->params);
    }
    if (ability) {
        ability->tuned = true;
        tune_ability(catalog, section, ability);
    }
    return ability;
}

void ability_section_declare(Catalog *catalog, const Section *section) {
    prepare_ability(catalog, section, 0);
}

void processor_read(Catalog *catalog, const Section *section) {
    Processor *processor = tuned(catalog, TW_SPACE_PROCESSOR, section);
    if (!processor)
        return;
    section_assign(catalog, section, &processor->params, "enabled phase before after");
    processor->enabled = section_value(catalog, section, "enabled", "bool", true);
    EACH (entry, section->entries) {
        if (same(entry->key, "phase"))
            processor->phase = is_none(entry->value) ? NULL : entry->value;
        else if (same(entry->key, "before"))
            words_apply(&catalog->arena, &processor->before, entry);
        else if (same(entry->key, "after"))
            words_apply(&catalog->arena, &processor->after, entry);
        else
            continue;
        processor->ordered = entry->origin;
    }
}

void behaviour_tune(Catalog *catalog, const Section *section) {
    Behaviour *behaviour = tuned(catalog, TW_SPACE_BEHAVIOUR, section);
    if (behaviour)
        section_assign(catalog, section, &behaviour->params, "");
}

void panel_tune(Catalog *catalog, const Section *section) {
    Panel *panel = tuned(catalog, SPACE_PANEL, section);
    if (!panel)
        return;
    section_assign(catalog, section, &panel->params, "enabled place order");
    panel->enabled = section_value(catalog, section, "enabled", "bool", true);
    panel->order = (int32_t)section_value(catalog, section, "order", "int", panel->order);
    panel->place = section_choice(catalog, section, "place", "side top bottom popup board screen",
                                  panel->place);
}

void text_read(Catalog *catalog, const Section *section) {
    EACH (entry, section->entries) {
        tw_value wording;
        if (!entry_value(catalog, entry, "text", &wording))
            continue;
        MessageType *type = catalog_require(catalog, TW_SPACE_MESSAGE, entry->key);
        if (type)
            message_reword(catalog, type, entry->value);
    }
}
