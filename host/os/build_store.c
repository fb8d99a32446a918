#include "os/build_store.h"

#include "os/file.h"

#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

static void remove_abandoned(Arena *arena, const char *parent) {
    Words folders = folder_list(arena, parent, "");
    EACH (folder, folders) {
        int lock = after_prefix(path_name(*folder), "run-") ? folder_try_lock(*folder) : -1;
        if (lock >= 0) {
            tree_remove(*folder);
            folder_unlock(lock);
        }
    }
}

static bool open_within(Store *store, Arena *arena, Report *report) {
    const char *temporary = getenv("TMPDIR");
    const char *parent = arena_format(arena, "%s/turnwise-%u",
                                      temporary && *temporary ? temporary : "/tmp", geteuid());
    const Origin origin = {parent, 0};
    struct stat status;
    if ((mkdir(parent, 0700) != 0 && errno != EEXIST) || lstat(parent, &status) != 0)
        return report_add(report, origin,
                          "cannot be made: %s; set TMPDIR to a folder you can write",
                          strerror(errno));
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || status.st_mode & 077)
        return report_add(report, origin,
                          "is not a folder private to you; remove it, or set TMPDIR");
    /* So that no other run takes the new folder for abandoned before it is locked. */
    int guard = folder_lock(parent);
    remove_abandoned(arena, parent);
    char *folder = arena_format(arena, "%s/run-XXXXXX", parent);
    store->lock = mkdtemp(folder) ? folder_lock(folder) : -1;
    if (store->lock >= 0)
        store->folder = mem_string(folder);
    else
        report_add(report, origin, "cannot be written: %s; set TMPDIR to another folder",
                   strerror(errno));
    folder_unlock(guard);
    return store->lock >= 0;
}

bool build_store_open(Store *store, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    *store = (Store){0};
    return open_within(store, &arena, report);
}

void build_store_close(Store *store) {
    if (!store->folder)
        return;
    tree_remove(store->folder);
    folder_unlock(store->lock);
    free(store->folder);
    *store = (Store){0};
}

const char *build_store_path(const Store *store, Arena *arena, uint64_t key, const char *suffix) {
    return arena_format(arena, "%s/%016" PRIx64 ".%s", store->folder, key, suffix);
}
