#include "mods/reload/watched_file.h"

#include "base/hash.h"
#include "mods/find/native_setting.h"
#include "mods/load/own_libraries.h"
#include "mods/load/script.h"
#include "mods/load/script_text.h"
#include "os/clock.h"
#include "os/finished_file.h"

enum { REBUILD_GRACE_MS = 1500 };

static const char *kept_path(const Store *store, Arena *arena, const char *path,
                             const char *suffix) {
    return build_store_path(store, arena, hash_bytes(path, strlen(path)), suffix);
}

static void version_free(Version *version) {
    if (!version)
        return;
    build_free(version->build);
    free(version->bytes.items);
    arena_free(&version->arena);
    free(version->problem);
    free(version);
}

static void check_plugin(Version *version, const Store *store, const char *path, Report *report) {
    const char *ban = build_store_path(store, &version->arena, version->digest, "banned");
    version->banned = file_exists(ban);
    const char *reason = version->banned ? file_contents(&version->arena, ban, report).items : NULL;
    if (reason)
        report_add(report, (Origin){path, 0}, "%s", reason);
    else if (is_script_file(path))
        version->build = script_read(path, &version->bytes, report);
    else
        version->build = build_read(store, path, &version->bytes, report);
}

static bool lift_ban_if_rewritten(const Store *store, uint64_t digest, WatchedFile *watched) {
    const char *ban = build_store_path(store, &watched->arena, digest, "banned");
    const FileStatus banned = file_status(ban);
    return banned.exists && file_status(watched->path).changed_ns >= banned.changed_ns &&
           file_remove(ban);
}

/* Takes over the bytes, and the report of what is wrong. */
static Version *version_new(Text bytes, Report report) {
    Version *version = mem_zeroed(1, sizeof *version);
    version->bytes = bytes;
    version->problem = report.text.items;
    version->digest = report.count ? 0 : hash_bytes(bytes.items, bytes.count);
    return version;
}

static Version *read_kept(const char *from) {
    Text bytes = {0};
    Report report = {0};
    file_read(from, &bytes, &report);
    return version_new(bytes, report);
}

static void read_manifest(Version *version, const char *path, Report *report) {
    Manifest manifest = {.name = "", .version = ""};
    if (manifest_add_section(&version->arena, version->bytes.items, version->bytes.count, path,
                             &manifest, report)
            .file)
        version->manifest = arena_copy(&version->arena, &manifest, sizeof manifest);
}

static Version *checked(Version *version, const Store *store, const WatchedFile *watched) {
    if (version->problem)
        return version;
    Report report = {0};
    if (watched->barred)
        report_add(&report, (Origin){watched->path, 0}, "%s", native_refusal);
    else if (!ends_with(watched->path, ".ini"))
        check_plugin(version, store, watched->path, &report);
    else if (watched->is_mod)
        read_manifest(version, watched->path, &report);
    version->problem = report.text.items;
    return version;
}

/* A pipe would never end, and a mod's link could lead to any file. */
static bool may_be_read(WatchedFile *watched, Report *report) {
    const char *path = watched->path;
    if (!file_exists(path))
        return report_add(report, (Origin){path, 0},
                          "cannot be read: it is not a file; check the path");
    return !watched->in_folder || !ends_with(path, ".ini") ||
           path_is_within(path, path_folder(&watched->arena, path)) ||
           report_add(report, (Origin){path, 0},
                      "is a link that leads outside the mod's folder; copy the file into it");
}

static bool any_exists(const Words *paths) {
    EACH (path, *paths)
        if (file_exists(*path))
            return true;
    return false;
}

static bool read_whole(WatchedFile *watched, double deadline, Text *bytes, Report *report) {
    const char *path = watched->path;
    if (is_script_file(path))
        return script_text_read(&(ScriptReading){path, watched->in_folder, watched->marks, deadline,
                                                 &watched->arena, &watched->places},
                                bytes, report);
    return file_read_if_finished(path, deadline, bytes, report) &&
           (report->count || !ends_with(path, PLUGIN_SUFFIX) ||
            own_libraries_append(bytes, path, deadline, &watched->arena, &watched->places, report));
}

/* False if the file, or a library or module that comes with it, is unfinished. */
static bool read_bytes(WatchedFile *watched, double deadline, Text *bytes, Report *report) {
    arena_free(&watched->arena);
    watched->places = (Words){0};
    const bool finished =
        !may_be_read(watched, report) || read_whole(watched, deadline, bytes, report);
    watched->has_libraries = any_exists(&watched->places);
    return finished;
}

/* A .so among a mod's files may be a library for its plugin, rather than a plugin gone wrong. */
static bool is_library(const WatchedFile *watched, const Text *bytes) {
    return watched->is_mod && !watched->accepted && ends_with(watched->path, PLUGIN_SUFFIX) &&
           (watched->in_folder || after_prefix(path_name(watched->path), "lib")) &&
           is_plain_library(bytes);
}

/* Reads the file, or returns a version that it has with the same bytes. Null if the file
 * is a library, or is unfinished. */
static Version *read_version(WatchedFile *watched, const Store *store, double deadline) {
    Text bytes = {0};
    Report report = {0};
    watched->unfinished = !read_bytes(watched, deadline, &bytes, &report);
    if (watched->unfinished || is_library(watched, &bytes)) {
        VEC_FREE(bytes);
        report_free(&report);
        return NULL;
    }
    Version *version = version_new(bytes, report);
    Version *known[] = {watched->accepted, watched->latest};
    for (size_t i = 0; i < COUNT_OF(known) && !version->problem; i++) {
        if (known[i] && known[i]->digest == version->digest &&
            !(known[i]->banned && lift_ban_if_rewritten(store, version->digest, watched))) {
            version_free(version);
            return known[i];
        }
    }
    const char *known_problem = watched->latest ? watched->latest->problem : NULL;
    if (version->problem && known_problem && same(version->problem, known_problem) &&
        is_script_file(watched->path)) { /* one with modules is read at every scan */
        version_free(version);
        return watched->latest;
    }
    return checked(version, store, watched);
}

WatchedFile *watched_open(const Store *store, const char *path, bool is_mod, bool barred) {
    WatchedFile *watched = mem_zeroed(1, sizeof *watched);
    watched->path = arena_string(&watched->names, path);
    watched->is_mod = is_mod;
    watched->barred = barred;
    watched->kept_accepted = kept_path(store, &watched->names, path, "accepted");
    watched->kept_previous = kept_path(store, &watched->names, path, "previous");
    const char *const kept[] = {watched->kept_accepted, watched->kept_previous};
    for (size_t i = 0; i < COUNT_OF(kept) && !watched->accepted; i++) {
        const char *from = kept[i];
        Version *version = file_exists(from) ? checked(read_kept(from), store, watched) : NULL;
        if (version && version->problem) {
            version_free(version);
            file_remove(from);
        } else if (version) {
            watched->latest = watched->accepted = version;
            file_rename(from, watched->kept_accepted);
        }
    }
    return watched;
}

void watched_free(WatchedFile *watched) {
    if (watched->latest != watched->accepted)
        version_free(watched->latest);
    version_free(watched->accepted);
    arena_free(&watched->names);
    arena_free(&watched->arena);
    free(watched->refusal);
    free(watched);
}

static bool is_as_seen(const FileStatus *now, const FileStatus *seen) {
    return !seen->recent && is_same_file(*now, *seen) && now->size == seen->size &&
           now->changed_ns == seen->changed_ns;
}

/* An editor may move a file away before it writes the new one, and a linker deletes its output. */
static double grace_left(WatchedFile *watched) {
    if (watched->missing_since == 0)
        watched->missing_since = clock_ms();
    return watched->missing_since + REBUILD_GRACE_MS - clock_ms();
}

static Version *unfinished_version(const WatchedFile *watched) {
    Report report = {0};
    report_unfinished(&report, watched->path);
    return version_new((Text){0}, report);
}

double watched_scan(WatchedFile *watched, const Store *store, Patience patience) {
    const FileStatus status = file_status(watched->path);
    Version *version = watched->latest;
    const bool exists = (watched->listed || !watched->is_mod) && status.exists;
    const double grace = !exists && version && patience.can_return ? grace_left(watched) : 0;
    watched->fresh |= watched->unfinished && !exists; /* the rest of its mod was waiting for it */
    watched->unfinished = false;
    if (grace > 0)
        return grace;
    watched->missing_since = 0;
    if (!exists) {
        version = NULL;
    } else if (!version || !is_as_seen(&status, &watched->seen) || watched->has_libraries ||
               any_exists(&watched->places) ||
               (watched->in_folder && is_script_file(watched->path))) {
        version = read_version(watched, store, patience.deadline);
        watched->seen = version ? status : (FileStatus){0};
        if (watched->unfinished)
            version = watched->latest || patience.can_return ? watched->latest
                                                             : unfinished_version(watched);
    }
    if (version != watched->latest) {
        if (watched->latest != watched->accepted)
            version_free(watched->latest);
        watched->latest = version;
        watched->fresh = version != watched->accepted || !version;
        watched->reverted = watched->refusal && !watched->fresh && version;
        watched_refuse(watched, NULL);
    }
    return watched->unfinished ? WRITER_RECHECK_MS : 0;
}

void watched_set_name(WatchedFile *watched, const char **name, const char *value) {
    if (!*name || !value || !same(*name, value))
        *name = arena_string(&watched->names, value);
}

const Manifest *watched_loader(const WatchedFile *watched) {
    const Version *version =
        watched->latest && watched->latest->build ? watched->latest : watched->accepted;
    const Manifest *manifest = version && version->build ? &version->build->manifest : NULL;
    return manifest && manifest->is_loader ? manifest : NULL;
}

void watched_take_marks(WatchedFile *watched, const Manifest *loader) {
    watched_set_name(watched, &watched->marks.opens, loader ? loader->marks.opens : NULL);
    watched_set_name(watched, &watched->marks.closes, loader ? loader->marks.closes : NULL);
}

bool watched_is_named_by(const WatchedFile *watched, const char *text) {
    const Version *const versions[] = {watched->latest, watched->accepted};
    for (size_t i = 0; text && i < COUNT_OF(versions); i++)
        if (versions[i] && versions[i]->build && build_after_file(versions[i]->build, text))
            return true;
    const char *rest = text ? after_prefix(text, watched->path) : NULL;
    return rest && (!*rest || *rest == ':' || after_prefix(rest, "(content)") ||
                    after_prefix(rest, "(manifest)"));
}

/* If the kept files cannot be written, a restart merely has less to fall back on. */
void watched_accept(WatchedFile *watched) {
    const char *accepted = watched->kept_accepted;
    const Version *latest = watched->latest;
    bool proven = watched->accepted && watched->accepted->build && watched->accepted->build->proven;
    if (proven || !watched->fallback_proven)
        file_rename(accepted, watched->kept_previous);
    else
        file_remove(accepted);
    watched->fallback_proven |= proven;
    if (!latest)
        file_remove(watched->kept_previous);
    else if (!latest->build || !latest->build->exact ||
             !file_link(latest->build->copies.items[0].file.path, accepted))
        file_create(accepted, latest->bytes.items, latest->bytes.count, NULL);
    version_free(watched->accepted);
    watched->accepted = watched->latest;
    watched_refuse(watched, NULL);
}

void watched_refuse(WatchedFile *watched, const char *reason) {
    free(watched->refusal);
    watched->refusal = reason ? mem_string(reason) : NULL;
}

void watched_withdraw(WatchedFile *watched) {
    file_remove(watched->kept_accepted);
    file_remove(watched->kept_previous);
    if (watched->accepted != watched->latest)
        version_free(watched->accepted);
    watched->accepted = NULL;
    watched->fallback_proven = false;
}

void build_ban(const Store *store, uint64_t digest, const char *reason, Arena *arena) {
    file_create(build_store_path(store, arena, digest, "banned"), reason, strlen(reason), NULL);
}

void build_lift_ban(const Store *store, uint64_t digest, Arena *arena) {
    file_remove(build_store_path(store, arena, digest, "banned"));
}

bool watched_drop_fallback(const Store *store, const char *path, Arena *arena) {
    return file_remove(kept_path(store, arena, path, "accepted"));
}

void watched_forget_all(const Store *store, Arena *arena) {
    const Words files = folder_list(arena, store->folder, ".accepted");
    EACH (file, files)
        file_remove(*file);
}
