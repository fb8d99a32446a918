#include "net/unseen_log.h"

#include "os/file.h"

#include <inttypes.h>

/* The line's end comes first, so that an entry which was cut short does not spoil the next. */
static void write_entry(Text *out, const UnseenLog *log, Unseen unseen) {
    text_format(out, "\n%" PRId64 " %s", unseen.command, names_text(log->names, unseen.seat));
}

static bool is_in_order(const UnseenLog *log, Unseen unseen) {
    for (size_t i = log->entries.count; i-- > 0;)
        if (log->entries.items[i].seat == unseen.seat)
            return log->entries.items[i].command < unseen.command;
    return unseen.command > 0;
}

/* A line that cannot be read was never fully written, so its command stayed in the seat's count.
 * A power cut can leave zero bytes in place of an entry: they spoil only the rest of their line. */
void unseen_log_read(UnseenLog *log, const char *bytes, size_t size, int64_t commands) {
    CLEANUP(arena_free) Arena arena = {0};
    for (size_t start = 0, end; start < size; start = end + 1) {
        const char *line_end = memchr(bytes + start, '\n', size - start);
        end = line_end ? (size_t)(line_end - bytes) : size;
        const Words words = split(&arena, arena_slice(&arena, bytes + start, end - start), " ");
        Unseen unseen = {0};
        if (words.count != 2 || !parse_integer(words.items[0], &unseen.command))
            continue;
        unseen.seat = names_find(log->names, words.items[1]);
        if (unseen.seat && unseen.command <= commands && is_in_order(log, unseen))
            VEC_PUSH(log->entries, unseen);
    }
}

static bool report_cause(const UnseenLog *log, int cause, Report *report) {
    return !cause || report_add(report, (Origin){log->path, 0},
                                "cannot be written: %s; check the folder and its free space",
                                strerror(cause));
}

bool unseen_log_open(UnseenLog *log, const char *path, Names *names, int64_t commands,
                     Report *report) {
    *log = (UnseenLog){.path = path, .names = names};
    if (!file_exists(path))
        return true;
    CLEANUP(vec_free) Text text = {0};
    bool ok = file_read(path, &text, report);
    unseen_log_read(log, text.items, text.count, commands);
    text_cut(&text, 0);
    EACH (unseen, log->entries)
        write_entry(&text, log, *unseen);
    return ok &&
           report_cause(log, file_put(path, text_string(&text), text.count, PUT_PRIVATE), report);
}

bool unseen_log_add(UnseenLog *log, Unseen unseen, Report *report) {
    if (!log->path)
        return false;
    /* It is synced, or a power cut could keep later commands and lose this entry. */
    CLEANUP(vec_free) Text entry = {0};
    write_entry(&entry, log, unseen);
    bool ok = report_cause(log, file_append_private(log->path, entry.items, entry.count), report);
    if (ok)
        VEC_PUSH(log->entries, unseen);
    return ok;
}

int64_t number_for_seat(const UnseenLog *log, tw_name seat, int64_t commands) {
    EACH (unseen, log->entries)
        commands -= unseen->seat == seat;
    return commands;
}

int64_t number_in_save(const UnseenLog *log, tw_name seat, int64_t number) {
    EACH (unseen, log->entries)
        number += unseen->seat == seat && unseen->command <= number;
    return number;
}
