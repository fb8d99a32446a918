/* `view mod` and its listing: switching the player's mods on and off. */
#include "ui/player.h"

#include "mods/reload/mod_selection.h"

/* Each name once, though two versions of a mod may be installed. A server's client has none. */
static Words mod_names(const Player *player, const InstalledMods *mods, Arena *arena) {
    Words names = {0};
    EACH (mod, *mods)
        if (!player->session->client)
            words_add_new(arena, &names, mod->manifest.name);
    return names;
}

typedef enum ModState { MOD_OFF, MOD_REFUSED, MOD_LOADED } ModState;

/* That of the version which has got furthest. */
static ModState mod_state(const InstalledMods *mods, const char *name) {
    ModState state = MOD_OFF;
    EACH (mod, *mods)
        EACH (file, mod->files)
            if (same(mod->manifest.name, name) && !(*file)->off)
                state = GREATER(state, (*file)->accepted ? MOD_LOADED : MOD_REFUSED);
    return state;
}

/* The name of a loaded mod that cannot do without this one, or null. */
static const char *mod_needing(const InstalledMods *mods, const char *name) {
    EACH (mod, *mods)
        EACH (file, mod->files) {
            const Version *version = (*file)->accepted;
            const Manifest *own = !version         ? NULL
                                  : version->build ? &version->build->manifest
                                                   : version->manifest;
            for (size_t i = 0; own && i < own->needs.count; i++)
                if (same(own->needs.items[i].name, name) && !same(mod->manifest.name, name))
                    return mod->manifest.name;
        }
    return NULL;
}

/* Returns whether the mod is then off. */
static bool reload_with(Player *player, const char *name, const char *value) {
    OpenGame *game = player->session->game;
    settings_set(player_settings(player), SETTINGS_MODS, mod_switch_key(&player->scratch, name),
                 value);
    game->reloader.held_back = true; /* so that it tries again, though no file has changed */
    game_reload(game, REFRESH_ASKED);
    player_note_change(player);
    const InstalledMods mods = installed_mods(&game->reloader, AS_ON_DISK, &player->scratch);
    return mod_state(&mods, name) == MOD_OFF;
}

bool mod_switch(Player *player, const char *rest, Report *report) {
    Arena *arena = &player->scratch;
    const char *space = strrchr(rest, ' ');
    if (!space || !is_among(space + 1, " on off "))
        return false;
    const char *name = trimmed(arena, rest, (size_t)(space - rest));
    const bool off = same(space + 1, "off");
    const InstalledMods mods = installed_mods(&player->session->game->reloader, AS_ON_DISK, arena);
    const Words names = mod_names(player, &mods, arena);
    if (!words_have(&names, name))
        return report_add(report, NO_ORIGIN, "there is no mod '%.60s' to switch here", name);
    const char *needing = off ? mod_needing(&mods, name) : NULL;
    if (needing)
        return report_add(report, NO_ORIGIN, TW_WORDS("first switch off %s, which needs this mod"),
                          as_typed(arena, needing));
    const char *key = mod_switch_key(arena, name);
    const char *before = settings_get(player_settings(player), SETTINGS_MODS, key);
    if (!player_match(player)->running && reload_with(player, name, space + 1) == off) {
        setting_store(player, SETTINGS_MODS, key, space + 1);
        return true;
    }
    reload_with(player, name, before);
    return report_add(report, NO_ORIGIN, TW_WORDS("this mod cannot be switched in this game now"));
}

Widgets mod_switch_list(const Player *player, Arena *arena) {
    const InstalledMods mods = installed_mods(&player->session->game->reloader, AS_ON_DISK, arena);
    const Words names = mod_names(player, &mods, arena);
    Widgets widgets = {0};
    EACH (name, names) {
        const ModState state = mod_state(&mods, *name);
        ADD_WIDGET(arena, widgets, .sort = TW_BUTTON, .text = as_typed(arena, *name),
                   .detail = state == MOD_OFF      ? TW_WORDS("Off")
                             : state == MOD_LOADED ? TW_WORDS("On")
                                                   : TW_WORDS("Could not be loaded"),
                   .command = arena_format(arena, "view mod %s %s", *name,
                                           state == MOD_OFF ? "on" : "off"),
                   .flags = TW_STAYS | (state == MOD_OFF      ? TW_FAINT
                                        : state == MOD_LOADED ? TW_ACTIVE
                                                              : TW_ALERT));
    }
    return widgets;
}
