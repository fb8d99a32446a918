/* Making a played match into the script of a test. */
#ifndef HOST_CHECK_SCRIPT_H
#define HOST_CHECK_SCRIPT_H

#include "check/playtest.h"

/* So that each script removes the next plugin, and takes the next load order. */
typedef struct Disturber {
    Arena *arena;
    Words plugins;
    size_t removals, orders;
} Disturber;

Words script_disturbed(Disturber *disturber, const Words *played, Test test, uint64_t seed);
/* With one more line before, between and after its own. */
Words script_interleaved(Arena *arena, const Words *script, const char *line);
/* The test that a script's directives belong to, if they were obeyed. */
Test script_test(const Words *script, bool disturbed);

#endif
