/* The script that a fault leaves behind. Its second line is the command that brings it about. */
#include "base/hash.h"
#include "os/file.h"
#include "recovery/supervisor.h"

#include <time.h>
#include <unistd.h>

enum { KEPT_SCRIPTS = 20 };

static bool add_to_script(void *data, const LogEntry *entry) {
    text_format(data, "%s%s\n", entry->sort == LOG_RETRY ? "undo\n" : "", entry->text);
    return true;
}

/* Only the save has what was carried into a level. */
static bool needs_save(const Host *host, Rerun how) {
    return how == RERUN_OPENING || how == RERUN_SHOWN || how == RERUN_THINKING ||
           (how == RERUN_COMMANDS && host->game.match.state->brought);
}

static void write_command_line(const Host *host, Rerun how, const char *save, Text *script) {
    text_add(script, "# turnwise");
    if (how == RERUN_SHOWN)
        rerun_add_path(script, "replay", save);
    rerun_add_path(script, how == RERUN_SHOWN ? "--window --game" : "run",
                   host->wanted.reloader.game_file);
    text_add(script, how == RERUN_SHOWN ? " --no-supervisor" : " THIS_FILE --no-supervisor");
    if (how != RERUN_SHOWN && needs_save(host, how))
        rerun_add_path(script, "--save", save);
    if (how == RERUN_THINKING)
        rerun_add(script, "--seats", host->options->seating.text);
    if (how == RERUN_COMMANDS && !needs_save(host, how)) {
        const Setup *setup = &host->game.match.state->setup;
        rerun_add_start(script, setup->seed, setup->level,
                        setup->map_given ? setup->map_path : NULL);
    }
    rerun_add_content(script, host->options, &host->game.options.reloader.overrides);
    text_add(script, host->wanted.reloader.debug_off ? " --set game.debug=off\n" : "\n");
}

static void write_commands(const Host *host, Text *script) {
    const CommandTracker *tracker = &host->shared->tracker;
    Save *save = host->game.save;
    text_add(script, needs_save(host, RERUN_COMMANDS) ? "restart\n" : "");
    save_each_command(save, save_last_start(save), INT64_MAX, add_to_script, script, NULL);
    text_format(script, "%s\n", tracker->in_command ? tracker->opener : "legal");
}

static void delete_oldest(const char *folder, Arena *arena) {
    Words old = folder_list(arena, folder, ".tw");
    for (size_t i = 0; i + KEPT_SCRIPTS <= old.count; i++) {
        unlink(old.items[i]);
        unlink(arena_format(arena, "%s.save", old.items[i]));
    }
}

const char *crash_script_leave(const Host *host, Rerun how, const char *fault) {
    Arena *arena = &host->options->arena;
    const char *folder = rerun_folder(arena, "crashes");
    folder = folder ? folder : path_folder(arena, host->options->store.folder);
    char stamp[32];
    strftime(stamp, sizeof stamp, "%Y%m%d-%H%M%S",
             localtime_r(&(const time_t){time(NULL)}, &(struct tm){0}));
    const char *path =
        arena_format(arena, "%s/%s-%s-%d-%04x.tw", folder, stamp, host->wanted.game, getpid(),
                     (unsigned)(hash_bytes(fault, strlen(fault)) & 0xffff));
    /* One scan of the files may probe the same bad build several times. */
    if (file_exists(path))
        return path;
    delete_oldest(folder, arena);
    const char *save = arena_format(arena, "%s.save", path);
    CLEANUP(vec_free) Text script = {0};
    bool ready = !needs_save(host, how) || save_file_copy(host->game.save->file, save, NULL);
    text_format(&script, "# %.*s\n", (int)strcspn(fault, "\n"), fault);
    write_command_line(host, how, save, &script);
    if (how == RERUN_COMMANDS)
        write_commands(host, &script);
    bool written = ready && file_create(path, script.items, script.count, NULL);
    return written ? path : NULL;
}
