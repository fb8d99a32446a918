#include "mods/source.h"

#include "base/hash.h"
#include "mods/own_libraries.h"
#include "os/clock.h"
#include "os/finished_file.h"

#include <stdio.h>
#include <unistd.h>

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
    Arena arena = {0};
    const char *ban = build_store_path(store, &arena, version->digest, "banned");
    Text reason = {0};
    version->banned = file_exists(ban);
    if (version->banned && file_read(ban, &reason, report))
        report_add(report, (Origin){path, 0}, "%s", text_string(&reason));
    else
        version->build = build_read(store, path, &version->bytes, report);
    VEC_FREE(reason);
    arena_free(&arena);
}

static bool lift_ban_if_rewritten(const Store *store, uint64_t digest, const char *path) {
    Arena arena = {0};
    const char *ban = build_store_path(store, &arena, digest, "banned");
    struct stat banned;
    struct stat written;
    bool lifted = stat(ban, &banned) == 0 && stat(path, &written) == 0 &&
                  (written.st_ctim.tv_sec == banned.st_ctim.tv_sec
                       ? written.st_ctim.tv_nsec >= banned.st_ctim.tv_nsec
                       : written.st_ctim.tv_sec > banned.st_ctim.tv_sec) &&
                  unlink(ban) == 0;
    arena_free(&arena);
    return lifted;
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

static Version *checked(Version *version, const Store *store, const Source *source) {
    if (version->problem)
        return version;
    Report report = {0};
    if (ends_with(source->path, ".so"))
        check_plugin(version, store, source->path, &report);
    else if (source->is_mod)
        read_manifest(version, source->path, &report);
    version->problem = report.text.items;
    return version;
}

/* A pipe would never end, and a mod's link could lead to any file. */
static bool may_be_read(const Source *source, Report *report) {
    Arena arena = {0};
    const Origin origin = {source->path, 0};
    if (!file_exists(source->path))
        report_add(report, origin, "cannot be read: it is not a file; check the path");
    else if (source->in_folder && ends_with(source->path, ".ini") &&
             !path_is_within(source->path, path_folder(&arena, source->path)))
        report_add(report, origin,
                   "is a link that leads outside the mod's folder; copy the file into it");
    arena_free(&arena);
    return !report->count;
}

static bool any_exists(const Words *paths) {
    EACH (path, *paths)
        if (file_exists(*path))
            return true;
    return false;
}

/* False if the file, or a library that comes with it, is unfinished. */
static bool read_bytes(Source *source, double deadline, Text *bytes, Report *report) {
    arena_free(&source->arena);
    source->library_places = (Words){0};
    const bool finished = !may_be_read(source, report) ||
                          (file_read_if_finished(source->path, deadline, bytes, report) &&
                           (report->count || !ends_with(source->path, ".so") ||
                            own_libraries_append(bytes, source->path, deadline, &source->arena,
                                                 &source->library_places, report)));
    source->has_libraries = any_exists(&source->library_places);
    return finished;
}

/* A .so among a mod's files may be a library for its plugin, rather than a plugin gone wrong. */
static bool is_library(const Source *source, const Text *bytes) {
    return source->is_mod && !source->accepted && ends_with(source->path, ".so") &&
           (source->in_folder || after_prefix(path_name(source->path), "lib")) &&
           is_plain_library(bytes);
}

/* Reads the source's file, or returns a version that it has with the same bytes. Null if the file
 * is a library, or is unfinished. */
static Version *read_version(Source *source, const Store *store, double deadline) {
    Text bytes = {0};
    Report report = {0};
    source->unfinished = !read_bytes(source, deadline, &bytes, &report);
    if (source->unfinished || is_library(source, &bytes)) {
        VEC_FREE(bytes);
        report_free(&report);
        return NULL;
    }
    Version *version = version_new(bytes, report);
    Version *known[] = {source->accepted, source->latest};
    for (size_t i = 0; i < COUNT_OF(known) && !version->problem; i++) {
        if (known[i] && known[i]->digest == version->digest &&
            !(known[i]->banned && lift_ban_if_rewritten(store, version->digest, source->path))) {
            version_free(version);
            return known[i];
        }
    }
    return checked(version, store, source);
}

Source *source_open(const Store *store, const char *path, bool is_mod) {
    static const char *const kept[] = {"accepted", "previous"};
    Source *source = mem_zeroed(1, sizeof *source);
    source->path = mem_string(path);
    source->is_mod = is_mod;
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(kept) && !source->accepted; i++) {
        const char *from = kept_path(store, &arena, path, kept[i]);
        Version *version = file_exists(from) ? checked(read_kept(from), store, source) : NULL;
        if (version && version->problem) {
            version_free(version);
            unlink(from);
        } else if (version) {
            source->latest = source->accepted = version;
            rename(from, kept_path(store, &arena, path, kept[0]));
        }
    }
    arena_free(&arena);
    return source;
}

void source_free(Source *source) {
    if (source->latest != source->accepted)
        version_free(source->latest);
    version_free(source->accepted);
    free(source->path);
    free(source->mod);
    free(source->home);
    arena_free(&source->arena);
    free(source->refusal);
    free(source);
}

static bool is_as_seen(const struct stat *now, const struct stat *seen) {
    return now->st_ino == seen->st_ino && now->st_size == seen->st_size &&
           now->st_ctim.tv_sec == seen->st_ctim.tv_sec &&
           now->st_ctim.tv_nsec == seen->st_ctim.tv_nsec;
}

/* An editor may move a file away before it writes the new one, and a linker deletes its output. */
static double grace_left(Source *source) {
    if (source->missing_since == 0)
        source->missing_since = clock_ms();
    return source->missing_since + REBUILD_GRACE_MS - clock_ms();
}

static Version *unfinished_version(const Source *source) {
    Report report = {0};
    report_unfinished(&report, source->path);
    return version_new((Text){0}, report);
}

double source_look(Source *source, const Store *store, Patience patience) {
    struct stat status = {0};
    Version *version = source->latest;
    const bool exists = (source->listed || !source->is_mod) && stat(source->path, &status) == 0;
    const double grace = !exists && version && patience.can_return ? grace_left(source) : 0;
    source->fresh |= source->unfinished && !exists; /* the rest of its mod was waiting for it */
    source->unfinished = false;
    if (grace > 0)
        return grace;
    source->missing_since = 0;
    if (!exists) {
        version = NULL;
    } else if (!version || !is_as_seen(&status, &source->seen) || source->has_libraries ||
               any_exists(&source->library_places)) {
        version = read_version(source, store, patience.deadline);
        /* A file's times are coarse, so they prove nothing of one written a moment ago. */
        source->seen =
            version && time(NULL) - status.st_ctim.tv_sec > 2 ? status : (struct stat){0};
        if (source->unfinished)
            version =
                source->latest || patience.can_return ? source->latest : unfinished_version(source);
    }
    if (version != source->latest) {
        if (source->latest != source->accepted)
            version_free(source->latest);
        source->latest = version;
        source->fresh = version != source->accepted || !version;
        source->reverted = source->refusal && !source->fresh && version;
        source_refuse(source, NULL);
    }
    return source->unfinished ? WRITER_LOOK_AGAIN_MS : 0;
}

bool source_is_named_by(const Source *source, const char *text) {
    const char *rest = text ? after_prefix(text, source->path) : NULL;
    return rest && (!*rest || *rest == ':' || after_prefix(rest, "(content)") ||
                    after_prefix(rest, "(manifest)"));
}

void source_accept(Source *source, const Store *store) {
    Arena arena = {0};
    Report ignored = {0}; /* without these files, a restart merely has less to fall back on */
    const char *accepted = kept_path(store, &arena, source->path, "accepted");
    const char *previous = kept_path(store, &arena, source->path, "previous");
    const Version *latest = source->latest;
    bool proven = source->accepted && source->accepted->build && source->accepted->build->proven;
    if (proven || !source->fallback_proven)
        rename(accepted, previous);
    else
        unlink(accepted);
    source->fallback_proven |= proven;
    if (!latest)
        unlink(previous);
    else if (!latest->build || !latest->build->exact ||
             link(latest->build->copies.items[0].path, accepted) != 0)
        file_create(accepted, latest->bytes.items, latest->bytes.count, &ignored);
    version_free(source->accepted);
    source->accepted = source->latest;
    source_refuse(source, NULL);
    report_free(&ignored);
    arena_free(&arena);
}

void source_refuse(Source *source, const char *reason) {
    free(source->refusal);
    source->refusal = reason ? mem_string(reason) : NULL;
}

void source_withdraw(Source *source, const Store *store) {
    Arena arena = {0};
    unlink(kept_path(store, &arena, source->path, "accepted"));
    unlink(kept_path(store, &arena, source->path, "previous"));
    if (source->accepted != source->latest)
        version_free(source->accepted);
    source->accepted = NULL;
    source->fallback_proven = false;
    arena_free(&arena);
}

void source_ban(const Store *store, uint64_t digest, const char *reason) {
    Arena arena = {0};
    Report ignored = {0};
    file_create(build_store_path(store, &arena, digest, "banned"), reason, strlen(reason),
                &ignored);
    report_free(&ignored);
    arena_free(&arena);
}

void source_pardon(const Store *store, uint64_t digest) {
    Arena arena = {0};
    unlink(build_store_path(store, &arena, digest, "banned"));
    arena_free(&arena);
}

bool source_drop_fallback(const Store *store, const char *path) {
    Arena arena = {0};
    bool dropped = unlink(kept_path(store, &arena, path, "accepted")) == 0;
    arena_free(&arena);
    return dropped;
}

void source_forget_all(const Store *store) {
    Arena arena = {0};
    const Words files = folder_list(&arena, store->folder, ".accepted");
    EACH (file, files)
        unlink(*file);
    arena_free(&arena);
}
