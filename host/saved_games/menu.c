/* What the player's menu lists of the saved games. */
#include "base/hash.h"
#include "os/file.h"
#include "saved_games/saved_games.h"

static tw_widget note(const char *text, bool loses) {
    return (tw_widget){.text = text, .flags = loses ? TW_ALERT : TW_FAINT};
}

static bool shows_files(const SavedGames *games) {
    return catalog_content(games->host->game.match.state->catalog)->debug;
}

/* What a new game would do to the saves. Its text is null if there is nothing to say. */
static tw_widget new_game_note(SavedGames *games, const AutosaveList *all, bool played) {
    Arena *arena = &games->arena;
    const Host *host = games->host;
    if (played && host->options->save && !shows_files(games))
        return note(TW_WORDS("A new game keeps a copy of this one."), false);
    if (played && host->options->save)
        return note(arena_format(arena, TW_WORDS("A new game keeps this one as %s."),
                                 as_typed(arena, path_name(saved_games_kept_path(games)))),
                    false);
    if (played && host->shared->scratch)
        return note(TW_WORDS("A new game replaces this one, which has no autosave."), true);
    const AutosaveList surplus = autosaves_surplus(all, games->sort, played, arena);
    if (!surplus.count)
        return note(played ? TW_WORDS("A new game keeps this one among the saved games.") : NULL,
                    false);
    const char *label = autosave_detail(surplus.items, arena);
    return note(
        surplus.count == 1
            ? arena_format(arena, TW_WORDS("A new game deletes the oldest autosave: %s."), label)
            : arena_format(arena,
                           TW_WORDS("A new game deletes the %zu oldest autosaves, up to %s."),
                           surplus.count, label),
        true);
}

/* Its number among the menu's pictures, or 0 if it has none. */
static int32_t add_picture(SavedGames *games, const Autosave *save) {
    Arena *arena = &games->arena;
    const char *path = autosave_picture(save->path, arena);
    const Text bytes = file_contents(arena, path, NULL);
    if (!bytes.count)
        return 0;
    VEC_PUSH_IN(
        arena, games->menu.pictures,
        (Sheet){.asset = {path, bytes.items, bytes.count, hash_bytes(bytes.items, bytes.count)},
                .tile = {THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT},
                .columns = 1,
                .rows = 1});
    return (int32_t)games->menu.pictures.count;
}

static tw_widget button_for(SavedGames *games, size_t index) {
    Arena *arena = &games->arena;
    const Autosave *save = &games->loadable.items[index];
    const bool is_slot = saved_games_is_slot(games, save);
    const char *file = path_name(save->path);
    return (tw_widget){
        .size = sizeof(tw_widget),
        .sort = TW_BUTTON,
        .text = is_slot ? as_typed(arena, arena_slice(arena, file, strlen(file) - strlen(".save")))
                : !save->number && shows_files(games) ? as_typed(arena, file)
                : save->sort == AUTOSAVE_TRIAL        ? TW_WORDS("Trial")
                                                      : TW_WORDS("Autosave"),
        .detail = save->state == AUTOSAVE_PLAYED ? autosave_detail(save, arena)
                                                 : TW_WORDS("In use, or cannot be read"),
        .command = arena_format(arena, "view load %zu", index + 1),
        .value = is_slot ? (tw_value)index + 1 : 0,
        .picture = add_picture(games, save)};
}

/* The slots come first, even those that will not open, so that none seems lost. A trial's --set
 * values must not reach a match, so of the autosaves it can load only other trials. */
static void choose_loadable(SavedGames *games, const AutosaveList *all) {
    EACH (each, *all)
        if (saved_games_is_slot(games, each))
            VEC_PUSH_IN(&games->arena, games->loadable, *each);
    EACH (each, *all)
        if (each->state == AUTOSAVE_PLAYED && !saved_games_is_slot(games, each) &&
            (games->sort != AUTOSAVE_TRIAL || each->sort == AUTOSAVE_TRIAL))
            VEC_PUSH_IN(&games->arena, games->loadable, *each);
}

void saved_games_make_menu(SavedGames *games) {
    Arena *arena = &games->arena;
    const Host *host = games->host;
    const bool in_autosave = saved_games_in_autosave(games);
    SaveMenu *menu = &games->menu;
    arena_free(arena);
    games->loadable = (AutosaveList){0};
    /* If the player has moved it elsewhere, a picture beside it could replace one of theirs. */
    const char *own = host->game.save->path;
    const bool has_picture =
        in_autosave && ends_with(own, ".save") && path_is_within(own, games->folder);
    *menu = (SaveMenu){.picture = has_picture ? autosave_picture(own, arena) : NULL,
                       .has_slot = slots_has,
                       .write_slot = slots_write,
                       .delete_slot = slots_delete,
                       .games = games,
                       .photograph = menu->photograph,
                       .player = menu->player};
    const AutosaveList all =
        in_autosave ? autosaves_list(games->folder, host->wanted.game, host->game.save, arena)
                    : (AutosaveList){0};
    choose_loadable(games, &all);
    menu->loadable = games->loadable.count;
    Widgets buttons = {0};
    for (size_t i = 0; i < games->loadable.count; i++)
        VEC_PUSH_IN(arena, buttons, button_for(games, i));
    for (int played = 0; played < 2; played++) {
        Widgets *listing = played ? &menu->once_played : &menu->while_untouched;
        const tw_widget line = new_game_note(games, &all, played);
        if (line.text)
            VEC_PUSH_IN(arena, *listing, line);
        VEC_APPEND_IN(arena, *listing, buttons);
    }
    if (in_autosave)
        ADD_WIDGET(arena, menu->once_played, .sort = TW_ENTRY, .text = TW_WORDS("Name"),
                   .detail = slots_unused_name(games), .max = LONGEST_SLOT_NAME,
                   .command = "view save");
}
