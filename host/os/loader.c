#include "os/loader.h"

#include "os/file.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/statvfs.h>
#include <unistd.h>

LibraryFile library_file_place(Arena *arena, const char *folder, const char *path) {
    struct statvfs system;
    if (statvfs(folder, &system) != 0 || !(system.f_flag & ST_NOEXEC))
        return (LibraryFile){path, -1};
    const int file = memfd_create(path_name(path), MFD_CLOEXEC);
    return (LibraryFile){arena_format(arena, "/proc/%d/fd/%d", getpid(), file), file};
}

bool library_file_write(const LibraryFile *file, const Text *bytes, Report *report) {
    if (file->memory_file < 0)
        return file_create(file->path, bytes->items, bytes->count, report);
    return write(file->memory_file, bytes->items, bytes->count) == (ssize_t)bytes->count ||
           report_add(report, (Origin){file->path, 0}, "cannot be written: %s", strerror(errno));
}

void library_file_remove(const LibraryFile *file) {
    if (file->memory_file < 0) {
        unlink(file->path);
        return;
    }
    /* A descriptor's number is its name, which no other file may have while this one is loaded. */
    void *loaded = UNLESS_EXHAUSTED(dlopen(file->path, RTLD_LAZY | RTLD_NOLOAD));
    if (loaded)
        dlclose(loaded);
    else
        close(file->memory_file);
}

void *library_open(const LibraryFile *file, const char **error) {
    void *library = UNLESS_EXHAUSTED(dlopen(file->path, RTLD_NOW | RTLD_LOCAL));
    *error = library ? NULL : dlerror();
    return library;
}

void library_close(void *library) { dlclose(library); }

void *library_symbol(void *library, const char *name) { return dlsym(library, name); }

uint8_t *library_address(void *library, uint64_t address) {
    const struct link_map *map = NULL;
    dlinfo(library, RTLD_DI_LINKMAP, (void *)&map);
    return (uint8_t *)(map->l_addr + address); // NOLINT(performance-no-int-to-ptr)
}
