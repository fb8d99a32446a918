/* Telling whether two paths are one file, and following a file that others may rename, replace or
 * delete while it is in use. */
#ifndef HOST_OS_FILE_STATUS_H
#define HOST_OS_FILE_STATUS_H

#include "base/memory.h"

typedef struct FileStatus {
    bool exists, is_regular;
    uint64_t device, inode;
    int64_t size;
    uint64_t written_ns; /* only to be compared with an earlier one */
    uint64_t changed_ns; /* as that, but for any change: a rename too, or a copy that keeps times */
    bool recent;         /* times are coarse, so it could change again and keep these */
} FileStatus;

FileStatus file_status(const char *path); /* zeroed, with errno set, if there is none */
bool is_same_file(FileStatus a, FileStatus b);
/* Returns 0 if this user may write the file and make others beside it, or else an errno. */
int file_check_writable_with_folder(const char *path);

/* Zeroed tracks nothing. Tracking a file does not disturb this process's locks on it. */
typedef struct TrackedFile {
    int fd;
    FileStatus known; /* as when tracking began, until the owner brings it up to date */
} TrackedFile;

bool tracked_file_open(TrackedFile *file, const char *path); /* sets errno if it fails */
void tracked_file_close(TrackedFile *file);
FileStatus tracked_file_status(const TrackedFile *file); /* now, even if it has no name */
const char *tracked_file_path(const TrackedFile *file, Arena *arena); /* null if it has none */

#endif
