/* Slots: copies of the match that the player names, beside the autosaves. */
#include "os/file.h"
#include "saved_games/saved_games.h"

static const char *slot_path(const SavedGames *games, const char *name, Arena *arena) {
    return path_join(arena, games->folder, arena_format(arena, "%s.save", name));
}

static bool check_name(const char *name, Arena *arena, Report *report) {
    size_t letters = 0;
    bool plain = *name != '.' && !strpbrk(name, "/|");
    for (const char *at = name; *at; at++) {
        letters += (*at & 0xc0) != 0x80;
        plain &= (unsigned char)*at >= ' ';
    }
    if (letters > LONGEST_SLOT_NAME)
        return report_add(report, NO_ORIGIN, TW_WORDS("a saved game's name has at most %d letters"),
                          LONGEST_SLOT_NAME);
    if (!plain)
        return report_add(report, NO_ORIGIN,
                          TW_WORDS("a saved game's name cannot hold / or |, or start with a dot"));
    return !autosave_by_its_name(arena_format(arena, "%s.save", name), arena).number ||
           report_add(report, NO_ORIGIN, TW_WORDS("that is an autosave's name; choose another"));
}

bool saved_games_is_slot(const SavedGames *games, const Autosave *save) {
    return save->sort == AUTOSAVE_UNMANAGED && path_is_within(save->path, games->folder);
}

const char *slots_unused_name(SavedGames *games) {
    const char *last = "";
    for (int number = 1;; number++) {
        const char *name = translate(games->host->game.match.language, &games->arena,
                                     arena_format(&games->arena, TW_WORDS("Game %d"), number));
        /* A translation that leaves the number out has no other name to offer. */
        if (!path_is_taken(slot_path(games, name, &games->arena)) || same(name, last))
            return name;
        last = name;
    }
}

bool slots_has(void *games, const char *name) {
    CLEANUP(arena_free) Arena arena = {0};
    return saved_games_in_autosave(games) && check_name(name, &arena, NULL) &&
           path_is_taken(slot_path(games, name, &arena));
}

bool slots_write(void *saved_games, const char *name, Report *report) {
    SavedGames *games = saved_games;
    Match *match = &games->host->game.match;
    if (!saved_games_in_autosave(games))
        return report_add(report, NO_ORIGIN, TW_WORDS("this match has no autosave to copy"));
    if (session_untouched(&games->host->session))
        return report_add(report, NO_ORIGIN, TW_WORDS("there is nothing to save yet"));
    if (match->running)
        return report_add(report, NO_ORIGIN, TW_WORDS("a command is in progress; finish it first"));
    if (!check_name(name, &games->arena, report))
        return false;
    const char *path = slot_path(games, name, &games->arena);
    if (!match->saver.copy(match->saver.data, path, report))
        return false;
    const char *picture = autosave_picture(path, &games->arena);
    file_remove(picture);
    games->menu.photograph(games->menu.player, picture);
    saved_games_make_menu(games);
    return true;
}

bool slots_delete(void *saved_games, size_t index, Report *report) {
    SavedGames *games = saved_games;
    const Autosave *slot = &games->loadable.items[index];
    if (!saved_games_is_slot(games, slot))
        return report_add(report, NO_ORIGIN,
                          TW_WORDS("only a game that was saved by name can be deleted"));
    if (saved_games_is_open(games, slot) || file_is_locked(slot->path) ||
        !autosave_discard(slot, &games->arena))
        return report_add(report, NO_ORIGIN,
                          TW_WORDS("that game is in use or cannot be read, and is kept"));
    saved_games_make_menu(games);
    return true;
}
