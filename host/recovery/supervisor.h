/* Recovery by restart. A small parent, which runs no plugin and opens no window or save, starts the
 * host and watches it; when it crashes, hangs or exits, another host goes on from the save. */
#ifndef HOST_RECOVERY_SUPERVISOR_H
#define HOST_RECOVERY_SUPERVISOR_H

#include "options/options.h"
#include "os/process.h"

enum { MOST_LABELS = 16384, MOST_BUILDS = 1024 };

/* How to bring a fault about again. */
typedef enum Rerun {
    RERUN_UNKNOWN,
    RERUN_COMMANDS, /* give the commands so far */
    RERUN_LOADING,  /* load the plugins */
    RERUN_OPENING,  /* open the save, which migrates it */
    RERUN_THINKING, /* open the save with the same bots */
    RERUN_SHOWN     /* replay the save in a window */
} Rerun;

/* What the address of a Decl in the host stood for, which only the host could know. */
typedef struct CallbackLabel {
    const Decl *decl;
    uint32_t build;
    char what[100];
    Rerun rerun;
} CallbackLabel;

typedef struct BuildLabel {
    uint64_t digest;
    const void *module; /* where it is mapped */
    bool instrumented;  /* built with ASan */
    char name[128];
    char file[1024];
} BuildLabel;

/* The memory that the supervisor and its hosts share. Zeroed is a fresh start. */
typedef struct Shared {
    Heartbeat heartbeat;
    Probe loading;
    bool finished; /* the host has closed the save, and `status` is what to exit with */
    int status;
    int restarts;
    int idle_restarts;          /* in a row, with no input taken */
    uint64_t progress_at_start; /* the tracker's, as this host began */
    bool sanitizer_finding;     /* which is never recovered from */
    uint32_t faulting_build;    /* from 1, whose code a fatal signal came in; 0 if unknown */
    BuildLabel culprit;         /* the build that the last fault was blamed on; zeroed for none */
    Rerun rerun;                /* of that fault */
    char save[4096];            /* the path of the save, once it is open */
    bool scratch;               /* which is only a temporary one */
    bool announced;             /* a server has printed its address and tokens */
    uint32_t label_count, build_count;
    CallbackLabel labels[MOST_LABELS];
    BuildLabel builds[MOST_BUILDS];

    /* What one host hands to the next. */
    volatile sig_atomic_t stop; /* the signal that has asked the host to end, or 0 */
    CommandTracker tracker;
    bool in_bot;
    ScreenState screen;
    LineInput lines;
} Shared;

typedef struct Host {
    Options *options;
    MatchOptions wanted;
    Shared *shared;
    OpenGame game;
    Session session;
    void *data;
} Host;

/* Returns the exit status; the report is printed for it. */
typedef int (*HostBody)(Host *host, Report *report);

/* Runs `body` in a host, again after each fault, and returns its exit status. */
int supervise(Options *options, const MatchOptions *wanted, HostBody body, void *data,
              Report *report);

/* blame.c */

/* In the host, before any code of a catalog runs. `data` is the Shared. */
void label_callbacks(void *data, const Catalog *catalog, bool replaces);
/* The label of the callback that the heartbeat names, or null. */
const CallbackLabel *running_label(const Shared *shared);
/* Describes the fault for the next host, and bans the build that caused it. False, with a report,
 * if there is to be no next host. */
bool blame_fault(const Host *host, const ProcessEnding *ending, Report *report);

/* crash_script.c. Returns its path, or null if there is nowhere to put it. Only the latest few are
 * kept. The match must be open, unless the fault was in loading. */
const char *crash_script_leave(const Host *host, Rerun how, const char *fault);

/* host.c. Sets up `host->session`, which answers on `out`. */
void host_begin(Host *host, FILE *out);
/* Opens the match on this save, or with none on a temporary one. After a restart it is the
 * last host's save, whatever is given. On failure the match is closed again. */
bool host_open(Host *host, const char *save, Report *report);
/* Null if the player wants none, or none can be opened. */
Screen *host_open_window(Host *host);
/* Returns `status`, which is the exit status even if a plugin crashes as it is unloaded. */
int host_close(Host *host, int status);

/* fault_site.c. From now on, a fatal signal sets `shared->faulting_build` before it ends the
 * process. */
void fault_site_watch(Shared *shared);
/* The start of the program or library that holds an address, or null. */
const void *module_of(const void *address);

#endif
