/* The sections about the game as a whole: [game], [level N], [keys] and [view]. */
#include "content/sections.h"
#include "turn/processor.h"

static void read_undo_bars(Catalog *catalog, const Section *section) {
    const IniEntry *last = section_last(section, "no_undo_after");
    Words bars = section_words(&catalog->arena, section, "no_undo_after");
    catalog->origin = last ? last->origin : section->origin;
    catalog->rules->roll_bars_undo = words_have(&bars, "roll");
    catalog->rules->reveal_bars_undo = words_have(&bars, "reveal");
    EACH (bar, bars)
        if (!same(*bar, "roll") && !same(*bar, "reveal"))
            catalog_error(catalog, "undo cannot be barred after '%s'; give roll, reveal or both",
                          *bar);
}

void game_declare(Catalog *catalog, const Section *section) {
    Content *content = catalog->content;
    section_assign(catalog, section, NULL,
                   "title plugins mods_off content map seats turns neighbours budget history debug "
                   "no_undo_after");
    content->title = section_text(catalog, section, "title");
    content->map = section_text(catalog, section, "map");
    content->debug = section_value(catalog, section, "debug", "bool", true);
    content->history =
        (int32_t)section_value(catalog, section, "history", "int 0..10000000", 10000);
    catalog->rules->budget = section_value(catalog, section, "budget", "int 1..2000000000", 200000);
    tw_value neighbours = section_value(catalog, section, "neighbours", "int 4..8", SQUARE_4);
    if (neighbours != SQUARE_4 && neighbours != SQUARE_8)
        catalog_error(catalog, "a cell cannot have %d neighbours; give 4 or 8", (int)neighbours);
    catalog->geometry = neighbours == SQUARE_8 ? SQUARE_8 : SQUARE_4;
    read_undo_bars(catalog, section);

    const IniEntry *last = section_last(section, "seats");
    Words seats = section_words(&catalog->arena, section, "seats");
    catalog->origin = last ? last->origin : section->origin;
    if (!seats.count)
        VEC_PUSH_IN(&catalog->arena, seats, "player");
    EACH (seat, seats)
        DECLARE(catalog, TW_SPACE_SEAT, *seat, Decl, 0);
}

void game_read(Catalog *catalog, const Section *section) {
    tw_name chosen = (tw_name)section_value(catalog, section, "turns", "name", 0);
    const TurnOrder *first = catalog_nth(catalog, SPACE_TURN_ORDER, 0);
    const TurnOrder *second = catalog_nth(catalog, SPACE_TURN_ORDER, 1);
    if (chosen)
        catalog->rules->order =
            catalog_require(catalog, SPACE_TURN_ORDER, catalog_text(catalog, chosen));
    else if (!section_last(section, "turns"))
        catalog->rules->order = first;
    if (second && !section_last(section, "turns"))
        catalog_error(catalog,
                      "the turn orders '%s' and '%s' are both loaded; choose with 'turns = NAME'",
                      first->decl.name, second->decl.name);
}

static void switch_processors(Catalog *catalog, const Section *section, int32_t level, bool on) {
    NameList names = section_names(catalog, section, on ? "on" : "off", TW_SPACE_PROCESSOR);
    EACH (name, names) {
        Processor *processor = catalog_get(catalog, TW_SPACE_PROCESSOR, *name);
        if (processor && processor->enabled != on)
            VEC_PUSH_IN(&catalog->arena, processor->switched, level);
    }
}

void level_read(Catalog *catalog, const Section *section) {
    int64_t number;
    if (!parse_integer(section->name, &number) || number < 1 || number > INT32_MAX ||
        !is_digit(*section->name) || *section->name == '0') {
        catalog_error(catalog, "a level is named by its number, from 1; write such as [level 2]");
        return;
    }
    EACH (entry, section->entries)
        if (!strchr(entry->key, '.') && !same(entry->key, "map") && !same(entry->key, "on") &&
            !same(entry->key, "off"))
            entry_unknown(catalog, entry, "map on off PART.FIELD", NULL);
    switch_processors(catalog, section, (int32_t)number, true);
    switch_processors(catalog, section, (int32_t)number, false);
    const LevelSetup setup = {(int32_t)number, section_text(catalog, section, "map"),
                              kind_for_level(catalog, section)};
    VEC_PUSH_IN(&catalog->arena, catalog->content->levels, setup);
}

const LevelSetup *level_setup(const Catalog *catalog, int32_t number) {
    EACH (setup, catalog->content->levels)
        if (setup->number == number)
            return setup;
    return NULL;
}

const Kind *game_kind(const Catalog *catalog, int32_t level) {
    const LevelSetup *setup = level_setup(catalog, level);
    return setup ? setup->game : catalog_find(catalog, TW_SPACE_KIND, "game");
}

static bool is_key(Catalog *catalog, const IniEntry *entry) {
    static const char named[] =
        "left right up down space return tab backspace delete insert home end "
        "pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12";
    uint32_t code;
    Words names = split(&catalog->arena, named, " ");
    if (!entry->key[utf8_read(entry->key, &code)] || words_have(&names, entry->key))
        return true;
    entry_unknown(catalog, entry, arena_format(&catalog->arena, "ANY-CHARACTER %s", named), NULL);
    return false;
}

/* Every game has these, unless it gives the key, or the command, another use. */
static void add_default_keys(Catalog *catalog, const Section *section) {
    static const Binding defaults[] = {{"u", "undo"}, {"y", "redo"}, {"r", "restart"}};
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        bool taken = section_last(section, defaults[i].key);
        EACH (binding, catalog->content->keys)
            taken |= same(binding->command, defaults[i].command);
        if (!taken)
            VEC_PUSH_IN(&catalog->arena, catalog->content->keys, defaults[i]);
    }
}

void keys_read(Catalog *catalog, const Section *section) {
    EACH (entry, section->entries) {
        tw_value command;
        if (!is_key(catalog, entry) || !entry_value(catalog, entry, "text", &command) ||
            entry != section_last(section, entry->key) || !command)
            continue;
        Words words = split(&catalog->arena, entry->value, " \t");
        if (words.count > 1 && same(words.items[0], "use"))
            catalog_need(catalog, TW_SPACE_ABILITY, words.items[1]);
        VEC_PUSH_IN(&catalog->arena, catalog->content->keys, (Binding){entry->key, entry->value});
    }
    add_default_keys(catalog, section);
}

void view_read(Catalog *catalog, const Section *section) {
    Content *content = catalog->content;
    section_assign(catalog, section, NULL, "status help click won lost");
    content->ending[false] = section_text(catalog, section, "lost");
    content->ending[true] = section_text(catalog, section, "won");
    content->status = section_words(&catalog->arena, section, "status");
    content->help = section_text(catalog, section, "help");
    content->click = (tw_name)section_value(catalog, section, "click", "name", 0);
    if (content->click)
        catalog_need(catalog, TW_SPACE_ABILITY, catalog_text(catalog, content->click));
    EACH (entry, section->entries) {
        catalog->origin = entry->origin;
        for (const char *open = entry->value;
             same(entry->key, "status") && (open = strchr(open, '{'));) {
            const char *query = arena_slice(&catalog->arena, open + 1, strcspn(open + 1, "}"));
            open++;
            if (strchr(query, '.'))
                catalog_need(catalog, TW_SPACE_FIELD, strchr(query, '.') + 1);
            else
                catalog_error(catalog, "'{%s}' names no value; write {OBJECT.PART.FIELD}", query);
        }
    }
}
