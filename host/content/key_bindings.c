/* [keys]: the names of keys and mouse buttons, and the commands that they give. */
#include "content/key_bindings.h"

#include "content/confine.h"
#include "content/section_readers.h"

#include <stdio.h>

static const char named_keys[] =
    " left right up down space return tab escape backspace delete insert home end pageup pagedown"
    " f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 click right-click middle-click wheel-up wheel-down"
    " plus minus equals colon semicolon hash leftbracket rightbracket"
    " pad-a pad-b pad-x pad-y pad-lb pad-rb pad-lt pad-rt pad-back pad-start pad-ls pad-rs pad-left"
    " pad-right pad-up pad-down pad-look-left pad-look-right pad-look-up pad-look-down ";

const char *key_name_of(uint32_t code) {
    static const char characters[] = " +-=:;#[]";
    static const char *const names[] = {"space",     "plus", "minus",       "equals",      "colon",
                                        "semicolon", "hash", "leftbracket", "rightbracket"};
    const char *found = code && code < 128 ? strchr(characters, (int)code) : NULL;
    return found ? names[found - characters] : NULL;
}

bool key_is_named(const char *name) { return is_among(name, named_keys); }

bool key_is_mouse(const char *name) {
    return ends_with(name, "click") || after_prefix(name, "wheel-");
}

bool key_is_pad(const char *name) { return after_prefix(name, "pad-"); }

void key_spell(char spelling[static KEY_SIZE], unsigned modifiers, const char *key) {
    snprintf(spelling, KEY_SIZE, "%s%s%s%s", modifiers & WITH_CTRL ? "ctrl+" : "",
             modifiers & WITH_ALT ? "alt+" : "", modifiers & WITH_SUPER ? "super+" : "", key);
}

/* After a key's other commands, a `|` may belong to a filter or a text. */
Words key_commands(Arena *arena, const char *key, const char *binding) {
    bool several = key_is_mouse(key) || after_word(binding, "use");
    return split(arena, binding, several ? "|" : "");
}

/* Moves `*key` past the modifiers at its start, which may come in any order. */
static unsigned take_modifiers(const char **key) {
    static const char *const names[] = {"ctrl", "alt", "super"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *rest = after_prefix(*key, names[i]);
        rest = rest ? after_prefix(rest + strspn(rest, " \t"), "+") : NULL;
        if (rest) {
            *key = rest + strspn(rest, " \t");
            return 1U << i | take_modifiers(key);
        }
    }
    return 0;
}

const char *key_spelling(Arena *arena, const char *key) {
    const unsigned modifiers = take_modifiers(&key);
    uint32_t code = 0;
    const bool character = *key && !key[utf8_read(key, &code)];
    if (character ? key_name_of(code) != NULL
                  : !key_is_named(key) || (modifiers && (key_is_mouse(key) || key_is_pad(key))))
        return NULL;
    char *spelling = arena_alloc(arena, KEY_SIZE);
    key_spell(spelling, modifiers, key);
    return spelling;
}

/* The one spelling of an entry's key, or null after an error. */
static const char *read_key(Catalog *catalog, const IniEntry *entry) {
    const char *key = entry->key;
    unsigned modifiers = take_modifiers(&key);
    uint32_t code = 0;
    bool character = *key && !key[utf8_read(key, &code)];
    catalog->origin = entry->origin;
    if (!*key || (character && key_name_of(code))) {
        /* The second `+` of "ctrl++ =" has been read as that of `+=`. */
        catalog_error(catalog, "the key '%s' goes by its name; write %s", *key ? key : "+",
                      key_name_of(*key ? code : '+'));
    } else if (modifiers && (key_is_mouse(key) || key_is_pad(key))) {
        catalog_error(catalog, "a %s button is the same whatever key is held; write %s",
                      key_is_pad(key) ? "controller's" : "mouse", key);
    } else if (character || key_is_named(key)) {
        return key_spelling(&catalog->arena, entry->key);
    } else if (strchr(key, '+') || after_prefix(key, "ctrl-") || after_prefix(key, "alt-")) {
        catalog_error(catalog,
                      "there is no key '%s'; only ctrl, alt and super can be held, as in ctrl+z",
                      entry->key);
    } else {
        IniEntry bare = *entry;
        bare.key = key;
        entry_unknown(catalog, &bare, arena_format(&catalog->arena, "ANY-CHARACTER%s", named_keys),
                      NULL);
    }
    return NULL;
}

/* Every game has these, unless it gives the key, or the command, another use. */
static void add_default_keys(Catalog *catalog, const Section *section) {
    static const struct {
        const char *key, *command, *title;
        bool debug;
    } defaults[] = {{"u", "undo", TW_WORDS("Undo"), false},
                    {"y", "redo", TW_WORDS("Redo"), false},
                    {"r", "restart", TW_WORDS("Restart"), false},
                    {"tab", "view skip", TW_WORDS("Skip the animation"), false},
                    {"f2", "view speed next", TW_WORDS("Animation speed"), false},
                    {"plus", "view zoom in", TW_WORDS("Zoom in"), false},
                    {"equals", "view zoom in", NULL, false},
                    {"wheel-up", "view zoom in", NULL, false},
                    {"minus", "view zoom out", TW_WORDS("Zoom out"), false},
                    {"wheel-down", "view zoom out", NULL, false},
                    {"right-click", "view close", NULL, false},
                    {"escape", "view open menu", TW_WORDS("Menu"), false},
                    {"?", "view open help", TW_WORDS("Help"), false},
                    {"f1", "view open help", NULL, false},
                    {"f11", "view set fullscreen next", TW_WORDS("Fullscreen"), false},
                    {"f12", "view screenshot", "Screenshot", false},
                    {"f3", "view debugger", "Debugger", true},
                    {"colon", "view console", "Console", true},
                    {"`", "view console", NULL, true},
                    {"f4", "view stepping", NULL, true},
                    {"f5", "step", NULL, true}};
    Content *content = catalog_content(catalog);
    size_t own = content->keys.count;
    for (size_t i = 0; i < COUNT_OF(defaults); i++) {
        const Binding *binding = &(const Binding){defaults[i].key, defaults[i].command,
                                                  defaults[i].title, NO_ORIGIN, false};
        bool taken = section_last(section, binding->key) || (defaults[i].debug && !content->debug);
        for (size_t k = 0; k < own; k++) {
            bool alike = same(content->keys.items[k].command, binding->command);
            if (alike && binding->title)
                content->keys.items[k].title = binding->title;
            taken |= alike && !key_is_pad(content->keys.items[k].key);
        }
        if (!taken)
            VEC_PUSH_IN(&catalog->arena, content->keys, *binding);
    }
}

/* Gives a button a command, unless the game has another use for either. */
static void add_button(Catalog *catalog, const Section *section, Binding button) {
    bool taken = section_last(section, button.key);
    EACH (binding, catalog_content(catalog)->keys) {
        const bool alike = same(binding->command, button.command);
        binding->title = alike && key_is_pad(binding->key) ? button.title : binding->title;
        taken |= alike && key_is_pad(binding->key);
    }
    if (!taken)
        VEC_PUSH_IN(&catalog->arena, catalog_content(catalog)->keys, button);
}

/* The buttons that are not here stand in for keys. A game that has no key for undo, say, gets no
 * button for it either. */
static void add_default_buttons(Catalog *catalog, const Section *section) {
    static const char *const shortcuts[][2] = {{"pad-lt", "undo"},
                                               {"pad-rt", "redo"},
                                               {"pad-start", "view open menu"},
                                               {"pad-back", "view open help"},
                                               {"pad-ls", "view zoom out"},
                                               {"pad-rs", "view zoom in"}};
    const Content *content = catalog_content(catalog);
    add_button(catalog, section,
               (Binding){"pad-x", "view focus", .title = TW_WORDS("Abilities and panels")});
    if (content->view.select)
        add_button(catalog, section,
                   (Binding){"pad-lb", "view select previous", .title = TW_WORDS("Previous unit")});
    for (size_t i = 0; i < COUNT_OF(shortcuts); i++) {
        const char *title = NULL;
        EACH (binding, content->keys)
            title = !title && same(binding->command, shortcuts[i][1]) ? binding->title : title;
        if (title)
            add_button(catalog, section,
                       (Binding){shortcuts[i][0], shortcuts[i][1], .title = title});
    }
}

const char *ability_title(Arena *arena, const Ability *ability) {
    return ability->title ? arena_string(arena, ability->title)
                          : sentence_case(arena_string(arena, ability->decl.name));
}

/* "use chain_lightning" is "Chain lightning", unless the ability has a title. */
static const char *title_of(Catalog *catalog, const char *command) {
    static const char *const usual[][2] = {{"view turn", TW_WORDS("Turn the board")},
                                           {"view new", TW_WORDS("New game")},
                                           {"view open settings", TW_WORDS("Settings")},
                                           {"view quit", TW_WORDS("Quit")},
                                           {"level next", TW_WORDS("Next level")},
                                           {"level previous", TW_WORDS("Previous level")}};
    for (size_t i = 0; i < COUNT_OF(usual); i++)
        if (same(command, usual[i][0]))
            return usual[i][1];
    const char *use = after_word(command, "use");
    const char *name = use ? arena_slice(&catalog->arena, use, strcspn(use, " |")) : NULL;
    const Ability *ability = name ? catalog_find(catalog, TW_SPACE_ABILITY, name) : NULL;
    if (!ability)
        return sentence_case(arena_string(&catalog->arena, command));
    const char *rest = use + strlen(name);
    const char *targets = trimmed(&catalog->arena, rest, strcspn(rest, "|"));
    return arena_format(&catalog->arena, "%s%s%s", ability_title(&catalog->arena, ability),
                        *targets ? " " : "", targets);
}

/* Arrow keys cannot reach six neighbours. Where the left one gives `use ABILITY left`, the keys at
 * the keypad's corners give the other directions, unless the game has its own for those. */
static void add_hex_keys(Catalog *catalog, const Section *section) {
    static const char *const keys[] = {"pageup", "pagedown", "end", "home"};
    const IniEntry *left = section_last(section, "left");
    const Words words = split(&catalog->arena, left ? left->value : "", " \t");
    if (words.count != 3 || !same(words.items[0], "use") || !same(words.items[2], "left"))
        return;
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *command = arena_format(&catalog->arena, "use %s %s", words.items[1],
                                           compass_name((Compass)(COMPASS_UP_RIGHT + i)));
        bool taken = section_last(section, keys[i]);
        EACH (binding, catalog_content(catalog)->keys)
            taken |= same(binding->command, command);
        if (!taken)
            VEC_PUSH_IN(&catalog->arena, catalog_content(catalog)->keys,
                        (Binding){keys[i], command, title_of(catalog, command), NO_ORIGIN, true});
    }
}

void keys_read(Catalog *catalog, const Section *section) {
    EACH (entry, section->entries) {
        const char *key = read_key(catalog, entry);
        tw_value command;
        if (!key || !entry_value(catalog, entry, "text", &command) ||
            entry != section_last(section, entry->key))
            continue;
        /* An earlier entry may have bound it under another spelling. */
        VEC_KEEP(binding, catalog_content(catalog)->keys, !same(binding->key, key));
        if (!command)
            continue;
        if (mod_folder_at(catalog, entry->origin) && command_names_file(entry->value))
            catalog_error(
                catalog, "a mod's key cannot write a file that it names; leave that to the player");
        VEC_PUSH_IN(
            &catalog->arena, catalog_content(catalog)->keys,
            (Binding){key, entry->value, title_of(catalog, entry->value), entry->origin, false});
    }
    EACH (binding, catalog_content(catalog)->keys) {
        const Words lines = key_commands(&catalog->arena, binding->key, binding->command);
        for (size_t i = 0; i < GREATER(lines.count, 1); i++)
            VEC_PUSH_IN(&catalog->arena, catalog_content(catalog)->command_needs,
                        (CommandNeed){lines.count ? lines.items[i] : "", binding->origin});
    }
    add_hex_keys(catalog, section);
    add_default_keys(catalog, section);
    add_default_buttons(catalog, section);
    catalog_content(catalog)->default_keys = catalog_content(catalog)->keys;
}
