/* The target that reads what a plugin for the web imports. */
#include "fuzz.h"
#include "mods/web_imports.h"

bool fuzz_side_module(Bytes input, Arena *arena) {
    (void)arena;
    CLEANUP(report_free) Report report = {0};
    const bool taken = web_imports_check(&(Text){(char *)input.bytes, input.size, 0}, "a", &report);
    PROMISE(taken == !report.count, "a refusal has its reason");
    return taken;
}
