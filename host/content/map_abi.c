/* Map formats: the `maps` table, and having them load a map. */
#include "base/path.h"
#include "content/confine.h"
#include "turn/run.h"

/* Ends each path and each text among a map's files. UTF-8 has no such byte. */
#define END "\xff"

enum { MOST_FILES = 4096, MOST_IMAGES = 1 << 20, MOST_BYTES = 256 * 1024 * 1024 };

typedef struct MapFormat {
    Decl decl;
    tw_map_format_desc desc;
} MapFormat;

typedef struct Loading {
    const char *path, *text;
    char **files;
    bool on_disk;
    Origin origin;
    Arena arena; /* for what the origin points to, which outlasts the format's scratch */
} Loading;

static void declare(tw_ctx *tw, const tw_map_format_desc *given) {
    tw_map_format_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_MAP_FORMAT");
    if (!catalog)
        return;
    MapFormat *format = DECLARE(catalog, SPACE_MAP_FORMAT, desc.name, MapFormat, desc.flags);
    format->desc = desc;
    if (!desc.load)
        catalog_error(catalog, "the map format '%s' has no `load`; give it one", format->decl.name);
}

static void at_line(tw_ctx *tw, int32_t line) {
    Loading *loading = engine_detail(engine_of(tw), IN_MAP_FORMAT, "tw_at_line");
    if (loading && !engine_of(tw)->failed)
        loading->origin.line = line;
}

/* The text of one of a map's `files`. Null if it is not there, and then `count` is their number. */
static const char *kept_text(Arena *arena, const char *files, const char *path, size_t *count) {
    for (*count = 0; files && *files; ++*count) {
        size_t path_length = strcspn(files, END);
        const char *text = files + path_length + (files[path_length] != '\0');
        size_t length = strcspn(text, END);
        if (path_length == strlen(path) && memcmp(files, path, path_length) == 0)
            return arena_slice(arena, text, length);
        files = text + length + (text[length] != '\0');
    }
    return NULL;
}

static const char *read_and_keep(Engine *engine, Loading *loading, const char *path,
                                 const char *whole_path) {
    const FileAccess *files = catalog_content(engine->world.catalog)->files;
    CLEANUP(report_free) Report report = {0};
    CLEANUP(vec_free) Text text = {0};
    const char *read = NULL;
    size_t kept = *loading->files ? strlen(*loading->files) : 0;
    if (!map_may_name(engine->world.catalog, loading->path, whole_path)) {
        engine_fail(engine, "'%s' leads outside the mod's folder; copy the file into it", path);
    } else if (!files->file_exists(whole_path)) {
        engine_fail(engine, "%s: cannot be read: there is no such file; check the path",
                    whole_path);
    } else if (!files->file_await_text(whole_path, &text, &engine->heartbeat->beats, &report)) {
        engine_fail(engine, "%s", report_text(&report));
    } else if (kept + text.count > MOST_BYTES) {
        engine_fail(engine, "with %s, the map's files are over the limit of 256 MiB", whole_path);
    } else {
        read = arena_string(&engine->scratch, text_string(&text));
        size_t size = strlen(path) + strlen(read) + sizeof END END;
        *loading->files = mem_resize(*loading->files, kept + size, 1);
        snprintf(*loading->files + kept, size, "%s" END "%s" END, path, read);
    }
    return read;
}

static const char *file(tw_ctx *tw, const char *path) {
    Engine *engine = engine_of(tw);
    Loading *loading = engine_detail(engine, IN_MAP_FORMAT, "tw_map_file");
    if (!loading || engine->failed)
        return NULL;
    if (!path) {
        loading->origin = (Origin){loading->path, 0};
        return loading->text;
    }
    size_t count;
    const char *whole_path =
        path_join(&loading->arena, path_folder(&loading->arena, loading->path), path);
    const char *text = kept_text(&engine->scratch, *loading->files, path, &count);
    if (!text && strstr(path, END))
        engine_fail(engine, "tw_map_file: the path is not UTF-8");
    else if (!text && !loading->on_disk)
        engine_fail(engine, "the save does not hold the map's file '%s'; start anew with --map",
                    path);
    else if (!text && count >= MOST_FILES)
        engine_fail(engine, "the map is made of more than %d files; use fewer", MOST_FILES);
    else if (!text)
        text = read_and_keep(engine, loading, path, whole_path);
    if (text)
        loading->origin = (Origin){whole_path, 0};
    return text;
}

const tw_maps_1 maps_table = {declare, at_line, file};

static int compare_formats(const MapFormat *a, const MapFormat *b) {
    const int order = COMPARE(a->desc.flags & TW_LAST_RESORT, b->desc.flags & TW_LAST_RESORT);
    return order ? order : strcmp(a->decl.name, b->decl.name);
}

static const MapFormat *format_after(const Catalog *catalog, const MapFormat *previous) {
    const MapFormat *next = NULL;
    EACH_DECL (const MapFormat, format, catalog, SPACE_MAP_FORMAT)
        if ((!previous || compare_formats(format, previous) > 0) &&
            (!next || compare_formats(format, next) < 0))
            next = format;
    return next;
}

tw_status map_read(Engine *engine, const char *path, const char *text, char **files, bool on_disk,
                   int32_t number, tw_name *format_used) {
    Loading loading = {
        .path = path, .text = text, .files = files, .on_disk = on_disk, .origin = {path, 0}};
    tw_status status = engine_refuse(engine, "no plugin reads maps; add one, such as textmap");
    for (const MapFormat *format = NULL;
         status == TW_REFUSED && (format = format_after(engine->world.catalog, format));) {
        const tw_map map = {sizeof map, number, format->desc.user, path, text};
        const Savepoint savepoint = engine_savepoint(engine);
        Frame frame = {.decl = &format->decl,
                       .callback = IN_MAP_FORMAT,
                       .rights = ALL_GAME_RIGHTS,
                       .detail = &loading};
        loading.origin = (Origin){path, 0};
        frame_enter(engine, &frame);
        status = frame_leave(engine, &frame, format->desc.load(&engine->abi, &map));
        *format_used = format->decl.id;
        if (status == TW_REFUSED)
            engine_restore(engine, &savepoint);
    }
    if (status != TW_OK) {
        const char *reason = arena_string(&loading.arena, text_string(&engine->reason));
        engine->failed = false;
        status = engine_fail(engine, "%s: %s", origin_text(&loading.arena, loading.origin), reason);
    }
    arena_free(&loading.arena);
    return status;
}

bool map_list_files(Engine *engine, tw_name format_used, tw_map map, char *files, Arena *arena,
                    MapFiles *listed) {
    const MapFormat *format = catalog_get(engine->world.catalog, SPACE_MAP_FORMAT, format_used);
    const tw_map_format_desc *desc = &format->desc;
    Loading loading = {.path = map.path, .text = map.text, .files = &files};
    Frame frame = {
        .decl = &format->decl, .callback = IN_MAP_FORMAT, .rights = MAY_READ, .detail = &loading};
    map.size = sizeof map;
    map.user = desc->user;
    VEC_PUSH_IN(arena, listed->texts, (MapText){0});
    for (const char *at = files; at && *at; at = strchr(strchr(at, *END) + 1, *END) + 1)
        VEC_PUSH_IN(arena, listed->texts,
                    (MapText){.name = arena_slice(arena, at, strcspn(at, END))});
    frame_enter(engine, &frame);
    listed->knows_images = desc->image;
    for (const char *image;
         desc->image && listed->images.count < MOST_IMAGES &&
         (image = desc->image(&engine->abi, &map, (uint32_t)listed->images.count));)
        VEC_PUSH_IN(arena, listed->images, arena_string(arena, image));
    EACH (text, listed->texts)
        if (desc->convert && !engine->failed)
            text->for_web = arena_string(arena, desc->convert(&engine->abi, &map, text->name));
    const tw_status status = frame_leave(engine, &frame, TW_OK);
    engine->failed = false;
    arena_free(&loading.arena);
    return status == TW_OK;
}
