/* A game's autosaves as files: naming, listing and deleting them. */
#include "os/file.h"
#include "save/autosave.h"

#include <inttypes.h>
#include <time.h>

static const char *const sort_names[] = {[AUTOSAVE_MATCH] = "match", [AUTOSAVE_TRIAL] = "trial"};

static const char *name_of(AutosaveSort sort, int64_t number, Arena *arena) {
    return arena_format(arena, "%s-%" PRId64 ".save", sort_names[sort], number);
}

Autosave autosave_by_its_name(const char *path, Arena *arena) {
    const char *name = path_name(path);
    int64_t number = strtoll(name + strcspn(name, "0123456789"), NULL, 10);
    for (size_t sort = 0; sort < COUNT_OF(sort_names); sort++)
        if (number > 0 && number < INT64_MAX &&
            same(name, name_of((AutosaveSort)sort, number, arena)))
            return (Autosave){.path = path, .sort = (AutosaveSort)sort, .number = number};
    return (Autosave){.path = path, .sort = AUTOSAVE_UNMANAGED};
}

const char *autosave_next_path(const char *folder, AutosaveSort sort, Arena *arena) {
    const Words paths = folder_list(arena, folder, ".save");
    int64_t last = 0;
    EACH (path, paths) {
        int64_t number = autosave_by_its_name(*path, arena).number;
        last = GREATER(last, number);
    }
    return path_join(arena, folder, name_of(sort, last + 1, arena));
}

/* SAVE_LISTING is quick, and is enough if it finds commands. Any other save is loaded in full: it
 * may lie beside a stale log, or the player may have gone to another level in it. */
static void examine(Autosave *autosave, SaveAccess access) {
    CLEANUP(report_free) Report report = {0};
    Pool pool;
    pool_init(&pool);
    Save *save = save_open(autosave->path, access, &pool, &report);
    State *state = save && access != SAVE_LISTING ? save_load(save, NULL, &report) : NULL;
    autosave->commands = save ? save->commands : 0;
    bool advanced = state && state->setup.level > 1 && autosave->sort != AUTOSAVE_TRIAL;
    autosave->state = report.count                     ? AUTOSAVE_UNREADABLE
                      : autosave->commands || advanced ? AUTOSAVE_PLAYED
                                                       : AUTOSAVE_UNPLAYED;
    state_free(state);
    save_close(save);
    pool_free(&pool);
    if (access == SAVE_LISTING && autosave->state != AUTOSAVE_PLAYED)
        examine(autosave, SAVE_EXISTING);
}

static const char *mark_path(const char *path, Arena *arena) {
    return arena_format(arena, "%s.unopened", path);
}

void autosave_mark_unopened(const char *path, bool unopened, Arena *arena) {
    if (unopened)
        file_create(mark_path(path, arena), "", 0, NULL);
    else
        file_remove(mark_path(path, arena));
}

static void delete_files(const char *path, Arena *arena) {
    file_remove(path);
    file_remove(arena_format(arena, "%s-wal", path));
    file_remove(autosave_picture(path, arena));
}

static void add(AutosaveList *list, Autosave autosave, const Save *open, Arena *arena) {
    const FileStatus status = file_status(autosave.path);
    if (!status.is_regular)
        return;
    autosave.written = status.written;
    if (open && save_file_is_at(open->file, autosave.path))
        autosave.state = AUTOSAVE_OPEN_HERE;
    else if (file_is_locked(autosave.path))
        autosave.state = AUTOSAVE_OPEN_ELSEWHERE;
    else
        examine(&autosave, SAVE_LISTING);
    if (autosave.state != AUTOSAVE_UNPLAYED) {
        VEC_PUSH_IN(arena, *list, autosave);
    } else if (autosave.number) {
        delete_files(autosave.path, arena);
        autosave_mark_unopened(autosave.path, false, arena);
    }
}

static int newest_first(const void *a, const void *b) {
    const Autosave *first = a;
    const Autosave *second = b;
    return first->number != second->number     ? COMPARE(second->number, first->number)
           : first->written != second->written ? COMPARE(second->written, first->written)
                                               : strcmp(second->path, first->path);
}

AutosaveList autosaves_in(const char *folder, const Save *open, Arena *arena) {
    AutosaveList list = {0};
    const Words paths = folder_list(arena, folder, ".save");
    EACH (path, paths)
        add(&list, autosave_by_its_name(*path, arena), open, arena);
    return list;
}

AutosaveList autosaves_list(const char *folder, const char *game, const Save *open, Arena *arena) {
    AutosaveList list = autosaves_in(folder, open, arena);
    const char *stem = path_join(arena, path_folder(arena, folder), game);
    add(&list, (Autosave){.path = arena_format(arena, "%s.save", stem), .sort = AUTOSAVE_OF_1_0},
        open, arena);
    add(&list,
        (Autosave){.path = arena_format(arena, "%s.previous.save", stem),
                   .sort = AUTOSAVE_UNMANAGED},
        open, arena);
    VEC_SORT(list, newest_first);
    return list;
}

AutosaveList autosaves_surplus(const AutosaveList *all, AutosaveSort sort, bool open_is_played,
                               Arena *arena) {
    AutosaveList surplus = {0};
    size_t kept = 0;
    EACH (each, *all)
        kept += each->sort == sort && each->state == AUTOSAVE_OPEN_HERE && open_is_played;
    EACH (each, *all)
        if (each->sort == sort && each->state == AUTOSAVE_PLAYED &&
            !file_exists(mark_path(each->path, arena)) && ++kept > KEPT_AUTOSAVES)
            VEC_PUSH_IN(arena, surplus, *each);
    return surplus;
}

bool autosave_discard(const Autosave *autosave, Arena *arena) {
    Autosave now = *autosave;
    examine(&now, SAVE_EXISTING);
    if (now.state == AUTOSAVE_UNREADABLE)
        autosave_mark_unopened(now.path, true, arena);
    else
        delete_files(now.path, arena);
    return now.state != AUTOSAVE_UNREADABLE;
}

const char *autosave_picture(const char *path, Arena *arena) {
    return arena_format(arena, "%.*s.png", (int)(strlen(path) - strlen(".save")), path);
}

const char *autosave_detail(const Autosave *autosave, Arena *arena) {
    char date[32] = "";
    struct tm local;
    if (localtime_r(&(const time_t){(time_t)autosave->written}, &local))
        strftime(date, sizeof date, "%Y-%m-%d %H:%M", &local);
    const long long moves = autosave->commands;
    return arena_format(arena, TW_PLURAL(moves, "%s, %lld move", "%s, %lld moves"), date, moves);
}
