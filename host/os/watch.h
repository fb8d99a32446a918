/* Noticing that files may have changed, once their writers have gone quiet.
 * Linkers, cp, mv and editors all write differently, so it is folders that are watched. What is
 * watched is a path: every folder and symbolic link on the way may appear, go or be replaced. */
#ifndef HOST_OS_WATCH_H
#define HOST_OS_WATCH_H

#include "base/text.h"

/* A name in a folder whose changes matter. */
typedef struct WatchedName {
    int folder;       /* inotify's number for it */
    const char *name; /* null for every folder in it, and every file that watch_is_for */
} WatchedName;

/* A folder that has been followed from the start of its path. */
typedef struct FollowedFolder {
    const char *path;
    const char *real; /* with no links; null if it is not there */
} FollowedFolder;

typedef struct Watch {
    int fd;       /* readable when something has happened; -1 where the system has none to give */
    double due;   /* when to scan the files; 0 for not at all */
    bool written; /* it is due because of a write, not a reminder */
    bool unfinished;             /* some file was still being written at the last scan */
    const char *const *suffixes; /* of the files that matter in a folder; ends with a null */
    Arena arena;
    VEC(WatchedName) names;
    VEC(FollowedFolder) followed;
} Watch;

void watch_open(Watch *watch, const char *const *suffixes);
void watch_close(Watch *watch);
/* Drops every path. They lead elsewhere after a change, so each scan gives them anew. */
void watch_forget(Watch *watch);
/* Neither the file nor the folder need exist. */
void watch_file(Watch *watch, const char *path);
void watch_folder(Watch *watch, const char *path);
/* Whether a file of this name matters in a watched folder. */
bool watch_is_for(const Watch *watch, const char *name);
/* Has the files scanned again within this time, whatever happens. */
void watch_remind(Watch *watch, double milliseconds);
/* Whether to scan the files now. With `wait`, it first lets a burst of writes finish, and does
 * not leave a file that was unfinished until its reminder. */
bool watch_due(Watch *watch, bool wait);
/* How long a loop may sleep, as far as this is concerned; -1 for as long as `fd` is quiet. */
int watch_timeout(const Watch *watch);

#endif
