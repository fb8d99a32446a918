#include "cli/autosave.h"

#include "base/file.h"

#include <fcntl.h>
#include <unistd.h>

const char *autosave_path(Host *host) {
    Arena *arena = &host->options->arena;
    const char *data = path_xdg(arena, "XDG_DATA_HOME", ".local/share");
    const char *folder = data ? path_join(arena, data, "saves") : NULL;
    return folder && folder_make(folder)
               ? arena_format(arena, "%s/%s.save", folder, host->wanted.game)
               : NULL;
}

/* By another process, as a host does its save. */
static bool is_locked(const char *path) {
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    bool locked = fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
    close(fd);
    return locked;
}

/* Keeps the last game as GAME.previous.save, unless nothing was done in it. False if another host
 * is playing it. */
static bool set_aside(Host *host, const char *path, const char **kept) {
    Arena *arena = &host->options->arena;
    if (!file_exists(path))
        return true;
    Report report = {0};
    Pool pool;
    pool_init(&pool);
    Save *save = save_open(path, SAVE_OR_NEW, &pool, &report);
    bool in_use = !save && is_locked(path);
    bool unplayed = save && !save->commands;
    save_close(save);
    pool_free(&pool);
    report_free(&report);
    if (in_use || unplayed)
        return unplayed && unlink(path) == 0;
    const char *previous =
        arena_format(arena, "%.*s.previous.save", (int)(strlen(path) - strlen(".save")), path);
    if (rename(path, previous) != 0)
        return false;
    *kept = previous;
    /* A log belongs to its own save and would wreck another. */
    const char *log = arena_format(arena, "%s-wal", previous);
    unlink(log);
    rename(arena_format(arena, "%s-wal", path), log);
    return true;
}

bool autosave_continue(Host *host, const char *path, Report *damage) {
    if (!host_open(host, path, damage))
        return false;
    if (session_under_way(&host->session))
        return true;
    match_close(&host->match);
    *host->shared->save = '\0';
    return false;
}

bool autosave_start(Host *host, const char *path, Report *report) {
    /* The game must be known to load before the last one is set aside for it. */
    if (path && file_exists(path)) {
        if (!host_open(host, NULL, report))
            return false;
        match_close(&host->match);
        unlink(host->shared->save);
        *host->shared->save = '\0';
    }
    const char *kept = NULL;
    if (path && set_aside(host, path, &kept) && host_open(host, path, report)) {
        if (kept)
            notices_add(&host->match.library.notices, false, "the last game is kept as %s",
                        path_name(kept));
        return true;
    }
    report_clear(report);
    if (!host_open(host, NULL, report))
        return false;
    notices_add(&host->match.library.notices, true,
                "this game has no autosave, since %s is in use or cannot be written",
                path ? path : "the data folder");
    return true;
}
