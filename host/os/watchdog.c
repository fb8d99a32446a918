/* Telling from outside that a process has hung in a plugin, or is allocating without end. */
#include "os/clock.h"
#include "os/process.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

enum { GREEDY_MEGABYTES = 1024 };

typedef struct Vitals {
    bool traced, runnable;
    int64_t worked_ms, mapped_kb, resident_kb;
} Vitals;

static const char *status_value(const char *status, const char *key) {
    const char *found = strstr(status, key);
    return found ? found + strlen(key) : "";
}

/* Without /proc it reads as asleep, so that every tick counts. It allocates nothing, since
 * the process that it watches may have left no memory. */
static Vitals read_vitals(pid_t pid) {
    char path[32];
    char status[16384] = "";
    snprintf(path, sizeof path, "/proc/%d/status", pid);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd >= 0) {
        (void)!read(fd, status, sizeof status - 1);
        close(fd);
    }
    clockid_t clock;
    struct timespec worked = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &worked);
    char state = *status_value(status, "\nState:\t");
    return (Vitals){
        .traced = strtoll(status_value(status, "\nTracerPid:"), NULL, 10) != 0,
        .runnable = state && state != 'S',
        .worked_ms = worked.tv_sec * 1000 + worked.tv_nsec / 1000000,
        .mapped_kb = strtoll(status_value(status, "\nVmSize:"), NULL, 10),
        .resident_kb = strtoll(status_value(status, "\nVmRSS:"), NULL, 10),
    };
}

void process_watch(Process *process, uint64_t progress, int32_t limit_ms) {
    Watchdog *dog = &process->watchdog;
    char *verdict = process->ending.text;
    const size_t size = sizeof process->ending.text;
    if (!limit_ms || progress != dog->progress) {
        *dog = (Watchdog){.progress = progress};
        return;
    }
    const double time = clock_ms();
    if (!process->id || *verdict || time < dog->next_tick)
        return;
    const Vitals now = read_vitals(process->id);
    if (dog->next_tick == 0 || now.traced)
        *dog = (Watchdog){progress, 0, 0, now.worked_ms, now.mapped_kb, now.resident_kb};
    else
        dog->stuck_ms += now.runnable ? now.worked_ms - dog->worked_ms : WATCHDOG_TICK_MS;
    dog->worked_ms = now.worked_ms;
    dog->next_tick = time + WATCHDOG_TICK_MS;
    if (GREATER(now.mapped_kb - dog->mapped_kb, now.resident_kb - dog->resident_kb) >
        (int64_t)GREEDY_MEGABYTES * 1024)
        snprintf(verdict, size,
                 "endless allocation (over %d MiB in one call; stopped with SIGKILL)",
                 GREEDY_MEGABYTES);
    else if (dog->stuck_ms >= limit_ms)
        snprintf(verdict, size, "a hang (no return in %g s; stopped with SIGKILL)",
                 limit_ms / 1000.0);
    if (*verdict)
        kill(process->id, SIGKILL);
}
