/* A match in the test's own process, from a set-up function and INI text, with no files. */
#ifndef TESTS_SUPPORT_RIG_H
#define TESTS_SUPPORT_RIG_H

#include "commands/command.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

/* What rig_open's game starts with, before the test's own INI: a seated `hero` at 1,1 of an open
 * level of 8 by 8, who has the abilities that the test patches in. */
Match *rig_open(void (*setup)(tw_ctx *tw), const char *ini);
/* Moves the match to another build of the plugin, as a swap does. */
void rig_swap(Match *match, void (*setup)(tw_ctx *tw), const char *ini);
void rig_close(Match *match);
/* In a set-up function: runs that of a bundled plugin too. */
void rig_set_up_plugin(tw_ctx *tw, const char *name);
/* Only its catalog, or null. */
Catalog *rig_load(Pool *pool, void (*setup)(tw_ctx *tw), const char *ini, Report *report);
/* The errors that loading gives, which there must be. Valid until the next call of any of these. */
const char *rig_load_errors(void (*setup)(tw_ctx *tw), const char *ini);
/* A command's value as text, or its error. Each fails the test if it gets the other. */
const char *rig_do(Match *match, const char *line);
const char *rig_refusal(Match *match, const char *line);

/* A seeded generator for property tests: a number below `bound`. */
uint32_t rig_random(uint64_t *state, uint32_t bound);

/* A test whose state is the match that the file's open_match makes. */
int rig_teardown(void **state);
#define TEST(name) cmocka_unit_test_setup_teardown(name, open_match, rig_teardown)

#define assert_says(text, part)                                                                    \
    do {                                                                                           \
        const char *said = (text);                                                                 \
        if (!strstr(said, part))                                                                   \
            fail_msg("wanted \"%s\" in: %s", part, said);                                          \
    } while (0)

#endif
