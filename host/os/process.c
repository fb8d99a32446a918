#include "os/process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_OUT_OF_MEMORY = 100 + ENOMEM }; /* of a child */

/* Nothing tells poll that a program has ended, so that is asked this often. */
enum { PROGRAM_TICK_MS = 5 };

static pid_t fork_bound(int signal_if_orphaned) {
    const pid_t parent = getpid();
    fflush(NULL);
    const pid_t child = fork();
    if (child == 0 && (prctl(PR_SET_PDEATHSIG, signal_if_orphaned) != 0 || getppid() != parent))
        _exit(EXIT_FAILURE);
    if (child == 0)
        out_of_memory_exits_with(EXIT_OUT_OF_MEMORY);
    return child;
}

static void enter_mode(ProcessMode mode) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    if (mode == PROCESS_WORKER) {
        signal(SIGINT, SIG_IGN);
        signal(SIGTERM, SIG_DFL);
    } else if (mode != PROCESS_FOREGROUND) {
        setrlimit(RLIMIT_CORE, &(const struct rlimit){0, 0});
        const int nothing = open("/dev/null", O_RDWR);
        const int last = mode == PROCESS_SILENT ? STDERR_FILENO : STDOUT_FILENO;
        for (int stream = 0; stream <= last && nothing >= 0; stream++)
            dup2(nothing, stream);
    }
    for (size_t i = 0; mode == PROCESS_SILENT && i < COUNT_OF(faults); i++)
        signal(faults[i], SIG_DFL);
}

bool process_call(Process *process, ProcessMode mode, ProcessWork work, void *data) {
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    const pid_t child = fork_bound(SIGKILL);
    if (child == 0) {
        Text answer = {0};
        enter_mode(mode);
        work(data, &answer);
        fflush(stdout);
        _exit(answer.count && dprintf(ends[1], "%s", text_string(&answer)) < 0);
    }
    close(ends[1]);
    if (child < 0)
        close(ends[0]);
    else
        *process = (Process){.id = child, .pipe = ends[0]};
    return child > 0;
}

bool process_run(Process *process, const char *const *command, const char *log, const char *cure) {
    const pid_t child = fork_bound(SIGTERM);
    if (child < 0)
        return false;
    /* A group of its own, so that it can be ended with all that it starts. Both sides set it,
     * since either may run first. */
    setpgid(child, 0);
    if (child > 0) {
        *process = (Process){.id = child, .pipe = -1, .is_program = true};
        return true;
    }
    const int out = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    const int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (out < 0 || nothing < 0)
        _exit(EXIT_FAILURE);
    dup2(nothing, STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    dup2(out, STDERR_FILENO);
    setenv("LC_ALL", "C", true);
    execvp(*command, (char *const *)command);
    dprintf(STDERR_FILENO, "%s: error: it cannot be run: %s; %s\n", *command, strerror(errno),
            cure);
    _exit(EXIT_FAILURE);
}

static void note_ending(Process *process, int status) {
    ProcessEnding *ending = &process->ending;
    const bool has_verdict = *ending->text;
    ending->succeeded = status == 0;
    ending->signalled = WIFSIGNALED(status);
    ending->killed = !has_verdict && ending->signalled && WTERMSIG(status) == SIGKILL;
    ending->exhausted = WIFEXITED(status) && WEXITSTATUS(status) == EXIT_OUT_OF_MEMORY;
    if (has_verdict)
        return;
    const char *name = ending->signalled ? sigabbrev_np(WTERMSIG(status)) : NULL;
    if (ending->exhausted)
        snprintf(ending->text, sizeof ending->text, "a failed allocation (out of memory)");
    else if (ending->signalled)
        snprintf(ending->text, sizeof ending->text, "SIG%s (%s)", name ? name : "?",
                 strsignal(WTERMSIG(status)));
    else
        snprintf(ending->text, sizeof ending->text, "exit(%d)", WEXITSTATUS(status));
}

static void reap(Process *process, int options) {
    int status = 0;
    pid_t found;
    while ((found = waitpid(process->id, &status, options)) < 0 && errno == EINTR)
        continue;
    if (!found)
        return;
    note_ending(process, status);
    if (!process->is_program)
        close(process->pipe);
    process->id = 0;
}

bool process_has_ended(Process *process) {
    if (process->id)
        reap(process, WNOHANG);
    return !process->id;
}

void process_kill(Process *process) {
    if (!process->id)
        return;
    kill(process->is_program ? -process->id : process->id, SIGKILL);
    reap(process, 0);
}

/* The pipe closes when the child exits, by which time a kill changes nothing. A child that has
 * closed it and lives on could no longer be waited for a tick at a time, so it is ended. */
static void read_answer(Process *process) {
    char bytes[4096];
    const ssize_t count = read(process->pipe, bytes, sizeof bytes);
    if (count > 0)
        text_bytes(&process->answer, bytes, (size_t)count);
    else if (count == 0 || errno != EINTR)
        process_kill(process);
}

bool process_wait(Process *processes, size_t count) {
    struct pollfd *pipes = mem_zeroed(count, sizeof *pipes);
    int timeout_ms = 0;
    for (size_t i = 0; i < count; i++) {
        pipes[i] = (struct pollfd){processes[i].id ? processes[i].pipe : -1, POLLIN, 0};
        if (processes[i].id && timeout_ms != PROGRAM_TICK_MS)
            timeout_ms = processes[i].is_program ? PROGRAM_TICK_MS : WATCHDOG_TICK_MS;
    }
    poll(pipes, count, timeout_ms);
    bool running = false;
    for (size_t i = 0; i < count; i++) {
        if (pipes[i].revents)
            read_answer(&processes[i]);
        else if (processes[i].is_program || *processes[i].ending.text)
            process_has_ended(&processes[i]);
        running |= processes[i].id != 0;
    }
    free(pipes);
    return running;
}

static void await(Process *process, int32_t limit_ms) {
    while (process_wait(process, 1))
        process_watch(process, 0, limit_ms);
}

bool process_finish_call(Process *process, ProcessMode mode, ProcessWork work, void *data,
                         int32_t limit_ms) {
    await(process, limit_ms);
    if (!process->ending.exhausted)
        return true;
    process_free(process);
    if (!process_call(process, mode, work, data))
        return false;
    await(process, limit_ms);
    return true;
}

void process_free(Process *process) {
    process_kill(process);
    VEC_FREE(process->answer);
    *process = (Process){0};
}

int32_t process_own_id(void) { return getpid(); }

void *shared_memory_new(size_t size) {
    void *memory =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (memory == MAP_FAILED)
        out_of_memory();
    return memory;
}

void shared_memory_free(void *memory, size_t size) {
    if (memory)
        munmap(memory, size);
}
