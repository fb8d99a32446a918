#include "os/file.h"
#include "saved_games/saved_games.h"

static tw_widget note(const char *text, bool loses) {
    return (tw_widget){.text = text, .flags = loses ? TW_ALERT : TW_FAINT};
}

/* What a new game would do to the saves. Its text is null if there is nothing to say. */
static tw_widget new_game_note(SavedGames *games, const AutosaveList *all, bool played) {
    Arena *arena = &games->arena;
    const Host *host = games->host;
    if (played && host->options->save)
        return note(arena_format(arena, "A new game keeps this one as %s.",
                                 path_name(saved_games_kept_path(games))),
                    false);
    if (played && host->shared->scratch)
        return note("A new game replaces this one, which has no autosave.", true);
    const AutosaveList surplus = autosaves_surplus(all, games->sort, played, arena);
    if (!surplus.count)
        return note(played ? "A new game keeps this one among the saved games." : NULL, false);
    const char *label = autosave_label(surplus.items, arena);
    return note(surplus.count == 1
                    ? arena_format(arena, "A new game deletes the oldest autosave: %s.", label)
                    : arena_format(arena, "A new game deletes the %zu oldest autosaves, up to %s.",
                                   surplus.count, label),
                true);
}

/* A trial's --set values must not reach a match, so it can load only other trials. */
void saved_games_make_menu(SavedGames *games) {
    Arena *arena = &games->arena;
    const Host *host = games->host;
    arena_free(arena);
    games->loadable = (AutosaveList){0};
    games->menu = (SaveMenu){0};
    const AutosaveList all =
        saved_games_in_autosave(games)
            ? autosaves_list(games->folder, host->wanted.game, host->game.save, arena)
            : (AutosaveList){0};
    bool trial = games->sort == AUTOSAVE_TRIAL;
    EACH (each, all)
        if (each->state == AUTOSAVE_PLAYED && (!trial || each->sort == AUTOSAVE_TRIAL))
            VEC_PUSH_IN(arena, games->loadable, *each);
    games->menu.loadable = games->loadable.count;
    for (int played = 0; played < 2; played++) {
        Widgets *listing = played ? &games->menu.once_played : &games->menu.while_untouched;
        const tw_widget line = new_game_note(games, &all, played);
        if (line.text)
            VEC_PUSH_IN(arena, *listing, line);
        for (size_t i = 0; i < games->loadable.count; i++)
            ADD_WIDGET(arena, *listing, .sort = TW_BUTTON,
                       .text = autosave_label(&games->loadable.items[i], arena),
                       .command = arena_format(arena, "view load %zu", i + 1));
    }
}
