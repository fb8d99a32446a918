#include "os/po_file.h"

bool po_read(const char *path, Arena *arena, PoFile *po, Report *report) {
    (void)arena, (void)po;
    return report_add(report, (Origin){path, 0},
                      "cannot be read in a page; export the game with it");
}
