#include "mods/copy_game.h"

#include "base/ini_edit.h"
#include "os/file.h"

typedef struct Copy {
    Arena *arena;
    const char *game_file, *name;
    Report *report;
} Copy;

static bool copy_file(const Copy *copy, const char *from, const char *to) {
    CLEANUP(vec_free) Text bytes = {0};
    if (!same(from, copy->game_file))
        return file_read(from, &bytes, copy->report) &&
               file_create(to, bytes.items, bytes.count, copy->report);
    if (!file_read_text(from, &bytes, copy->report))
        return false;
    const char *text = ini_with_change(copy->arena, text_string(&bytes), "game",
                                       &(IniEntry){.key = "title", .value = copy->name});
    text = ini_with_change(copy->arena, text, "game", &(IniEntry){.key = "id"});
    return file_create(to, text, strlen(text), copy->report);
}

/* A failure deletes what it has made. */
static bool copy_folder(const Copy *copy, const char *from, const char *to) {
    if (!folder_create(to, false))
        return errno == EEXIST ? report_add(copy->report, (Origin){to, 0},
                                            "exists, and was left alone; choose another name")
                               : report_add(copy->report, (Origin){to, 0}, "cannot be made: %s",
                                            strerror(errno));
    const Words entries = folder_list(copy->arena, from, "");
    bool ok = true;
    EACH (entry, entries)
        ok = ok && (folder_exists(*entry) ? copy_folder : copy_file)(
                       copy, *entry, path_join(copy->arena, to, path_name(*entry)));
    if (!ok)
        tree_remove(to);
    return ok;
}

bool copy_game(Arena *arena, const char *game_file, const char *name, Report *report) {
    const char *folder = path_folder(arena, game_file);
    const Copy copy = {arena, path_join(arena, folder, path_name(game_file)), name, report};
    return copy_folder(&copy, folder, name);
}
