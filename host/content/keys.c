/* [keys]: the names of keys and mouse buttons, and the commands that they give. */
#include "content/confine.h"
#include "content/sections.h"

static const char named_keys[] =
    " left right up down space return tab escape backspace delete insert home end pageup pagedown"
    " f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 click right-click middle-click wheel-up wheel-down"
    " plus minus equals colon semicolon hash leftbracket rightbracket ";

const char *key_name_of(uint32_t code) {
    static const char characters[] = " +-=:;#[]";
    static const char *const names[] = {"space",     "plus", "minus",       "equals",      "colon",
                                        "semicolon", "hash", "leftbracket", "rightbracket"};
    const char *found = code && code < 128 ? strchr(characters, (int)code) : NULL;
    return found ? names[found - characters] : NULL;
}

bool key_is_named(const char *name) { return is_among(name, named_keys); }

static bool is_key(Catalog *catalog, const IniEntry *entry) {
    uint32_t code = 0;
    bool character = !entry->key[utf8_read(entry->key, &code)];
    if (character && key_name_of(code)) {
        catalog->origin = entry->origin;
        return catalog_error(catalog, "the key '%s' goes by its name; write %s", entry->key,
                             key_name_of(code));
    }
    if (character || key_is_named(entry->key))
        return true;
    entry_unknown(catalog, entry, arena_format(&catalog->arena, "ANY-CHARACTER%s", named_keys),
                  NULL);
    return false;
}

/* Every game has these, unless it gives the key, or the command, another use. */
static void add_default_keys(Catalog *catalog, const Section *section) {
    static const struct {
        Binding binding;
        bool debug;
    } defaults[] = {{{"u", "undo", "Undo"}, false},
                    {{"y", "redo", "Redo"}, false},
                    {{"r", "restart", "Restart"}, false},
                    {{"tab", "view skip", "Skip the animation"}, false},
                    {{"f2", "view speed next", "Animation speed"}, false},
                    {{"plus", "view zoom in", "Zoom in"}, false},
                    {{"equals", "view zoom in", NULL}, false},
                    {{"wheel-up", "view zoom in", NULL}, false},
                    {{"minus", "view zoom out", "Zoom out"}, false},
                    {{"wheel-down", "view zoom out", NULL}, false},
                    {{"right-click", "view close", NULL}, false},
                    {{"escape", "view open menu", "Menu"}, false},
                    {{"?", "view open help", "Help"}, false},
                    {{"f1", "view open help", NULL}, false},
                    {{"f12", "view screenshot", "Screenshot"}, false},
                    {{"f3", "view debugger", "Debugger"}, true},
                    {{"colon", "view console", "Console"}, true},
                    {{"`", "view console", NULL}, true},
                    {{"f4", "view stepping", NULL}, true},
                    {{"f5", "step", NULL}, true}};
    Content *content = catalog->content;
    size_t own = content->keys.count;
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        const Binding *binding = &defaults[i].binding;
        bool taken = section_last(section, binding->key) || (defaults[i].debug && !content->debug);
        for (size_t k = 0; k < own; k++) {
            bool alike = same(content->keys.items[k].command, binding->command);
            if (alike && binding->title)
                content->keys.items[k].title = binding->title;
            taken |= alike;
        }
        if (!taken)
            VEC_PUSH_IN(&catalog->arena, content->keys, *binding);
    }
}

static char *sentence_case(char *text) {
    for (char *at = text; (at = strchr(at, '_'));)
        *at = ' ';
    return capitalised(text);
}

const char *ability_title(Arena *arena, const Ability *ability) {
    return ability->title ? arena_string(arena, ability->title)
                          : sentence_case(arena_string(arena, ability->decl.name));
}

/* "use chain_lightning" is "Chain lightning", unless the ability has a title. */
static const char *title_of(Catalog *catalog, const char *command) {
    const char *use = after_prefix(command, "use ");
    const char *name = use ? arena_slice(&catalog->arena, use, strcspn(use, " |")) : NULL;
    const Ability *ability = name ? catalog_find(catalog, TW_SPACE_ABILITY, name) : NULL;
    if (!ability)
        return sentence_case(arena_string(&catalog->arena, command));
    const char *rest = use + strlen(name);
    return arena_format(&catalog->arena, "%s%.*s", ability_title(&catalog->arena, ability),
                        (int)strcspn(rest, "|"), rest);
}

void keys_read(Catalog *catalog, const Section *section) {
    EACH (entry, section->entries) {
        tw_value command;
        if (!is_key(catalog, entry) || !entry_value(catalog, entry, "text", &command) ||
            entry != section_last(section, entry->key) || !command)
            continue;
        if (mod_folder_at(catalog, entry->origin) && command_names_file(entry->value))
            catalog_error(
                catalog, "a mod's key cannot write a file that it names; leave that to the player");
        Words alternatives = split(&catalog->arena, entry->value, "|");
        EACH (alternative, alternatives) {
            Words words = split(&catalog->arena, *alternative, " \t");
            if (words.count > 1 && same(words.items[0], "use"))
                catalog_need(catalog, TW_SPACE_ABILITY, words.items[1]);
        }
        VEC_PUSH_IN(&catalog->arena, catalog->content->keys,
                    (Binding){entry->key, entry->value, title_of(catalog, entry->value)});
    }
    add_default_keys(catalog, section);
}
