#include "packaging/destination.h"

#include "base/hash.h"

#include <inttypes.h>

#define RECORD ".turnwise-export"

enum { DIGITS = 16 };

typedef struct Move {
    const char *from, *to;
} Move;

typedef VEC(Move) Moves;

/* A record's entry for a file as it is now: its digest, a space and its name. */
static const char *entry_of(Arena *arena, const char *path, const char *name) {
    char block[1 << 16];
    uint64_t digest = 0;
    int64_t count = file_exists(path) && !path_is_link(path) ? 1 : -1;
    for (int64_t at = 0; count > 0; at += count)
        if ((count = file_read_at(path, at, block, sizeof block)) > 0)
            digest = hash_pair(digest, hash_bytes(block, (size_t)count), 0);
    return count < 0 ? "" : arena_format(arena, "%016" PRIx64 " %s", digest, name);
}

/* A record is a label and then entries. Each ends with a NUL, since a name may hold any other byte.
 */
static Words read_record(Arena *arena, const char *path) {
    const Text text = file_exists(path) ? file_contents(arena, path, NULL) : (Text){0};
    Words entries = {0};
    for (size_t at = strlen(text_string(&text)) + 1; at < text.count;
         at += strlen(text.items + at) + 1)
        if (strlen(text.items + at) > DIGITS + 1)
            VEC_PUSH_IN(arena, entries, text.items + at);
    return entries;
}

static bool write_record(Destination *to, const char *path, const Words *some, const Words *more) {
    CLEANUP(vec_free) Text text = {0};
    text_bytes(&text, to->label, strlen(to->label) + 1);
    EACH (entry, *some)
        text_bytes(&text, *entry, strlen(*entry) + 1);
    EACH (entry, *more)
        text_bytes(&text, *entry, strlen(*entry) + 1);
    const int error =
        path_is_link(path) ? ELOOP : file_put(path, text_string(&text), text.count, PUT_REPLACING);
    return !error ||
           report_add(to->report, (Origin){path, 0}, "cannot be written: %s", strerror(error));
}

static const char *hidden_beside(Arena *arena, const char *path, const char *suffix) {
    return arena_format(arena, "%s/.%s%s", path_folder(arena, path), path_name(path), suffix);
}

static bool refuse(Destination *to, const char *path) {
    return report_add(to->report, (Origin){path, 0},
                      "is not as export wrote it, and was left alone; move it away, or give -o "
                      "another folder");
}

static bool has_our_label(Destination *to, const char *path, const char *record) {
    const Text text = file_exists(record) ? file_contents(to->arena, record, NULL) : (Text){0};
    return !text.count || same(text.items, to->label) ||
           report_add(to->report, (Origin){path, 0},
                      "is %s, not %s, and was left alone; move it away, or give -o another folder",
                      text.items, to->label);
}

/* Its record is beside it, so that it is still known once the folder has been deleted. */
static bool may_replace_archive(Destination *to) {
    const char *path = hidden_beside(to->arena, to->archive, RECORD);
    const Words record = read_record(to->arena, path);
    if (!path_is_taken(to->archive))
        return true;
    return words_have(&record, entry_of(to->arena, to->archive, "archive"))
               ? has_our_label(to, to->archive, path)
               : refuse(to, to->archive);
}

bool destination_open(Destination *to, const char *folder, const char *suffix) {
    Arena *arena = to->arena;
    while (folder[1] && ends_with(folder, "/"))
        folder = arena_slice(arena, folder, strlen(folder) - 1);
    const Origin origin = {folder, 0};
    if (path_is_taken(folder) && !folder_exists(folder))
        return report_add(to->report, origin,
                          "is not a folder, and was left alone; give -o another");
    const bool is_new = !path_is_taken(folder);
    if (!folder_make_public(folder, to->report))
        return false;
    to->made_folder = is_new;
    to->folder = path_real(arena, folder);
    const char *named = is_among(path_name(folder), " . .. ") ? to->folder : folder;
    to->archive = arena_format(arena, "%s/%s%s", path_real(arena, path_folder(arena, named)),
                               path_name(named), suffix);
    const int lock = folder_try_lock(to->folder);
    if (lock < 0)
        return report_add(to->report, origin, "%s",
                          errno == EWOULDBLOCK ? "another export is writing it; wait for that"
                                               : strerror(errno));
    to->lock = lock;
    const char *scratch = path_join(arena, to->folder, RECORD ".draft");
    if (!file_exists(path_join(arena, to->folder, RECORD)) &&
        folder_list_all(arena, to->folder).count > (size_t)path_is_taken(scratch))
        return report_add(to->report, origin,
                          "was not made by export, and was left alone; give -o a new folder");
    if (!has_our_label(to, folder, path_join(arena, to->folder, RECORD)))
        return false;
    to->scratch = scratch;
    to->draft_archive = hidden_beside(arena, to->archive, RECORD ".draft");
    tree_remove(to->scratch); /* an export that was killed leaves these two */
    file_remove(to->draft_archive);
    return may_replace_archive(to) && folder_make_public(to->scratch, to->report);
}

/* Whether the way to a file in the folder passes no link, which someone else must have made. */
static bool is_direct(Destination *to, const char *path) {
    bool direct = path_is_within(path, to->folder);
    for (; direct && strlen(path) > strlen(to->folder); path = path_folder(to->arena, path))
        direct = !path_is_link(path);
    return direct;
}

/* Makes all the moves, or takes back those that it has made. */
static bool make_moves(Destination *to, const Moves *moves) {
    size_t done = 0;
    for (; done < moves->count; done++) {
        const Move *move = &moves->items[done];
        if (!folder_make_public(path_folder(to->arena, move->to), to->report))
            break;
        if (!file_rename(move->from, move->to)) {
            report_add(to->report, (Origin){move->from, 0}, "cannot be moved to %s: %s", move->to,
                       strerror(errno));
            break;
        }
    }
    if (done == moves->count)
        return true;
    while (done--)
        file_rename(moves->items[done].to, moves->items[done].from);
    return false;
}

bool destination_commit(Destination *to, const char *draft) {
    Arena *arena = to->arena;
    const char *record = path_join(arena, to->folder, RECORD);
    const char *archive_record = hidden_beside(arena, to->archive, RECORD);
    const Words old = read_record(arena, record), old_archive = read_record(arena, archive_record);
    Words ours = {0}, fresh = {0}, fresh_archive = {0};
    Moves moves = {0};
    EACH (entry, old) {
        const char *name = *entry + DIGITS + 1, *path = path_join(arena, to->folder, name);
        if (is_direct(to, path) && same(*entry, entry_of(arena, path, name)) &&
            words_add_new(arena, &ours, path))
            VEC_PUSH_IN(arena, moves,
                        (Move){path, arena_format(arena, "%s.%zu", draft, ours.count)});
    }
    const Words names = folder_walk(arena, draft, NULL);
    EACH (name, names) {
        const Move move = {path_join(arena, draft, *name), path_join(arena, to->folder, *name)};
        if (!is_direct(to, move.to) || (path_is_taken(move.to) && !words_have(&ours, move.to)))
            refuse(to, move.to);
        VEC_PUSH_IN(arena, fresh, entry_of(arena, move.from, *name));
        VEC_PUSH_IN(arena, moves, move);
    }
    VEC_PUSH_IN(arena, fresh_archive, entry_of(arena, to->draft_archive, "archive"));
    VEC_PUSH_IN(arena, moves, (Move){to->draft_archive, to->archive});
    /* While files move, the records hold both exports, so that the next one can follow a kill. */
    if (to->report->count || !may_replace_archive(to) || !write_record(to, record, &old, &fresh) ||
        !write_record(to, archive_record, &old_archive, &fresh_archive) || !make_moves(to, &moves))
        return false;
    EACH (path, ours)
        for (const char *folder = path_folder(arena, *path); folder_remove(folder);)
            folder = path_folder(arena, folder);
    return write_record(to, record, &fresh, &(Words){0}) &&
           write_record(to, archive_record, &fresh_archive, &(Words){0});
}

void destination_close(Destination *to) {
    if (to->scratch) {
        tree_remove(to->scratch);
        file_remove(to->draft_archive);
    }
    if (to->made_folder)
        folder_remove(to->folder);
    if (to->lock)
        folder_unlock(to->lock);
}

bool is_authors_folder(const char *path) {
    CLEANUP(arena_free) Arena arena = {0};
    return *path_name(path) != '.' && !file_exists(path_join(&arena, path, RECORD)) &&
           !file_exists(path_join(&arena, path, "CMakeCache.txt"));
}
