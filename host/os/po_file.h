/* Reading gettext's .po files, with gettext's own library. */
#ifndef HOST_OS_PO_FILE_H
#define HOST_OS_PO_FILE_H

#include "language/language.h"

enum { LARGEST_PO_MB = 16 };

typedef struct PoEntry {
    Translation translation; /* with no wordings if it is fuzzy, or any is empty */
    Words places;            /* "FILE:LINE", where its source is */
    int32_t line;            /* of its msgid; 0 in a packed catalog */
} PoEntry;

typedef struct PoFile {
    VEC(PoEntry) entries;
} PoFile;

/* Both fill `po` from the arena, or return false with a report. `path` names the text in that. */
bool po_parse(const char *text, const char *path, Arena *arena, PoFile *po, Report *report);
bool po_read(const char *path, Arena *arena, PoFile *po, Report *report);

/* po_pack.c: a catalog in a form that needs no library, for the web. */
Text po_pack(const PoFile *po, Arena *arena);
/* `po` points into the bytes, which must have a NUL after them. False if they are no catalog. */
bool po_unpack(const Text *bytes, Arena *arena, PoFile *po);

#endif
