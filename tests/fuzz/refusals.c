/* The target that finds the refusals in a script, for translators. */
#include "fuzz.h"
#include "words/template.h"

bool fuzz_refusals(Bytes input, Arena *arena) {
    const char *script = arena_slice(arena, input.bytes, input.size);
    CLEANUP(vec_free) Text marked = {0};
    template_mark_refusals(&marked, &(Template){.arena = arena}, "input.lua", script);
    const bool changed = !same(text_string(&marked), script);
    PROMISE(!changed || strstr(text_string(&marked), "tw.words "), script);
    return changed;
}
