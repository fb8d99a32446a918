/* The target that reads a catalog of translations, and looks a text up in it. */
#include "fuzz.h"
#include "os/letters.h"
#include "os/po_file.h"

/* The input is a .po file, and then a text. */
bool fuzz_catalog(Bytes input, Arena *arena) {
    const Bytes first = next_piece(&input);
    const char *source = arena_slice(arena, first.bytes, first.size);
    const char *text = arena_slice(arena, input.bytes, input.size);
    CLEANUP(report_free) Report report = {0};
    PoFile po;
    po_unpack(&(Text){arena_slice(arena, first.bytes, first.size), first.size, 0}, arena, &po);
    if (!is_utf8(text) || !is_utf8(source))
        return false;
    if (!po_parse(source, "input.po", arena, &po, &report)) {
        PROMISE(report.count, "a catalog was refused for no reason");
        return false;
    }
    const Text packed = po_pack(&po, arena);
    PROMISE(po_unpack(&packed, arena, &po), "a catalog that was packed for the web cannot be read");
    Language *language = language_new(letters_capital, NULL);
    EACH (entry, po.entries)
        if (entry->translation.wordings.count)
            language_add(language, &entry->translation, NO_ORIGIN, &report);
    PROMISE(is_utf8(translate(language, arena, text)), text);
    language_free(language);
    return true;
}
