/* A mod for the dungeon that fails in the ways that WebAssembly can. `spring` commits the fault
 * that game.snare.fault names, and -DAT_SETUP=FAULT commits one while it loads. */
#include <stdlib.h>
#include <turnwise/plugin.h>

TW_PLUGIN("snare", "1.0.0", "needs = energy, walk");
TW_CONTENT("[patch kind game]\nparts += snare\n[patch kind hero]\nabilities += spring\n");

#ifndef AT_SETUP
#define AT_SETUP none
#endif

typedef struct {
    tw_name fault;
    int32_t springs;
    tw_object victim;
} Snare;

enum { MANY_CALLS = 2000 };

static volatile int zero;

// NOLINTBEGIN(clang-analyzer-*): these are the faults
static int descend(int depth) { return zero ? 0 : descend(depth + 1) ^ zero; }

static void commit(const char *fault) {
    if (!strcmp(fault, "wild_write"))
        *(volatile int *)(uintptr_t)(zero - 16) = 1; // NOLINT(performance-no-int-to-ptr)
    if (!strcmp(fault, "division"))
        zero = 7 / zero;
    if (!strcmp(fault, "recursion"))
        descend(0);
    if (!strcmp(fault, "abort"))
        abort();
    if (!strcmp(fault, "exit"))
        exit(3);
    while (strstr(fault, "loop") && !zero)
        continue;
}
// NOLINTEND(clang-analyzer-*)

static tw_status spring(tw_ctx *tw, const tw_use *use) {
    Snare *own = tw_edit(tw, TW_GAME, TW_ID(part, "snare"));
    own->springs++;
    own->victim = use->actor;
    const char *fault = tw_text(tw, own->fault);
    for (int i = 0; !strcmp(fault, "late_loop") && i < MANY_CALLS; i++)
        tw_can_any(tw, use->actor, TW_ID(ability, "move"));
    commit(fault);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    commit(TW_STRING_(AT_SETUP));
    TW_PART(tw, "snare", Snare, TW_FIELD_AS(Snare, fault, "name"), TW_FIELD(Snare, springs, 0),
            TW_FIELD(Snare, victim, 0));
    TW_ABILITY(tw, .name = "spring", .use = spring);
}
