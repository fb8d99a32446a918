/* Running a function or a program in a child process, and learning how it ended.
 * A child dies with its parent. */
#ifndef HOST_OS_PROCESS_H
#define HOST_OS_PROCESS_H

#include "base/text.h"

enum { WATCHDOG_TICK_MS = 50 };

/* Of one call into a plugin. */
typedef struct Watchdog {
    uint64_t progress; /* which call it is */
    double next_tick;  /* 0 until the first */
    int64_t stuck_ms;
    int64_t worked_ms;              /* the process's processor time at the last tick */
    int64_t mapped_kb, resident_kb; /* at the first */
} Watchdog;

typedef struct ProcessEnding {
    char text[96];  /* "SIGSEGV (Segmentation fault)", "exit(3)", or the watchdog's verdict */
    bool succeeded; /* it exited with 0 */
    bool signalled;
    bool killed;    /* with SIGKILL, and not by the watchdog */
    bool exhausted; /* it ran out of memory */
} ProcessEnding;

/* Zeroed is idle. */
typedef struct Process {
    int32_t id; /* 0 unless it is running */
    int pipe;   /* from a function's child, or else -1 */
    bool is_program;
    Watchdog watchdog;
    Text answer;
    ProcessEnding ending; /* once it has ended */
} Process;

typedef enum ProcessMode {
    PROCESS_FOREGROUND, /* it has the parent's streams and signal handlers */
    PROCESS_WORKER,     /* it has the streams, and leaves Ctrl-C to the parent */
    PROCESS_QUIET,      /* it has only standard error, and dumps no core */
    PROCESS_SILENT      /* it has no streams or fault handlers, and dumps no core */
} ProcessMode;

typedef void (*ProcessWork)(void *data, Text *answer);

/* Starts a copy of this process that calls `work`, sends back what that adds to `answer`, and exits
 * with 0. False, with errno set, if it cannot be started. */
bool process_call(Process *process, ProcessMode mode, ProcessWork work, void *data);
/* Waits for the end of a child that process_call started with these arguments, and kills it if it
 * hangs for `limit_ms`. Memory runs out for whoever happens to ask next, so one that ran out is
 * started once more. False, with errno set, if that cannot be done. */
bool process_finish_call(Process *process, ProcessMode mode, ProcessWork work, void *data,
                         int32_t limit_ms);
/* Starts a program from the PATH, in the C locale, with all its output going to the file `log`.
 * `command` ends with a null. If there is no such program, the log says so and gives `cure`. */
bool process_run(Process *process, const char *const *command, const char *log, const char *cure);

/* Collects answers until one of the processes ends or a watchdog's tick has passed; it may return
 * sooner. Idle ones are skipped. Returns whether any is still running. */
bool process_wait(Process *processes, size_t count);
/* Never waits. */
bool process_has_ended(Process *process);
/* In watchdog.c. Call it after each wait. It kills a process that has hung for `limit_ms`, or
 * allocated without end, since `progress` last changed; the next wait finds it ended. A limit of 0
 * means that the process is in no code that needs watching. Only time spent computing or sleeping
 * counts, so a busy or suspended machine, a debugger and Ctrl-Z make no hang. */
void process_watch(Process *process, uint64_t progress, int32_t limit_ms);
/* Ends it if it is running: a program, with all that it has started. */
void process_kill(Process *process);
/* Kills it, and leaves it idle. */
void process_free(Process *process);

int32_t process_own_id(void);

/* Zeroed memory that this process shares with the children it starts afterwards. */
NEVER_NULL void *shared_memory_new(size_t size);
void shared_memory_free(void *memory, size_t size);

#endif
