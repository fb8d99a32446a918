#include "open_game/languages.h"

#include "base/hash.h"
#include "mods/find/own_folders.h"
#include "open_game/game.h"
#include "os/environment.h"
#include "os/letters.h"
#include "os/po_file.h"

static void add_folder(Arena *arena, Words *folders, const char *home) {
    if (home)
        words_add_new(arena, folders, path_join(arena, home, "locale"));
}

/* A later one's translations replace an earlier one's. They need not exist. */
static Words locale_folders(const OpenGame *game, bool with_host, Arena *arena) {
    const ReloaderOptions *options = &game->options.reloader;
    Words folders = {0};
    add_folder(arena, &folders, with_host ? own_folder(arena, OWN_GAMES) : NULL);
    add_folder(arena, &folders, path_folder(arena, options->game_file));
    EACH (file, game->reloader.files)
        if ((*file)->is_mod && (*file)->in_folder && (*file)->accepted && !(*file)->off)
            add_folder(arena, &folders, (*file)->home);
    add_folder(arena, &folders, options->user_mods);
    EACH (folder, options->mod_folders)
        add_folder(arena, &folders, *folder);
    return folders;
}

/* Where a language's catalogs would be. One such as pt_BR builds on pt. */
static Words catalog_paths(const OpenGame *game, const char *code, Arena *arena) {
    const Words folders = locale_folders(game, true, arena);
    Words paths = {0};
    EACH (folder, folders) {
        const int general = (int)strcspn(code, "_-@");
        words_format(arena, &paths, "%s/%.*s.po", *folder, general, code);
        if (code[general])
            words_format(arena, &paths, "%s/%s.po", *folder, code);
    }
    return paths;
}

bool game_has_catalog(const OpenGame *game, const char *code) {
    CLEANUP(arena_free) Arena arena = {0};
    Words paths = catalog_paths(game, code, &arena);
    VEC_KEEP(path, paths, file_exists(*path));
    return paths.count;
}

static bool is_code(const char *code) {
    return *code && strlen(code) <= LONGEST_LANGUAGE_CODE && !strpbrk(code, "/. ");
}

static Words codes_with_catalogs(const OpenGame *game, bool with_host, Arena *arena) {
    const Words folders = locale_folders(game, with_host, arena);
    Words codes = {0};
    VEC_PUSH_IN(arena, codes, SOURCE_LANGUAGE);
    EACH (folder, folders) {
        const Words paths = folder_list(arena, *folder, ".po");
        EACH (path, paths) {
            const char *name = path_name(*path);
            const char *code = arena_slice(arena, name, strlen(name) - strlen(".po"));
            if (is_code(code))
                words_add_new(arena, &codes, code);
        }
    }
    return codes;
}

/* With only the host's catalog, the game's own words would stay English. */
Words game_language_codes(const OpenGame *game, Arena *arena) {
    Words codes = codes_with_catalogs(game, false, arena);
    const char *now = game->languages.code;
    if (*now && !words_have(&codes, arena_slice(arena, now, strcspn(now, "_-@"))))
        words_add_new(arena, &codes, arena_string(arena, now));
    return codes;
}

/* The variables are gettext's, in its order. LANGUAGE is a list, such as "pt_BR:de". */
const char *game_system_language(const OpenGame *game, Arena *arena) {
    static const char *const variables[] = {"LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"};
    const char *folder = path_folder(arena, game->options.reloader.game_file);
    Words wishes = {0};
    for (size_t i = 0; !wishes.count && i < COUNT_OF(variables); i++)
        wishes = split(arena, environment_value(variables[i]), ":");
    EACH (wish, wishes)
        for (int general = 0; general < 2; general++) {
            const char *code = arena_slice(arena, *wish, strcspn(*wish, general ? "_.@" : ".@"));
            if (same(code, SOURCE_LANGUAGE) ||
                (is_code(code) &&
                 file_exists(arena_format(arena, "%s/locale/%s.po", folder, code))))
                return code;
        }
    return SOURCE_LANGUAGE;
}

/* False if a whole file is unusable. An entry that is wrong is only left out. */
static bool add_catalog(Language *language, const char *path, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    PoFile po;
    if (!po_read(path, &arena, &po, report))
        return false;
    EACH (entry, po.entries)
        if (entry->translation.wordings.count)
            language_add(language, &entry->translation, (Origin){path, entry->line}, report);
    return true;
}

size_t game_check_catalogs(const OpenGame *game, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words folders = locale_folders(game, false, &arena);
    Language *scratch = language_new(NULL, NULL);
    size_t count = 0;
    EACH (folder, folders) {
        const Words paths = folder_list(&arena, *folder, ".po");
        EACH (path, paths)
            add_catalog(scratch, *path, report);
        count += paths.count;
    }
    language_free(scratch);
    return count;
}

/* Unless the language `is_new`, one that a broken file would make worse stays as it was. */
static void read_catalogs(OpenGame *game, bool is_new) {
    Languages *languages = &game->languages;
    CLEANUP(arena_free) Arena arena = {0};
    Words paths = catalog_paths(game, languages->code, &arena);
    uint64_t digest = 0;
    watch_forget(&languages->watch);
    EACH (path, paths) {
        watch_file(&languages->watch, *path);
        digest = file_exists(*path) ? hash_pair(digest, file_version(*path), 0) : digest;
    }
    if (!is_new && digest == languages->digest)
        return;
    languages->digest = digest;
    VEC_KEEP(path, paths, file_exists(*path));
    Language *language = paths.count ? language_new(letters_capital, languages->letters) : NULL;
    CLEANUP(report_free) Report report = {0};
    bool whole = true;
    EACH (path, paths)
        whole &= add_catalog(language, *path, &report);
    if (report.count)
        notices_add(&game->match.notices, true, "%s", report_text(&report));
    else if (!is_new)
        notices_add(&game->match.notices, false, TW_WORDS("the translation is reloaded"));
    language_free(whole || is_new ? languages->language : language);
    if (whole || is_new)
        game->match.language = languages->language = language;
}

bool game_set_language(OpenGame *game, const char *code, Report *report) {
    static const char *const suffixes[] = {".po", NULL};
    Languages *languages = &game->languages;
    CLEANUP(arena_free) Arena arena = {0};
    const Words codes = codes_with_catalogs(game, true, &arena);
    if (!is_code(code) || !(words_have(&codes, code) ||
                            words_have(&codes, arena_slice(&arena, code, strcspn(code, "_-@")))))
        return report_add(report, NO_ORIGIN,
                          "there is no language '%.40s'; give one of %s, or add locale/CODE.po",
                          code, words_joined(&arena, &codes));
    if (!*languages->code) {
        watch_open(&languages->watch, suffixes);
        languages->letters = letters_open();
    }
    memmove(languages->code, code, strlen(code) + 1);
    read_catalogs(game, true);
    return true;
}

void game_poll_language(OpenGame *game, bool now) {
    if (*game->languages.code && (now || watch_due(&game->languages.watch, false)))
        read_catalogs(game, false);
}

void languages_close(Languages *languages) {
    if (!*languages->code)
        return;
    language_free(languages->language);
    watch_close(&languages->watch);
    letters_close(languages->letters);
}
