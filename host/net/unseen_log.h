/* The commands that a seat saw nothing of. They are left out of the numbers that it is sent, which
 * would otherwise give them away. A file keeps them, so the numbers survive a restart. */
#ifndef HOST_NET_UNSEEN_LOG_H
#define HOST_NET_UNSEEN_LOG_H

#include "base/names.h"
#include "base/report.h"

typedef struct Unseen {
    int64_t command; /* its number in the save */
    tw_name seat;
} Unseen;

/* Zeroed, it counts every command and keeps no file. */
typedef struct UnseenLog {
    const char *path;
    Names *names;
    VEC(Unseen) entries; /* oldest first */
} UnseenLog;

/* Reads the file, if there is one, and cuts it to the `commands` that the save has. Either way,
 * `entries` needs freeing. */
bool unseen_log_open(UnseenLog *log, const char *path, Names *names, int64_t commands,
                     Report *report);
/* Takes the entries of such a file's bytes, up to that command. */
void unseen_log_read(UnseenLog *log, const char *bytes, size_t size, int64_t commands);
/* Leaves the newest command out of a seat's count. If that cannot be written, it stays in. */
bool unseen_log_add(UnseenLog *log, Unseen unseen, Report *report);
/* A seat's number once the save has so many commands. */
int64_t number_for_seat(const UnseenLog *log, tw_name seat, int64_t commands);
/* The save's number for the command that brought a seat to a number. */
int64_t number_in_save(const UnseenLog *log, tw_name seat, int64_t number);

#endif
