#include "base/path.h"

#include "base/text.h"

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (*name == '/' || same(folder, "."))
        return arena_string(arena, name);
    return arena_format(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_slice(arena, path, slash == path ? 1 : (size_t)(slash - path)) : ".";
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_stem(Arena *arena, const char *path) {
    const char *name = path_name(path);
    const char *dot = strrchr(name, '.');
    return dot ? arena_slice(arena, name, (size_t)(dot - name)) : name;
}
