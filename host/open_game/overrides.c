#include "open_game/overrides.h"

/* "Game plugins += x" has the key "game.plugins". The value is empty if there is no '='. */
static IniEntry entry_of(Arena *arena, const char *override) {
    const size_t length = strcspn(override, "=");
    const char *value = override + length + (override[length] != '\0');
    const Words words = split(arena, arena_slice(arena, override, length), ". \t");
    Text key = {0};
    EACH (word, words)
        text_format(&key, "%s%s", key.count && !is_among(*word, " + - ") ? "." : "", *word);
    return ini_entry(arena, arena_take_text(arena, &key), trimmed(arena, value, strlen(value)),
                     NO_ORIGIN);
}

const char *overrides_value(Arena *arena, const Words *overrides, const char *key) {
    const char *value = NULL;
    EACH (each, *overrides) {
        const IniEntry entry = entry_of(arena, *each);
        value = entry.op == INI_SET && same(entry.key, key) ? entry.value : value;
    }
    return value;
}

bool override_changes_match(const char *override) {
    CLEANUP(arena_free) Arena arena = {0};
    const char *key = entry_of(&arena, override).key;
    return !after_prefix(key, "view.") && !after_prefix(key, "keys.") &&
           !same(key, "game.native_mods");
}

/* A save may come from anyone. It may say what values were, but never which files to read or which
 * plugins to add. */
static bool is_harmless(Arena *arena, const char *override) {
    const Words words = split(arena, entry_of(arena, override).key, ".");
    if (words.count < 2 || strpbrk(override, "\r\n"))
        return false;
    const char *section = words.items[0];
    const char *last = words.items[words.count - 1];
    if (same(section, "game") && same(last, "plugins"))
        return strchr(override, '=') && entry_of(arena, override).op == INI_REMOVE;
    if (same(section, "game") || same(section, "level"))
        return !same(last, "content") && !same(last, "map");
    if (same(section, "theme"))
        return !same(last, "font_files");
    return !is_among(section, " sheet sound music ") || !same(last, "file");
}

static bool is_given_again(Arena *arena, const char *override, const Words *given) {
    return words_have(given, override) ||
           overrides_value(arena, given, entry_of(arena, override).key);
}

/* Moves those that the report blames from `kept` to the unused ones. False if it blames none. */
static bool set_aside(OpenGame *game, Words *kept, const Report *report) {
    const size_t before = kept->count;
    kept->count = 0;
    for (size_t i = 0; i < before; i++) {
        if (strstr(report_text(report), arena_format(&game->arena, "--set %s:", kept->items[i])))
            VEC_PUSH_IN(&game->arena, game->unused_overrides, kept->items[i]);
        else
            kept->items[kept->count++] = kept->items[i];
    }
    return kept->count < before;
}

static const char seat_count_key[] = "game.seat_count";

static bool is_seat_count(Arena *arena, const char *override) {
    return same(entry_of(arena, override).key, seat_count_key);
}

/* Those of the command line, less a number of seats if the save has its own. */
static Words given_overrides(OpenGame *game, const SaveManifest *saved) {
    Arena *arena = &game->arena;
    const char *own = NULL;
    EACH (each, *saved)
        if (same(each->sort, "--set") && is_seat_count(arena, each->name))
            own = each->name;
    Words given = {0};
    EACH (each, game->options.reloader.overrides) {
        if (!own || !is_seat_count(arena, *each))
            VEC_PUSH_IN(arena, given, *each);
        else if (!same(own, *each) && !game->options.resumed)
            notices_add(&game->match.notices, false,
                        "the save holds its own number of seats, so the one on the command line is "
                        "not used");
    }
    return given;
}

void overrides_fix_seat_count(OpenGame *game, const Catalog *catalog) {
    Arena *arena = &game->arena;
    const Content *content = catalog_content(catalog);
    if (content->fewest_seats == content->most_seats)
        return;
    Words all = {0};
    EACH (each, game->options.reloader.overrides)
        if (!is_seat_count(arena, *each))
            VEC_PUSH_IN(arena, all, *each);
    VEC_PUSH_IN(arena, all,
                arena_format(arena, "%s=%zu", seat_count_key,
                             catalog->spaces[TW_SPACE_SEAT].in_order.count));
    game->reloader.options.overrides = game->options.reloader.overrides = all;
}

Catalog *overrides_load_game(OpenGame *game, const SaveManifest *saved, CatalogTest test,
                             Report *report) {
    Arena *arena = &game->arena;
    Reloader *reloader = &game->reloader;
    const Words given = given_overrides(game, saved);
    Words kept = {0};
    EACH (each, *saved)
        if (same(each->sort, "--set") && is_harmless(arena, each->name) &&
            !is_given_again(arena, each->name, &given))
            VEC_PUSH_IN(arena, kept, arena_string(arena, each->name));
    CLEANUP(report_free) Report problems = {0};
    Catalog *catalog;
    for (;;) {
        Words all = {0};
        VEC_APPEND_IN(arena, all, kept);
        VEC_APPEND_IN(arena, all, given);
        reloader->options.overrides = game->options.reloader.overrides = all;
        catalog = reloader_refresh(reloader, REFRESH_ASKED, test, game, &problems);
        if (catalog || !set_aside(game, &kept, &problems))
            break;
        report_clear(&problems);
        const Store *store = reloader->store;
        reloader_close(reloader);
        notices_clear(&game->match.notices);
        reloader_open(reloader, &game->options.reloader, &game->pool, store, &game->match.notices);
    }
    if (!catalog)
        report_add_all(report, &problems);
    EACH (each, game->unused_overrides)
        notices_add(&game->match.notices, false,
                    "the save's --set %s does not fit the game as it is now, and is kept for later",
                    *each);
    return catalog;
}
