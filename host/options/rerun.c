#include "options/options.h"
#include "os/file.h"

#include <inttypes.h>

const char *rerun_folder(Arena *arena, const char *name) {
    const char *state = path_xdg(arena, "XDG_STATE_HOME", ".local/state");
    const char *folder = state ? path_join(arena, state, name) : NULL;
    return folder && folder_make(folder) ? folder : NULL;
}

void rerun_add(Text *line, const char *flag, const char *value) {
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/";
    const char *quote = value[strspn(value, safe)] ? "'" : "";
    text_format(line, " %s%s%s", flag, *flag ? " " : "", quote);
    for (const char *c = value; *c; c++)
        text_format(line, *c == '\'' ? "'\\''" : "%c", *c == '\n' ? ' ' : *c);
    text_add(line, quote);
}

void rerun_add_path(Text *line, const char *flag, const char *path) {
    CLEANUP(arena_free) Arena arena = {0};
    rerun_add(line, flag, path_real(&arena, path));
}

void rerun_add_start(Text *line, uint64_t seed, int32_t level, const char *map) {
    text_format(line, " --seed %" PRIu64 " --level %d", seed, level);
    if (map)
        rerun_add_path(line, "--map", map);
}

void rerun_add_content(Text *line, const Options *options, const Words *overrides) {
    text_add(line, options->no_user ? " --no-user" : "");
    EACH (folder, options->mods)
        rerun_add_path(line, "--mods", *folder);
    EACH (override, *overrides)
        rerun_add(line, "--set", *override);
}
