#include "open_game/save_manifest.h"

#include "open_game/overrides.h"

#include <inttypes.h>

/* A bot's plugin is left out of the manifest, since who plays is no part of the game. */
static bool is_of_a_bot(const OpenGame *game, const Build *build) {
    const Catalog *catalog = game->match.state ? game->match.state->catalog : NULL;
    const Decl *bot = catalog ? catalog_find(catalog, SPACE_BOT, build->manifest.name) : NULL;
    return bot && words_have(&game->options.reloader.bots, bot->name);
}

/* With its mod's folder, if it has one, since every such mod has a mod.ini. */
static const char *file_name(const WatchedFile *source, Arena *arena) {
    const char *name = path_name(source->path);
    return source->in_folder ? path_join(arena, source->mod, name) : name;
}

/* The version, the digest, and for a side module the word "web". */
static const char *plugin_digest(const Build *build, Arena *arena) {
    return arena_format(arena, "%s %016" PRIx64 "%s", build->manifest.version, build->digest,
                        build->module ? " web" : "");
}

SaveManifest save_manifest_of(const OpenGame *game, Arena *arena) {
    SaveManifest all = {0};
    const char *id = game->options.game_id;
    VEC_PUSH_IN(arena, all, (ManifestEntry){"game", game->options.game, id ? id : ""});
    EACH (build, game->reloader.builds)
        if (!is_of_a_bot(game, *build) && !(*build)->manifest.is_loader)
            VEC_PUSH_IN(
                arena, all,
                (ManifestEntry){"plugin", (*build)->manifest.name, plugin_digest(*build, arena)});
    EACH (source, game->reloader.files) {
        const Version *version = (*source)->accepted;
        if (version && !version->build)
            VEC_PUSH_IN(arena, all,
                        (ManifestEntry){"file", file_name(*source, arena),
                                        arena_format(arena, "%016" PRIx64, version->digest)});
    }
    EACH (override, game->unused_overrides)
        VEC_PUSH_IN(arena, all, (ManifestEntry){"--set", *override, ""});
    EACH (override, game->options.reloader.overrides)
        if (override_changes_match(*override))
            VEC_PUSH_IN(arena, all, (ManifestEntry){"--set", *override, ""});
    return all;
}

bool save_manifest_read(const char *path, Arena *arena, SaveManifest *manifest, Report *report) {
    Pool pool;
    pool_init(&pool);
    Save *save = save_open(path, SAVE_EXISTING, &pool, report);
    const bool ok = save;
    *manifest = ok ? save_read_manifest(save, arena) : (SaveManifest){0};
    save_close(save);
    pool_free(&pool);
    return ok;
}

const char *save_manifest_game(const SaveManifest *manifest) {
    EACH (each, *manifest)
        if (same(each->sort, "game"))
            return each->name;
    return NULL;
}

bool save_manifest_check_game(const MatchOptions *options, const SaveManifest *saved,
                              Report *report) {
    EACH (each, *saved) {
        if (!same(each->sort, "game") || options->autosave)
            continue;
        bool by_id = *each->digest && options->game_id;
        const char *theirs = by_id ? each->digest : each->name;
        const char *ours = by_id ? options->game_id : options->game;
        if (!same(theirs, ours))
            return report_add(report, (Origin){options->save, 0},
                              "is a save of '%s', not of '%s'; open it with that game", theirs,
                              ours);
    }
    return true;
}

/* A save of format 1 has no folders in its names. */
static bool has_same_name(const ManifestEntry *a, const ManifestEntry *b) {
    const bool bare = same(a->sort, "file") && !(strchr(a->name, '/') && strchr(b->name, '/'));
    return same(a->sort, b->sort) &&
           (same(a->name, b->name) || (bare && same(path_name(a->name), path_name(b->name))));
}

/* Of several with the name, the one that is the same, if one is. */
static const ManifestEntry *counterpart(const SaveManifest *manifest, const ManifestEntry *wanted) {
    const ManifestEntry *found = NULL;
    EACH (each, *manifest)
        if (has_same_name(each, wanted) && (!found || same(each->digest, wanted->digest)))
            found = each;
    return found;
}

static bool is_switched_off(const OpenGame *game, const char *mod) {
    EACH (source, game->reloader.files)
        if ((*source)->is_mod && same((*source)->mod, mod) && !(*source)->off)
            return false;
    return true;
}

/* The name of the mod that has a save's plugin or file, if it is switched off; else null. */
static const char *switched_off_mod(const OpenGame *game, const ManifestEntry *old, Arena *arena) {
    EACH (each, game->reloader.files) {
        const WatchedFile *source = *each;
        const Build *build = source->latest ? source->latest->build : NULL;
        const ManifestEntry own = build ? (ManifestEntry){"plugin", build->manifest.name, ""}
                                        : (ManifestEntry){"file", file_name(source, arena), ""};
        if (source->off && has_same_name(&own, old) && is_switched_off(game, source->mod))
            return source->mod;
    }
    return NULL;
}

void save_manifest_compare(OpenGame *game, const SaveManifest *saved) {
    CLEANUP(arena_free) Arena arena = {0};
    Notices *notices = &game->match.notices;
    const SaveManifest now = save_manifest_of(game, &arena);
    Words off_mods = {0};
    EACH (old, *saved) {
        if (same(old->sort, "game"))
            continue;
        const ManifestEntry *own = counterpart(&now, old);
        int length = (int)strcspn(old->digest, " ");
        bool plugin = same(old->sort, "plugin");
        /* The same source gives other bytes on the web, so only the version can be compared. */
        bool same_platform =
            !own || ends_with(old->digest, " web") == ends_with(own->digest, " web");
        const char *off_mod = own ? NULL : switched_off_mod(game, old, &arena);
        if (off_mod) {
            words_add_new(&arena, &off_mods, off_mod);
        } else if (!own) {
            notices_add(notices, false, "the save was made with %s %s, which is missing now%s",
                        old->sort, old->name, plugin ? "; its parts stay dormant" : "");
            notices_tell_players(notices,
                                 TW_WORDS("This game was saved with a mod that is missing now."));
        } else if (plugin && strncmp(old->digest, own->digest, (size_t)length + 1) != 0)
            notices_add(notices, false, "the save was made with plugin %s %.*s, which is now %.*s",
                        old->name, length, old->digest, (int)strcspn(own->digest, " "),
                        own->digest);
        else if (!same(old->digest, own->digest) && same_platform)
            notices_add(notices, false, "%s %s has changed since the save was made", old->sort,
                        old->name);
    }
    EACH (mod, off_mods) {
        notices_add(notices, false,
                    TW_WORDS("This game was saved with the mod %s, which is switched off."), *mod);
        notices_tell_players(notices, NULL);
    }
    EACH (own, now)
        if (!same(own->sort, "game") && !counterpart(saved, own))
            notices_add(notices, false, "the save was made without %s %s", own->sort, own->name);
}
