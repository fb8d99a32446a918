#include "mods/watchdog.h"

#include "base/file.h"

#include <sys/wait.h>
#include <time.h>

enum { GREEDY_MEGABYTES = 1024 };

typedef struct Vitals {
    bool traced, runnable;
    int64_t worked_ms, mapped_kb, resident_kb;
} Vitals;

static const char *status_value(const Text *status, const char *key) {
    const char *found = strstr(text_string(status), key);
    return found ? found + strlen(key) : "";
}

/* Without /proc it reads as asleep, so that every tick counts. */
static Vitals read_vitals(pid_t pid, Arena *arena) {
    Text status = {0};
    Report ignored = {0};
    file_read(arena_format(arena, "/proc/%d/status", pid), &status, &ignored);
    clockid_t clock;
    struct timespec worked = {0};
    if (clock_getcpuclockid(pid, &clock) == 0)
        clock_gettime(clock, &worked);
    char state = *status_value(&status, "\nState:\t");
    const Vitals vitals = {
        .traced = strtoll(status_value(&status, "\nTracerPid:"), NULL, 10) != 0,
        .runnable = state && state != 'S',
        .worked_ms = worked.tv_sec * 1000 + worked.tv_nsec / 1000000,
        .mapped_kb = strtoll(status_value(&status, "\nVmSize:"), NULL, 10),
        .resident_kb = strtoll(status_value(&status, "\nVmRSS:"), NULL, 10),
    };
    report_free(&ignored);
    VEC_FREE(status);
    return vitals;
}

const char *watchdog_tick(Watchdog *dog, pid_t pid, int32_t limit_ms, Arena *arena) {
    const Arena mark = *arena;
    const Vitals now = read_vitals(pid, arena);
    arena_rewind(arena, mark);
    if (!dog->started || now.traced) {
        *dog = (Watchdog){true, 0, now.worked_ms, now.mapped_kb, now.resident_kb};
        return NULL;
    }
    dog->stuck_ms += now.runnable ? now.worked_ms - dog->worked_ms : WATCHDOG_TICK_MS;
    dog->worked_ms = now.worked_ms;
    if (GREATER(now.mapped_kb - dog->mapped_kb, now.resident_kb - dog->resident_kb) >
        (int64_t)GREEDY_MEGABYTES * 1024)
        return arena_format(arena,
                            "endless allocation (over %d MiB in one call; stopped with SIGKILL)",
                            GREEDY_MEGABYTES);
    if (dog->stuck_ms >= limit_ms)
        return arena_format(arena, "a hang (no return in %g s; stopped with SIGKILL)",
                            limit_ms / 1000.0);
    return NULL;
}

const char *ending_text(Arena *arena, int status) {
    if (!WIFSIGNALED(status))
        return arena_format(arena, "exit(%d)", WEXITSTATUS(status));
    const char *name = sigabbrev_np(WTERMSIG(status));
    return arena_format(arena, "SIG%s (%s)", name ? name : "?", strsignal(WTERMSIG(status)));
}
