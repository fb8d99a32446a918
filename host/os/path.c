/* Resolving paths against the file system and the environment. */
#include "os/environment.h"
#include "os/file.h"

#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

const char *path_xdg(Arena *arena, const char *variable, const char *fallback) {
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    const char *name = exported_name() ? exported_name() : "turnwise";
    if (base && *base == '/')
        return arena_format(arena, "%s/%s", base, name);
    return home && *home ? arena_format(arena, "%s/%s/%s", home, fallback, name) : NULL;
}

const char *path_real(Arena *arena, const char *path) {
    char *real = UNLESS_EXHAUSTED(realpath(path, NULL));
    const char *own = arena_string(arena, real ? real : path);
    free(real);
    return own;
}

const char *path_followed(Arena *arena, const char *path) {
    enum { MOST_LINKS = 40 }; /* as in the kernel */
    char target[PATH_MAX];
    ssize_t length;
    for (int i = 0; i < MOST_LINKS && (length = readlink(path, target, sizeof target)) > 0; i++)
        path =
            path_join(arena, path_folder(arena, path), arena_slice(arena, target, (size_t)length));
    return path_join(arena, path_real(arena, path_folder(arena, path)), path_name(path));
}

bool path_is_taken(const char *path) { return lstat(path, &(struct stat){0}) == 0; }

const char *path_unused(Arena *arena, const char *path, const char *tag) {
    const char *dot = strrchr(path_name(path), '.');
    const char *suffix = dot && dot != path_name(path) ? dot : path + strlen(path);
    for (int number = 1;; number++) {
        const char *name =
            arena_format(arena, "%.*s-%s-%d%s", (int)(suffix - path), path, tag, number, suffix);
        if (!path_is_taken(name))
            return name;
    }
}

/* The nearest of a path and the folders above it that exists, with no links. Null if the way there
 * passes a ".." or a broken link, which could later lead anywhere. */
static const char *nearest_real(Arena *arena, const char *path) {
    if (strlen(path) >= PATH_MAX)
        return NULL;
    for (char *real = arena_alloc(arena, PATH_MAX);; path = path_folder(arena, path)) {
        if (UNLESS_EXHAUSTED(realpath(path, real)))
            return real;
        if (path_is_taken(path) || same(path_name(path), "..") || same(path, "."))
            return NULL;
    }
}

bool path_is_within(const char *path, const char *folder) {
    CLEANUP(arena_free) Arena arena = {0};
    const char *real = nearest_real(&arena, path);
    const char *top = path_real(&arena, folder);
    const char *rest = real ? after_prefix(real, top) : NULL;
    return rest && (!*rest || *rest == '/' || same(top, "/"));
}
