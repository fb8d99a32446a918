/* Keeping an open game and its player's profile in step. */
#include "base/hash.h"
#include "mods/find/find_game.h"
#include "open_game/game.h"
#include "os/environment.h"
#include "save/autosave.h"
#include "save/profile.h"

static const char *game_title(const MatchOptions *game, Arena *arena) {
    const char *title = file_setting(arena, game->reloader.game_file, "game", "title");
    return title ? title : game->game;
}

const char *game_lasting_id(const MatchOptions *game, Arena *arena) {
    return game->game_id ? game->game_id
                         : arena_format(arena, "%s / %s", game->game, game_title(game, arena));
}

const char *game_data_folder(const MatchOptions *game, Arena *arena) {
    const char *bundled = bundled_game(arena, game->game);
    AutosaveOwner owner = {game->game_id ? game->game_id : "", game_title(game, arena),
                           path_real(arena, game->reloader.game_file)};
    if (exported_name())
        owner.id = game_lasting_id(game, arena);
    if (!*owner.id && bundled && same(owner.game_file, bundled))
        owner.id = arena_format(arena, "turnwise.%s", game->game);
    return autosave_folder(&owner, game->game, arena);
}

static const NameList *profile_parts(const OpenGame *game, const World *world) {
    const NameList *parts = &catalog_content(world->catalog)->campaign.profile;
    const MatchOptions *options = &game->options;
    return parts->count && options->keeps_profile &&
                   options->keeps_profile(options->accepts_data, world->catalog)
               ? parts
               : NULL;
}

static bool use_profile(OpenGame *game, Engine *engine, ProfileUse use, const char *outcome) {
    CLEANUP(arena_free) Arena arena = {0};
    CLEANUP(report_free) Report report = {0};
    const char *folder = game_data_folder(&game->options, &arena);
    const bool ok = folder ? use(path_join(&arena, folder, "profile.db"), engine, &report)
                           : report_add(&report, NO_ORIGIN, "the data folder cannot be written");
    if (!ok && !game->profile_failed) {
        notices_add(&game->match.notices, true, "%s: %s", outcome, report_text(&report));
        notices_tell_players(&game->match.notices,
                             TW_WORDS("Your records cannot be read or kept. Check the disk."));
    }
    game->profile_failed = !ok;
    return ok;
}

void game_read_profile(OpenGame *game, Engine *brought) {
    if (profile_parts(game, &brought->world))
        use_profile(game, brought, profile_read, "this level starts without the profile");
}

void game_write_profile(OpenGame *game) {
    Engine *engine = match_engine(&game->match);
    const NameList *parts = profile_parts(game, &engine->world);
    uint64_t digest = 0;
    for (size_t i = 0; parts && i < parts->count; i++) {
        const Column *column = world_column(&engine->world, parts->items[i]);
        const uint8_t *row = world_row(&engine->world, column, TW_GAME);
        if (row)
            digest = hash_pair(digest, column->id,
                               schema_hash_row(&game->pool, &column->part->schema, row));
    }
    if (parts && digest != game->profile_written &&
        use_profile(game, engine, profile_write, "for now, only the save has what was unlocked"))
        game->profile_written = digest;
}
