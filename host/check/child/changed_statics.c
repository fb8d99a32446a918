/* Finding which of a plugin's statics changed in play, by name if its file has symbols. */
#include "check/child/runner.h"

#include <stdio.h>

/* The gaps between statics are out of bounds to a sanitizer, and volatile keeps memcpy out. */
__attribute__((no_sanitize("address"))) static void read_memory(uint8_t *to,
                                                                const Statics *statics) {
    const volatile uint8_t *from =
        library_address(statics->version->build->handle, statics->address);
    for (size_t i = 0; i < statics->size; i++)
        to[i] = from[i];
}

void statics_copy(Runner *runner, const Version *version) {
    EACH (section, version->build->statics) {
        uint8_t *copy = arena_alloc(&runner->arena, section->sh_size);
        const Statics statics = {version, section->sh_addr, section->sh_size, copy};
        read_memory(copy, &statics);
        VEC_PUSH(runner->statics, statics);
    }
}

/* With no name and no size if the file does not say. */
static ElfSymbol symbol_at(Arena *arena, const Version *version, uint64_t address) {
    const ElfSymbols symbols = elf_symbols(arena, version->bytes.items, SHT_SYMTAB);
    EACH (symbol, symbols)
        if (symbol->is_data && address - symbol->address < symbol->size)
            return *symbol;
    return (ElfSymbol){.name = ""};
}

static void compare(Runner *runner, const Statics *statics, Report *changed) {
    const char *plugin = statics->version->build->manifest.name;
    uint8_t *now = arena_alloc(&runner->arena, statics->size);
    read_memory(now, statics);
    for (uint64_t at = 0; at < statics->size; at++) {
        if (now[at] == statics->copy[at])
            continue;
        const ElfSymbol symbol = symbol_at(&runner->arena, statics->version, statics->address + at);
        if (!symbol.size) {
            report_add(changed, NO_ORIGIN, "a static of the plugin '%s'", plugin);
            return;
        }
        at = symbol.address + symbol.size - statics->address - 1;
        /* C++ keeps a guard beside a function's static, to initialise it once. */
        if (strncmp(symbol.name, "_ZGV", strlen("_ZGV")) == 0)
            continue;
        /* gcc numbers a function's static: "count.0". */
        const char *dot = strrchr(symbol.name, '.');
        report_add(
            changed, NO_ORIGIN, "the static '%.*s' of the plugin '%s'",
            (int)(dot && is_digit(dot[1]) ? (size_t)(dot - symbol.name) : strlen(symbol.name)),
            symbol.name, plugin);
    }
}

void statics_compare(Runner *runner) {
    const char *tested = runner->playtest->plugin;
    Report changed = {0};
    EACH (statics, runner->statics)
        if (!tested || same(statics->version->build->manifest.name, tested))
            compare(runner, statics, &changed);
    /* What went wrong with a mod may be the game's doing. */
    if (tested && !changed.count && runner->playtest->thorough)
        EACH (statics, runner->statics)
            compare(runner, statics, &changed);
    snprintf(runner->log->statics, sizeof runner->log->statics, "%s", report_text(&changed));
}
