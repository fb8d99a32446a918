/* Mechanics with no C: the sections [rule], [timer], [machine] and [trigger].
 * docs/rules.md describes the language. */
#include "keys.h"
#include "machine.h"
#include "rule.h"
#include "timer.h"

TW_PLUGIN("rules", "1.0.0", "optional = phases, space, sight");

static tw_status declare_trigger(tw_ctx *tw, const tw_section *section) {
    tw_declare_trigger(tw, section->name);
    keys_check(tw, section, NULL, 0);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    Book *book = tw_keep(tw, sizeof *book);
    TW_SECTION(tw, .name = "trigger", .declare = declare_trigger);
    timers_set_up(tw, book);
    machines_set_up(tw, book);
    rules_set_up(tw, book);
}
