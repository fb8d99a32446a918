/* Reading, writing and asking about files, listing folders and resolving paths. */
#ifndef HOST_OS_FILE_H
#define HOST_OS_FILE_H

#include "base/decode.h"
#include "base/path.h"

/* Appends a whole file. A folder, or a file of more than 256 MiB, is an error. */
bool file_read(const char *path, Text *bytes, Report *report);
Text file_contents(Arena *arena, const char *path, Report *report); /* null `items` if it fails */
/* As file_read, and then text_decode. */
bool file_read_text(const char *path, Text *text, Report *report);
/* Reads up to `size` bytes of a regular file. Returns how many, or -1 with errno set. It drops any
 * lock that this process has on the file. */
int64_t file_read_at(const char *path, int64_t offset, void *bytes, size_t size);
/* Fills `bytes` from the start of a regular file. False if there is none, or it is shorter. */
bool file_read_start(const char *path, void *bytes, size_t size);
/* Makes a folder and those above it, private to the user. */
bool folder_make(const char *path);
/* Makes one folder. False, with errno set, if it cannot or the name is taken. */
bool folder_create(const char *path, bool is_private);
bool file_remove(const char *path);   /* false if it is not there, or cannot be removed */
bool folder_remove(const char *path); /* only if it is empty */
/* Writes a text over what the file held, if it exists. Returns 0, or an errno. */
int file_overwrite(const char *path, const char *text);
/* Returns 0 if a file at this path could be written, or else an errno. */
int file_check_writable(Arena *arena, const char *path);
/* By another process. Never ask of a file that this one has locked: closing any descriptor of it
 * drops the lock. */
bool file_is_locked(const char *path);
/* The paths of a folder's entries that end in `suffix` and are not hidden, in byte order. */
Words folder_list(Arena *arena, const char *folder, const char *suffix);
Words folder_list_all(Arena *arena, const char *folder); /* the hidden ones too */

/* file_tree.c */

/* Makes a folder and those above it, which others may read if the umask allows. */
bool folder_make_public(const char *path, Report *report);
/* The files at any depth, by their paths from the folder. It follows no link to a folder, and goes
 * only into those that `enters` allows, unless that is null. */
Words folder_walk(Arena *arena, const char *folder, bool (*enters)(const char *path));
void tree_remove(const char *path); /* with all that it holds; it follows no link */
/* Waits until no other process has the folder locked. Where that cannot be done, it goes on. */
int folder_lock(const char *path);
int folder_try_lock(const char *folder); /* -1, with errno set, if it is not to be had now */
void folder_unlock(int lock);
bool path_is_link(const char *path);

/* file_status.c: what a path leads to, and following a file that others may rename, replace or
 * delete while it is in use. */

typedef struct FileStatus {
    bool exists, is_regular, is_folder;
    uint64_t device, inode, links;
    int64_t size;
    int64_t written;     /* in seconds since 1970 */
    uint64_t written_ns; /* only to be compared with an earlier one */
    uint64_t changed_ns; /* as that, but for any change: a rename too, or a copy that keeps times */
    bool recent;         /* times are coarse, so it could change again and keep these */
} FileStatus;

FileStatus file_status(const char *path); /* zeroed, with errno set, if there is none */
bool file_exists(const char *path);
bool folder_exists(const char *path);
bool file_require(const char *path, Origin named_at,
                  Report *report); /* reports that it is missing */
bool is_same_file(FileStatus a, FileStatus b);
/* Changes whenever a file is written or replaced. 0 if it is empty or not a regular file. */
uint64_t file_version(const char *path);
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

/* file_put.c */

typedef enum PutMode {
    PUT_NEW,       /* fails with EEXIST if the name is taken */
    PUT_REPLACING, /* keeps the old file's permissions */
    PUT_PRIVATE    /* also replaces, with a file that only its owner can read */
} PutMode;

/* Writes a new file; one that exists is an error and is left alone. */
bool file_create(const char *path, const void *bytes, size_t size, Report *report);
/* Writes a file so that a kill, a full disk or a power cut leaves all of it or else what was there.
 * It follows a symbolic link. Returns 0, or an errno. */
int file_put(const char *path, const void *bytes, size_t size, PutMode put_mode);
/* Adds to a file, made as by PUT_PRIVATE if need be, and syncs it. Returns 0, or an errno. */
int file_append_private(const char *path, const void *bytes, size_t size);
/* Deletes the NAME.PID.part that dead processes left of this file, or of any *.save beside it. */
void file_sweep_drafts(const char *path);
/* Renames a file, in one step that replaces any of the new name. Sets errno if it fails. */
bool file_rename(const char *from, const char *to);
/* Gives a file a second name. False if that is taken, or the file system cannot. */
bool file_link(const char *path, const char *second);
/* Renames a file unless the new name is taken. Sets errno if it fails. */
bool file_rename_new(const char *from, const char *to);
/* Puts a folder's list of names on the disk. */
void folder_sync(const char *path);

/* path.c */

/* $VARIABLE/turnwise, or else ~/FALLBACK/turnwise; null if neither is set. An exported game has its
 * own name in place of "turnwise". */
const char *path_xdg(Arena *arena, const char *variable, const char *fallback);
/* Absolute and with no links, or as it is if it leads nowhere. */
const char *path_real(Arena *arena, const char *path);
/* As path_real, but the file, or the one that it is a link to, need not exist yet. */
const char *path_followed(Arena *arena, const char *path);
bool path_is_taken(const char *path); /* by anything, even a broken link */
/* A name that nothing has, such as "a-kept-2.save" for "a.save" and the tag "kept". */
const char *path_unused(Arena *arena, const char *path, const char *tag);
/* Whether a path, once its links and ".." are followed, is in a folder. It need not exist. */
bool path_is_within(const char *path, const char *folder);

#endif
