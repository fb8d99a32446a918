/* The format is in the chapter "Binary Format" of WebAssembly's specification. */
#include "mods/web_imports.h"

enum { HEADER_SIZE = 8, IMPORT_SECTION = 2 };
enum { FUNCTION, TABLE, MEMORY, GLOBAL };

/* What the loader gives to every module. */
static const char given[] = " __memory_base __table_base __stack_pointer ";

typedef struct Cursor {
    const char *at, *end;
} Cursor;

static size_t take_number(Cursor *cursor) {
    size_t number = 0;
    for (int shift = 0; shift < 32 && cursor->at < cursor->end; shift += 7) {
        number |= (size_t)(*cursor->at & 0x7f) << shift;
        if (!(*cursor->at++ & 0x80))
            break;
    }
    return number;
}

/* A length, and that many bytes. */
static Cursor take_bytes(Cursor *cursor) {
    const size_t size = take_number(cursor);
    const char *start = cursor->at;
    cursor->at += LESSER(size, (size_t)(cursor->end - start));
    return (Cursor){start, cursor->at};
}

bool web_imports_check(const Text *module, const char *name, Report *report) {
    CLEANUP(arena_free) Arena arena = {0};
    if (module->count < HEADER_SIZE || memcmp(module->items, "\0asm", 4) != 0)
        return report_add(report, (Origin){name, 0}, "emcc made no WebAssembly; check EMCC_CFLAGS");
    Cursor file = {module->items + HEADER_SIZE, module->items + module->count};
    Cursor imports = {file.end, file.end};
    while (file.at < file.end) {
        const bool is_wanted = take_number(&file) == IMPORT_SECTION;
        const Cursor section = take_bytes(&file);
        imports = is_wanted ? section : imports;
    }
    Words missing = {0};
    for (size_t left = take_number(&imports); left && imports.at < imports.end; left--) {
        take_bytes(&imports); /* the module's name */
        const Cursor field = take_bytes(&imports);
        const char *symbol = arena_slice(&arena, field.at, (size_t)(field.end - field.at));
        const size_t sort = take_number(&imports);
        if (sort == TABLE || sort == GLOBAL)
            take_number(&imports); /* its type */
        const size_t detail = take_number(&imports);
        if (sort == TABLE || sort == MEMORY)
            for (size_t limits = detail & 1 ? 2 : 1; limits; limits--)
                take_number(&imports);
        else if (!is_among(symbol, TURNWISE_WEB_IMPORTS) && !is_among(symbol, given) &&
                 !after_prefix(symbol, "invoke_") && !same(symbol, "tw_setup"))
            words_add_new(&arena, &missing, symbol);
    }
    return !missing.count ||
           report_add(report, (Origin){name, 0},
                      "it uses %s, which a web page does not have; define that in the mod's own "
                      "files, or do without it",
                      words_joined(&arena, &missing));
}
