/* Noticing that plugins or INI files may have changed, once their writers have gone quiet.
 * Linkers, cp, mv and editors all write differently, so whole folders are watched for anything. */
#ifndef HOST_MODS_WATCH_H
#define HOST_MODS_WATCH_H

#include <stdbool.h>

typedef struct Watch {
    int fd;        /* readable when something has happened; -1 where the system has none to give */
    double due;    /* when to look at the files; 0 for not at all */
    bool stirring; /* it is due because of a write, not a reminder */
    bool code;     /* C files count too */
} Watch;

void watch_open(Watch *watch);
void watch_close(Watch *watch);
void watch_folder(Watch *watch, const char *folder);
/* Has the files looked at again within this time, whatever happens. */
void watch_remind(Watch *watch, double milliseconds);
/* Whether to look at the files now. With `wait`, it first lets a burst of writes finish. */
bool watch_due(Watch *watch, bool wait);
/* How long a loop may sleep, as far as this is concerned; -1 for as long as `fd` is quiet. */
int watch_timeout(const Watch *watch);

#endif
