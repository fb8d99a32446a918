/* Catching a plugin that asks the system for random numbers or the time. Comparing two runs would
 * miss much: an unseeded rand() repeats itself, and time() stands still for a second. So the
 * addresses that the loader wrote into the plugin for those functions are replaced. */
#include "check/child/runner.h"

#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

/* The symbol, what a person calls it, and the trouble that it is. */
#define FORBIDDEN(X)                                                                               \
    X(rand, "rand", CHANCE)                                                                        \
    X(srand, "srand", CHANCE)                                                                      \
    X(random, "random", CHANCE)                                                                    \
    X(srandom, "srandom", CHANCE)                                                                  \
    X(drand48, "drand48", CHANCE)                                                                  \
    X(lrand48, "lrand48", CHANCE)                                                                  \
    X(mrand48, "mrand48", CHANCE)                                                                  \
    X(arc4random, "arc4random", CHANCE)                                                            \
    X(arc4random_uniform, "arc4random_uniform", CHANCE)                                            \
    X(_ZNSt13random_device9_M_getvalEv, "std::random_device::operator", CHANCE)                    \
    X(time, "time", CLOCK)                                                                         \
    X(clock, "clock", CLOCK)                                                                       \
    X(clock_gettime, "clock_gettime", CLOCK)                                                       \
    X(gettimeofday, "gettimeofday", CLOCK)                                                         \
    X(timespec_get, "timespec_get", CLOCK)                                                         \
    X(_ZNSt6chrono3_V212system_clock3nowEv, "std::chrono::system_clock::now", CLOCK)               \
    X(_ZNSt6chrono3_V212steady_clock3nowEv, "std::chrono::steady_clock::now", CLOCK)

static _Noreturn void stop_at_call(const char *name, Trouble trouble) {
    playtest_log_note_site(the_runner->log, the_runner->log->heartbeat.running);
    runner_stop(the_runner, trouble, "%s", name);
}

#define DEFINE_STUB(symbol, name, trouble)                                                         \
    static void stub_##symbol(void) { stop_at_call(name, trouble); }
FORBIDDEN(DEFINE_STUB)

#define LIST_STUB(symbol, name, trouble) {#symbol, name, stub_##symbol},
static const struct Stub {
    const char *symbol, *name;
    void (*function)(void);
} stubs[] = {FORBIDDEN(LIST_STUB)};

static void redirect(uint8_t *slot, void (*function)(void)) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (mprotect(slot - (uintptr_t)slot % page, page, PROT_READ | PROT_WRITE) == 0)
        memcpy(slot, (const void *)&function, sizeof function);
}

Words forbidden_calls_find(Arena *arena, const Version *version, bool intercept) {
    const ElfSymbols imports = elf_imports(arena, version->bytes.items);
    Words names = {0};
    EACH (import, imports) {
        for (const struct Stub *stub = stubs; stub < stubs + COUNT_OF(stubs); stub++) {
            if (!same(import->name, stub->symbol))
                continue;
            if (intercept)
                redirect(library_address(version->build->handle, import->address), stub->function);
            words_add_new(arena, &names, stub->name);
        }
    }
    return names;
}
