/* The folder and the archive that an export goes to. Each has a hidden record of what `export`
 * wrote, with digests, and only a file that is still as its record says is replaced or deleted. */
#ifndef HOST_PACKAGING_DESTINATION_H
#define HOST_PACKAGING_DESTINATION_H

#include "os/file.h"

typedef struct Destination {
    Arena *arena;
    Report *report;
    const char *label; /* says which game and target; only an export with the same is replaced */
    const char *folder, *archive; /* absolute */
    /* Where the export is written first. Both are beside their final places, so that a rename puts
     * them there. */
    const char *scratch, *draft_archive;
    int lock; /* on the folder; 0 until it is held */
    bool made_folder;
} Destination;

/* Given `arena`, `report` and `label`, makes the folder or checks that it is this export's, and
 * locks it. The archive is named after the folder, with the suffix. Close it whatever this returns.
 */
bool destination_open(Destination *to, const char *folder, const char *suffix);
/* Puts the files of `draft`, a folder in the scratch, and the archive in place: all or none. */
bool destination_commit(Destination *to, const char *draft);
void destination_close(Destination *to);

/* For folder_walk: false for a hidden folder, CMake's, and an export. */
bool is_authors_folder(const char *path);

#endif
