/* Finding whose code a fatal signal came in. The heartbeat names the callback that was running,
 * but that may have called into a table which another plugin offers. */
#include "recovery/supervisor.h"

#include <dlfcn.h>
#include <execinfo.h>

enum { FRAMES = 32, HANDLER_STACK = 256 * 1024 };

/* For the signal handler and the sanitizers' hooks alone. */
static Shared *shared_state;
static struct sigaction earlier[NSIG];

const void *module_of(const void *address) {
    Dl_info info;
    return dladdr(address, &info) ? info.dli_fbase : NULL;
}

/* Passes over libraries, such as libc in an abort. It stops at the host's own code, beyond which a
 * tail call may have left no trace of the plugin that is to blame. */
static void note_site(void) {
    void *frames[FRAMES];
    int count = backtrace(frames, FRAMES);
    const void *host = module_of((const void *)&shared_state);
    int frame = 0;
    while (frame < count && module_of(frames[frame]) != host) /* ASan wraps backtrace */
        frame++;
    while (frame < count && module_of(frames[frame]) == host)
        frame++;
    for (const void *module; frame < count && (module = module_of(frames[frame])) != host; frame++)
        for (uint32_t i = LESSER(shared_state->build_count, MOST_BUILDS); i-- > 0;)
            if (module && shared_state->builds[i].module == module) {
                shared_state->faulting_build = i + 1;
                return;
            }
}

/* Whatever goes wrong in here, the process dies or the watchdog ends it. An earlier handler is a
 * sanitizer's, which is to report every fault but those of plugins that were built without it. */
static void on_fault(int number, siginfo_t *info, void *context) {
    note_site();
    if (earlier[number].sa_flags & SA_SIGINFO &&
        (!shared_state->faulting_build ||
         shared_state->builds[shared_state->faulting_build - 1].instrumented))
        earlier[number].sa_sigaction(number, info, context);
    raise(number);
}

void fault_site_watch(Shared *shared) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    static char stack[HANDLER_STACK];
    shared_state = shared;
    /* The first backtrace loads the unwinder, which a broken heap would not allow. */
    backtrace(&(void *){NULL}, 1);
    sigaltstack(&(const stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    const struct sigaction action = {.sa_sigaction = on_fault,
                                     .sa_flags = (int)(SA_SIGINFO | SA_ONSTACK | SA_RESETHAND)};
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        sigaction(faults[i], &action, &earlier[faults[i]]);
}

#if defined(TURNWISE_SANITIZED)
/* ASan and UBSan call these before they print, which may take long enough to pass for a hang. */
void __asan_on_error(void);
void __ubsan_on_report(void);

void __asan_on_error(void) {
    if (shared_state)
        shared_state->sanitizer_finding = true;
}

void __ubsan_on_report(void) { __asan_on_error(); }
#endif
