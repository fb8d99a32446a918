/* A visual's bindings: which behaviours, with which settings, play on a cue or an event. */
#include "content/section_readers.h"
#include "turn/event.h"

/* The behaviour as `[behaviour NAME]` and then this visual's `NAME.key` entries have it. */
static Play tuned_play(Catalog *catalog, const Behaviour *behaviour, const Section *section) {
    const Origin origin = catalog->origin;
    const Play play = {
        behaviour, arena_copy(&catalog->arena, behaviour->params.initial, behaviour->params.size)};
    EACH (entry, section->entries) {
        IniEntry own = *entry;
        own.key = *entry->key == *behaviour->decl.name
                      ? after_prefix(entry->key, behaviour->decl.name)
                      : NULL;
        if (!own.key || *own.key++ != '.')
            continue;
        const Field *field = schema_field(&behaviour->params, own.key);
        if (field)
            entry_assign(catalog, entry, field, play.params);
        else
            entry_unknown(catalog, &own, "", &behaviour->params);
    }
    catalog->origin = origin;
    return play;
}

/* Splits at either separator where it is outside quotes. */
static Words split_unquoted(Arena *arena, const char *text, char one, char other) {
    char *marked = arena_string(arena, text);
    bool quoted = false;
    for (char *at = marked; *at; at++) {
        quoted ^= *at == '"';
        if (!quoted && (*at == one || *at == other))
            *at = '\n';
    }
    return split(arena, marked, "\n");
}

static void read_argument(Catalog *catalog, const Play *play, const char *word, Origin origin) {
    const Schema *params = &play->behaviour->params;
    size_t length = strcspn(word, "=\"");
    bool named = word[length] == '=';
    const char *value = named ? word + length + 1 : word;
    if (*value == '"')
        value = arena_slice(&catalog->arena, value + 1, strcspn(value + 1, "\""));
    const IniEntry entry = {named ? lower_case(arena_slice(&catalog->arena, word, length))
                                  : params->fields.items[0].name,
                            value, INI_SET, origin};
    const Field *field = schema_field(params, entry.key);
    if (field)
        entry_assign(catalog, &entry, field, play->params);
    else
        entry_unknown(catalog, &entry, "", params);
}

static Reaction *reaction_for(Catalog *catalog, Visual *visual, tw_name cue, tw_name detail) {
    EACH (reaction, visual->reactions)
        if (reaction->cue == cue && reaction->detail == detail)
            return reaction;
    VEC_PUSH_IN(&catalog->arena, visual->reactions, (Reaction){.cue = cue, .detail = detail});
    return &visual->reactions.items[visual->reactions.count - 1];
}

static void read_plays(Catalog *catalog, Reaction *reaction, const Section *section,
                       const IniEntry *entry) {
    Words items =
        split_unquoted(&catalog->arena, is_none(entry->value) ? "" : entry->value, ',', ',');
    if (entry->op == INI_SET)
        reaction->plays.count = 0;
    EACH (item, items) {
        Words words = split_unquoted(&catalog->arena, *item, ' ', '\t');
        if (item != items.items && is_digit(**item)) {
            catalog_error(catalog,
                          "the comma before '%s' starts another behaviour; write a point for "
                          "decimals, or put the value in quotes",
                          words.items[0]);
            continue;
        }
        const Behaviour *behaviour = catalog_require(catalog, TW_SPACE_BEHAVIOUR, words.items[0]);
        if (!behaviour || entry->op == INI_REMOVE) {
            VEC_KEEP(play, reaction->plays, play->behaviour != behaviour);
            continue;
        }
        const Play play = tuned_play(catalog, behaviour, section);
        for (size_t i = 1; i < words.count; i++)
            read_argument(catalog, &play, words.items[i], entry->origin);
        VEC_PUSH_IN(&catalog->arena, reaction->plays, play);
    }
}

/* An event is put in the record only once some visual binds it. */
static bool is_cued(Catalog *catalog, const char *name) {
    static const tw_space spaces[] = {TW_SPACE_EVENT, SPACE_CUE, TW_SPACE_BEHAVIOUR};
    Event *event = catalog_find(catalog, TW_SPACE_EVENT, name);
    if (event && event->question)
        return catalog_error(catalog, "'%s' is a question, which is never shown; bind an event",
                             name);
    if (event)
        event->shown = true;
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        if (catalog_find(catalog, spaces[i], name))
            return true;
    Nearest nearest = {.wrong = name};
    for (size_t i = 0; i < COUNT_OF(spaces); i++)
        EACH_DECL (const Decl, decl, catalog, spaces[i])
            nearest_offer(&nearest, decl->name);
    return catalog_error(
        catalog, "no event or cue is called '%s'; %s", name,
        nearest_hint(&nearest, &catalog->arena, "check the spelling, or load its plugin"));
}

static void read_binding(Catalog *catalog, Visual *visual, const Section *section,
                         const IniEntry *entry) {
    Words names = split(&catalog->arena, entry->key, ".");
    if (names.count != 2 && names.count != 3) {
        catalog_error(catalog, "'%s' binds nothing; write on.EVENT or on.EVENT.DETAIL", entry->key);
        return;
    }
    const char *detail = names.count == 3 ? names.items[2] : NULL;
    if (detail && same(names.items[1], "used"))
        catalog_need(catalog, TW_SPACE_ABILITY, detail);
    if (is_cued(catalog, names.items[1]))
        read_plays(catalog,
                   reaction_for(catalog, visual, catalog_id(catalog, names.items[1]),
                                catalog_id(catalog, detail)),
                   section, entry);
}

void reactions_read(Catalog *catalog, Visual *visual, const Section *section) {
    NameList plain = section_names(catalog, section, "behaviours", TW_SPACE_BEHAVIOUR);
    EACH (id, plain) {
        const Behaviour *behaviour = catalog_get(catalog, TW_SPACE_BEHAVIOUR, *id);
        Reaction *reaction = reaction_for(catalog, visual, *id, 0);
        if (behaviour)
            VEC_PUSH_IN(&catalog->arena, reaction->plays, tuned_play(catalog, behaviour, section));
    }
    EACH (entry, section->entries) {
        if (!strchr(entry->key, '.'))
            continue;
        const char *first = arena_slice(&catalog->arena, entry->key, strcspn(entry->key, "."));
        catalog->origin = entry->origin;
        if (same(first, "on"))
            read_binding(catalog, visual, section, entry);
        else if (catalog_require(catalog, TW_SPACE_BEHAVIOUR, first))
            tuned_play(catalog, catalog_find(catalog, TW_SPACE_BEHAVIOUR, first), section);
    }
}

const Reaction *visual_reaction(const Catalog *catalog, const Visual *visual, const Cue *cue) {
    const Ability *used =
        cue->event && cue->cue.behaviour.id == catalog_rules(catalog)->used->decl.id
            ? catalog_get(catalog, TW_SPACE_ABILITY, cue->detail)
            : NULL;
    for (tw_name detail = cue->detail; visual;) {
        EACH (reaction, visual->reactions)
            if (reaction->cue == cue->cue.behaviour.id && reaction->detail == detail)
                return reaction;
        if (!detail)
            break;
        used = used ? used->base : NULL;
        detail = used ? used->decl.id : 0;
    }
    return NULL;
}
