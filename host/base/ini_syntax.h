/* INI syntax: parsing a file into blocks of entries with their lines, whatever the keys mean. */
#ifndef HOST_BASE_INI_SYNTAX_H
#define HOST_BASE_INI_SYNTAX_H

#include "base/report.h"

enum { MOST_KEYS = 4096 }; /* the limit on lines in a section, and on names in a list */

typedef enum IniOp { INI_SET, INI_ADD, INI_REMOVE } IniOp;

typedef struct IniEntry {
    const char *key; /* in lower case */
    const char *value;
    IniOp op;
    Origin origin;
} IniEntry;

typedef VEC(IniEntry) IniEntries;

typedef struct IniBlock {
    Words header; /* the words between the brackets, in lower case; none before the first header */
    Origin origin;
    IniEntries entries;
} IniBlock;

typedef VEC(IniBlock) IniBlocks;

/* Reports every bad line and returns the rest, in the arena. `file` must outlive the result. */
IniBlocks ini_read(Arena *arena, const char *bytes, size_t size, const char *file, Report *report);
/* Takes the + or - of `+=` or `-=` off the end of a key, and puts the key in lower case. */
IniEntry ini_entry(Arena *arena, const char *key, const char *value, Origin origin);
void ini_report_repeat(Report *report, const IniEntry *entry, const IniEntry *earlier);
const char *ini_op_text(IniOp op);

#endif
