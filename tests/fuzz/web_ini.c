/* The target that splits a line of INI as the web build does, which has no inih. */
#include "fuzz.h"

#define ini_parse_string web_parse_line
#include "os/web/ini.c" // NOLINT(bugprone-suspicious-include): only the web build compiles it

static int take_entry(void *line, const char *section, const char *key, const char *value) {
    PROMISE(!*section && after_prefix(line, key) && strchr("=:", value[-1]), line);
    return 1;
}

bool fuzz_web_ini(Bytes input, Arena *arena) {
    char *line = arena_slice(arena, input.bytes, input.size);
    return web_parse_line(line, take_entry, line) == 0;
}
