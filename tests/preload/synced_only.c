/* Keeps in $SYNCED_ONLY what would be sure to outlast a power cut: for each file that is synced,
 * its bytes, and for each folder, a line "INODE NAME" for each entry. Both go by inode number. */
#include <dirent.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static void list_folder(const char *path, FILE *out) {
    DIR *folder = opendir(path);
    if (!folder)
        abort();
    for (const struct dirent *entry; (entry = readdir(folder));)
        fprintf(out, "%llu %s\n", (unsigned long long)entry->d_ino, entry->d_name);
    closedir(folder);
}

static void copy_file(const char *path, FILE *out) {
    FILE *in = fopen(path, "rbe");
    if (!in)
        abort();
    char block[4096];
    for (size_t got; (got = fread(block, 1, sizeof block, in));)
        fwrite(block, 1, got, out);
    fclose(in);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int fsync(int fd) {
    const char *disk = getenv("SYNCED_ONLY");
    struct stat status;
    if (!disk || fstat(fd, &status) != 0)
        abort();
    char source[PATH_MAX];
    char draft[PATH_MAX];
    char kept[PATH_MAX];
    snprintf(source, sizeof source, "/proc/self/fd/%d", fd);
    snprintf(draft, sizeof draft, "%s/draft-%d", disk, getpid());
    snprintf(kept, sizeof kept, "%s/%llu", disk, (unsigned long long)status.st_ino);
    FILE *out = fopen(draft, "wbe");
    if (!out)
        abort();
    (S_ISDIR(status.st_mode) ? list_folder : copy_file)(source, out);
    fclose(out);
    return rename(draft, kept);
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int fdatasync(int fd) { return fsync(fd); }
