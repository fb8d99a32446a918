#include "mods/copy_game.h"

#include "base/ini_syntax.h"
#include "os/file.h"

#include <errno.h>

typedef struct Copy {
    Arena *arena;
    const char *game_file, *name;
    Words made; /* the files and folders so far, each after the folder that it is in */
    Report *report;
} Copy;

/* The key of [game] that is on this line, or "". */
static const char *game_key_on(const IniBlocks *blocks, int32_t line) {
    EACH (block, *blocks)
        EACH (entry, block->entries)
            if (entry->origin.line == line && same(block->header.items[0], "game"))
                return entry->key;
    return "";
}

static const char *retitled(const Copy *copy, const Text *bytes) {
    const char *line = text_string(bytes);
    const IniBlocks blocks = ini_read(copy->arena, line, bytes->count, copy->game_file, NULL);
    Text out = {0};
    for (int32_t number = 1; *line; number++) {
        const char *key = game_key_on(&blocks, number);
        size_t length = strcspn(line, "\n");
        length += line[length] != '\0';
        if (same(key, "title"))
            text_format(&out, "title = %s\n", copy->name);
        else if (!same(key, "id"))
            text_bytes(&out, line, length);
        line += length;
    }
    return arena_take_text(copy->arena, &out);
}

static bool copy_file(Copy *copy, const char *from, const char *to) {
    CLEANUP(vec_free) Text bytes = {0};
    if (!file_read(from, &bytes, copy->report))
        return false;
    const char *own = same(from, copy->game_file) ? retitled(copy, &bytes) : NULL;
    if (!file_create(to, own ? own : text_string(&bytes), own ? strlen(own) : bytes.count,
                     copy->report))
        return false;
    VEC_PUSH_IN(copy->arena, copy->made, to);
    return true;
}

static bool copy_folder(Copy *copy, const char *from, const char *to) {
    if (!folder_create(to, false))
        return errno == EEXIST ? report_add(copy->report, (Origin){to, 0},
                                            "exists, and was left alone; choose another name")
                               : report_add(copy->report, (Origin){to, 0}, "cannot be made: %s",
                                            strerror(errno));
    VEC_PUSH_IN(copy->arena, copy->made, to);
    const Words entries = folder_list(copy->arena, from, "");
    EACH (entry, entries)
        if (!(folder_exists(*entry) ? copy_folder : copy_file)(
                copy, *entry, path_join(copy->arena, to, path_name(*entry))))
            return false;
    return true;
}

bool copy_game(Arena *arena, const char *game_file, const char *name, Report *report) {
    const char *folder = path_folder(arena, game_file);
    Copy copy = {arena, path_join(arena, folder, path_name(game_file)), name, .report = report};
    const bool ok = copy_folder(&copy, folder, name);
    while (!ok && copy.made.count) {
        const char *path = copy.made.items[--copy.made.count];
        (folder_exists(path) ? folder_remove : file_remove)(path);
    }
    return ok;
}
