/* Catching a plugin at asking the system for chance or for the time. Comparing two runs would miss
 * much: an unseeded rand() repeats itself, and time() stands still for a second. So the addresses
 * that the loader wrote into the plugin for those functions are replaced. */
#include "check/elf_tables.h"
#include "check/runner.h"

#include <sys/mman.h>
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

static _Noreturn void spring(const char *name, Trouble trouble) {
    logbook_note_site(the_runner->log, the_runner->log->heartbeat.running);
    runner_stop(the_runner, trouble, "%s", name);
}

#define DEFINE_TRAP(symbol, name, trouble)                                                         \
    static void trap_##symbol(void) { spring(name, trouble); }
FORBIDDEN(DEFINE_TRAP)

#define LIST_TRAP(symbol, name, trouble) {#symbol, name, trap_##symbol},
static const struct Trap {
    const char *symbol, *name;
    void (*function)(void);
} traps[] = {FORBIDDEN(LIST_TRAP)};

static const struct Trap *trap_for(const Version *version, const ElfSection *symbols,
                                   const ElfW(Rel) * relocation) {
    const ElfSymbol symbol =
        elf_symbol(version, symbols,
                   sizeof(void *) == 8 ? ELF64_R_SYM((uint64_t)relocation->r_info)
                                       : ELF32_R_SYM(relocation->r_info));
    for (size_t i = 0; *symbol.name && !symbol.defined && i < COUNT_OF(traps); i++)
        if (same(symbol.name, traps[i].symbol))
            return &traps[i];
    return NULL;
}

static void redirect(uint8_t *slot, void (*function)(void)) {
    size_t page = (size_t)sysconf(_SC_PAGESIZE);
    if (mprotect(slot - (uintptr_t)slot % page, page, PROT_READ | PROT_WRITE) == 0)
        memcpy(slot, (const void *)&function, sizeof function);
}

/* Sets each trap, or with `names` only lists them. */
static void each_import(const Version *version, Arena *arena, Words *names) {
    for (size_t i = 0; i < elf_section_count(version); i++) {
        const ElfSection table = elf_section(version, i, NULL);
        const ElfSection symbols = elf_section(version, table.sh_link, NULL);
        ElfW(Rel) relocation; /* one with an addend begins alike */
        if ((table.sh_type != SHT_RELA && table.sh_type != SHT_REL) ||
            symbols.sh_type != SHT_DYNSYM || table.sh_entsize < sizeof relocation)
            continue;
        for (size_t k = 0; k < elf_entry_count(&table); k++) {
            memcpy(&relocation, version->bytes.items + table.sh_offset + k * table.sh_entsize,
                   sizeof relocation);
            const struct Trap *trap = trap_for(version, &symbols, &relocation);
            if (trap && !names)
                redirect(elf_loaded(version, relocation.r_offset), trap->function);
            else if (trap && !words_have(names, trap->name))
                VEC_PUSH_IN(arena, *names, trap->name);
        }
    }
}

void traps_set(const Version *version) { each_import(version, NULL, NULL); }

Words traps_imported(Arena *arena, const Version *version) {
    Words names = {0};
    each_import(version, arena, &names);
    return names;
}
