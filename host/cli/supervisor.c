#include "cli/supervisor.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TICK_MS = 50, MOST_IDLE_RESTARTS = 5, GREEDY_MEGABYTES = 1024 };

static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

/* For the signal handler alone. */
static Carry *signalled;

static void on_stop(int number) { signalled->stop = number; }

static int be_host(Host *host, int (*body)(Host *host)) {
    signalled = &host->shared->carry;
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        sigaction(stop_signals[i], &(const struct sigaction){.sa_handler = on_stop}, NULL);
    host->session =
        (Session){&host->match, &host->shared->carry, claim_output(), host->options->json};
    int status = body(host);
    fclose(host->session.out);
    return status;
}

/* A number from /proc/PID/status. */
static int64_t status_number(pid_t pid, const char *key) {
    char text[4096];
    snprintf(text, sizeof text, "/proc/%d/status", pid);
    int fd = open(text, O_RDONLY | O_CLOEXEC);
    ssize_t size = fd < 0 ? 0 : read(fd, text, sizeof text - 1);
    if (fd >= 0)
        close(fd);
    text[GREATER(size, 0)] = '\0';
    const char *found = strstr(text, key);
    /* The state is a letter, which is returned as it is. */
    return !found                  ? 0
           : same(key, "State:\t") ? found[strlen(key)]
                                   : strtoll(found + strlen(key), NULL, 10);
}

/* Watches one plugin call at a time. Ticks are counted, not timed, so that a machine which was
 * asleep, or a host stopped in a debugger or by Ctrl-Z, has not hung. */
typedef struct Watchdog {
    uint64_t beats;
    int32_t stuck_ms;
    int64_t kilobytes;
} Watchdog;

static const char *watchdog_tick(Watchdog *dog, const Host *host, pid_t pid, Arena *arena) {
    const Shared *shared = host->shared;
    bool in_plugin = shared->pulse.running || *shared->loading.file;
    if (!in_plugin || shared->pulse.beats != dog->beats) {
        *dog = (Watchdog){.beats = shared->pulse.beats};
        return NULL;
    }
    if (status_number(pid, "TracerPid:") || status_number(pid, "State:\t") == 'T')
        return NULL;
    int64_t kilobytes = status_number(pid, "VmSize:");
    dog->kilobytes = dog->kilobytes ? dog->kilobytes : kilobytes;
    dog->stuck_ms += TICK_MS;
    if (kilobytes - dog->kilobytes > (int64_t)GREEDY_MEGABYTES * 1024)
        return arena_format(arena,
                            "endless allocation (over %d MiB in one call; stopped with SIGKILL)",
                            GREEDY_MEGABYTES);
    if (dog->stuck_ms >= host->options->timeout_ms)
        return arena_format(arena, "a hang (no return in %g s; stopped with SIGKILL)",
                            host->options->timeout_ms / 1000.0);
    return NULL;
}

/* Returns how the host ended, and clears `*own_fault` if something outside ended it. */
static const char *watch_host(const Host *host, pid_t pid, const sigset_t *signals, Arena *arena,
                              bool *own_fault) {
    Watchdog dog = {0};
    const char *verdict = NULL;
    int status = 0;
    while (waitpid(pid, &status, verdict ? 0 : WNOHANG) != pid) {
        int number = sigtimedwait(signals, NULL, &(const struct timespec){0, TICK_MS * 1000000L});
        if (number > 0 && number != SIGCHLD) {
            host->shared->carry.stop = number;
            kill(pid, number);
        }
        if (number < 0 && !verdict && (verdict = watchdog_tick(&dog, host, pid, arena)))
            kill(pid, SIGKILL);
    }
    *own_fault = verdict || !WIFSIGNALED(status) || WTERMSIG(status) != SIGKILL;
    return verdict ? verdict : ending_text(arena, status);
}

static const Label *running_label(const Shared *shared) {
    for (uint32_t i = LESSER(shared->label_count, MOST_LABELS); shared->pulse.running && i-- > 0;)
        if (shared->labels[i].decl == shared->pulse.running &&
            shared->labels[i].build < MOST_BUILDS)
            return &shared->labels[i];
    return NULL;
}

/* Words the fault for the next host, and bars the build that was running. */
static void lay_blame(const Host *host, const char *ending, bool own_fault, Arena *arena) {
    Shared *shared = host->shared;
    const Label *label = own_fault ? running_label(shared) : NULL;
    char *fault = shared->carry.fault;
    shared->banned = 0;
    *shared->culprit = '\0';
    if (label) {
        const BuildLabel *build = &shared->builds[label->build];
        shared->banned = build->digest;
        snprintf(shared->culprit, sizeof shared->culprit, "%.127s", build->name);
        snprintf(fault, sizeof shared->carry.fault, "the plugin '%s' ended in %s in its %.100s",
                 shared->culprit, ending, label->what);
    } else if (own_fault && *shared->loading.file) {
        shared->banned = shared->loading.digest;
        snprintf(fault, sizeof shared->carry.fault, "the plugin %.1023s ended in %s in its set-up",
                 shared->loading.file, ending);
    } else {
        snprintf(fault, sizeof shared->carry.fault, "the host ended in %s outside any plugin call",
                 ending);
    }
    if (shared->banned)
        source_ban(host->store, shared->banned,
                   arena_format(arena, "%s; rebuild it or copy it again to retry", fault));
    shared->pulse.running = NULL;
    *shared->loading.file = '\0';
}

static int run_hosts(Host *host, int (*body)(Host *host), Arena *arena) {
    Shared *shared = host->shared;
    sigset_t signals;
    sigset_t before;
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        sigaddset(&signals, stop_signals[i]);
    signal(SIGCHLD, SIG_DFL);
    sigprocmask(SIG_BLOCK, &signals, &before);
    for (int idle = 0; idle <= MOST_IDLE_RESTARTS; shared->restarts++) {
        uint64_t progress = shared->carry.progress;
        pid_t parent = getpid();
        pid_t pid = fork();
        if (pid == 0) {
            sigprocmask(SIG_SETMASK, &before, NULL);
            if (prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent)
                shared->status = be_host(host, body);
            shared->finished = true;
            exit(shared->status);
        }
        if (pid < 0)
            return usage_error("cannot start the host: %s", strerror(errno));
        bool own_fault;
        arena_free(arena);
        const char *ending = watch_host(host, pid, &signals, arena, &own_fault);
        if (shared->finished)
            return shared->status;
        lay_blame(host, ending, own_fault, arena);
        idle = shared->carry.progress == progress ? idle + 1 : 0;
    }
    return usage_error("giving up after %d restarts with no progress: %s%s%s", MOST_IDLE_RESTARTS,
                       shared->carry.fault,
                       *shared->save && !shared->scratch ? "; the game is safe in " : "",
                       shared->scratch ? "" : shared->save);
}

int supervise(Options *options, const MatchOptions *wanted, int (*body)(Host *host), void *data) {
    Report report = {0};
    Store store;
    Shared *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED)
        return usage_error("out of memory");
    if (!build_store_open(&store, &report))
        return fail_with(&report, EXIT_UNUSABLE);
    Host host = {
        .options = options, .wanted = *wanted, .shared = shared, .store = &store, .data = data};
    Arena arena = {0};
    /* A sanitizer's report must end the run, not be recovered from. */
#if defined(TURNWISE_SANITIZED)
    options->unsupervised = true;
#endif
    int status = options->unsupervised ? be_host(&host, body) : run_hosts(&host, body, &arena);
    int stop = shared->carry.stop;
    arena_free(&arena);
    build_store_close(&store);
    return stop && stop != SIGPIPE ? 128 + stop : status;
}
