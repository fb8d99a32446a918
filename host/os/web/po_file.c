/* On the web, a .po file holds what `export` has packed it into. */
#include "os/po_file.h"

#include "os/file.h"

bool po_read(const char *path, Arena *arena, PoFile *po, Report *report) {
    const Text bytes = file_contents(arena, path, report);
    return bytes.items && (po_unpack(&bytes, arena, po) ||
                           report_add(report, (Origin){path, 0},
                                      "cannot be read in a page; export the game with it"));
}
