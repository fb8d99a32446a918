#include "mods/find/native_setting.h"

#include "content/config.h"
#include "os/file.h"
#include "world/value_text.h"

const char native_refusal[] = "it is native code, and you have set native_mods = no; change that "
                              "only if you trust it";

bool entry_refuses_native(const IniEntry *entry) {
    tw_value yes;
    return same(entry->key, "native_mods") && !(parse_bool(entry->value, &yes) && yes);
}

static IniBlocks read_user_file(Arena *arena, const char *name, Report *report) {
    const char *folder = path_xdg(arena, "XDG_CONFIG_HOME", ".config");
    const char *path = folder && name ? arena_format(arena, "%s/%s.ini", folder, name) : NULL;
    if (!path || !file_exists(path))
        return (IniBlocks){0};
    const Text bytes = file_contents(arena, path, report);
    return ini_read(arena, text_string(&bytes), bytes.count, path, report);
}

bool native_setting_read(Arena *arena, const char *game, const Words *overrides, bool *refuses,
                         Report *report) {
    CLEANUP(report_free) Report errors = {0};
    IniBlocks blocks = read_user_file(arena, "turnwise", &errors);
    /* A misspelling would otherwise let native code in without a word. */
    EACH (block, blocks)
        EACH (entry, block->entries)
            if (!is_game_section(block) || !same(entry->key, "native_mods"))
                report_add(&errors, entry->origin,
                           "this file takes only native_mods, under [game]; put other settings in "
                           "the file that is named after their game");
    /* Loading the game reports the errors in these. */
    const IniBlocks for_game = read_user_file(arena, game, NULL);
    VEC_APPEND_IN(arena, blocks, for_game);
    EACH (override, *overrides)
        config_override(arena, NULL, *override, &blocks, NULL);
    *refuses = false;
    EACH (block, blocks)
        EACH (entry, block->entries)
            *refuses |= is_game_section(block) && entry_refuses_native(entry);
    return !errors.count || report_add_all(report, &errors);
}
