#include "base/file.h"

#include "base/exhaustion.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LARGEST_FILE = 256 * 1024 * 1024 };

bool file_read(const char *path, Text *bytes, Report *report) {
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? -1 : 1;
    struct stat status;
    off_t size = fd >= 0 && fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? status.st_size : 0;
    if (size && size <= LARGEST_FILE) {
        VEC_RESERVE(*bytes, bytes->count + (size_t)size + 1);
        text_add(bytes, "");
    }
    while (got > 0 && size <= LARGEST_FILE && bytes->count <= LARGEST_FILE) {
        char block[65536];
        got = read(fd, block, sizeof block);
        text_bytes(bytes, block, got > 0 ? (size_t)got : 0);
    }
    int cause = errno;
    if (fd >= 0)
        close(fd);
    if (got < 0)
        return report_add(report, (Origin){path, 0}, "cannot be read: %s; check the path",
                          strerror(cause));
    return got == 0 ||
           report_add(report, (Origin){path, 0}, "is over the limit of 256 MiB; split it");
}

bool file_create(const char *path, const void *bytes, size_t size, Report *report) {
    int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (fd < 0)
        return report_add(report, (Origin){path, 0}, "cannot be made: %s", strerror(errno));
    size_t done = 0;
    for (ssize_t put = 1; done < size && put > 0; done += put > 0 ? (size_t)put : 0)
        put = write(fd, (const char *)bytes + done, size - done);
    if (close(fd) == 0 && done == size)
        return true;
    report_add(report, (Origin){path, 0}, "cannot be written: %s", strerror(errno));
    unlink(path);
    return false;
}

bool folder_make(const char *path) {
    char *own = mem_string(path);
    for (char *slash = own; (slash = strchr(slash + 1, '/')); *slash = '/') {
        *slash = '\0';
        mkdir(own, 0700);
    }
    free(own);
    return mkdir(path, 0700) == 0 || folder_exists(path);
}

bool file_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int by_bytes(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

Words folder_list(Arena *arena, const char *folder, const char *suffix) {
    Words paths = {0};
    DIR *dir = UNLESS_EXHAUSTED(opendir(folder));
    if (!dir)
        return paths;
    for (const struct dirent *entry; (entry = readdir(dir));)
        if (entry->d_name[0] != '.' && ends_with(entry->d_name, suffix))
            VEC_PUSH_IN(arena, paths, path_join(arena, folder, entry->d_name));
    closedir(dir);
    VEC_SORT(paths, by_bytes);
    return paths;
}

const char *path_join(Arena *arena, const char *folder, const char *name) {
    if (*name == '/' || same(folder, "."))
        return arena_string(arena, name);
    return arena_format(arena, "%s%s%s", folder, ends_with(folder, "/") ? "" : "/", name);
}

const char *path_folder(Arena *arena, const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? arena_slice(arena, path, slash == path ? 1 : (size_t)(slash - path)) : ".";
}

const char *path_xdg(Arena *arena, const char *variable, const char *fallback) {
    const char *base = getenv(variable);
    const char *home = getenv("HOME");
    if (base && *base == '/')
        return arena_format(arena, "%s/turnwise", base);
    return home && *home ? arena_format(arena, "%s/%s/turnwise", home, fallback) : NULL;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_real(Arena *arena, const char *path) {
    char *real = UNLESS_EXHAUSTED(realpath(path, NULL));
    const char *own = arena_string(arena, real ? real : path);
    free(real);
    return own;
}

/* The nearest of a path and the folders above it that exists, with no links. Null if the way there
 * passes a ".." or a broken link, which could later lead anywhere. */
static const char *nearest_real(Arena *arena, const char *path) {
    if (strlen(path) >= PATH_MAX)
        return NULL;
    for (char *real = arena_alloc(arena, PATH_MAX);; path = path_folder(arena, path)) {
        struct stat link;
        if (UNLESS_EXHAUSTED(realpath(path, real)))
            return real;
        if (lstat(path, &link) == 0 || same(path_name(path), "..") || same(path, "."))
            return NULL;
    }
}

bool path_is_within(const char *path, const char *folder) {
    Arena arena = {0};
    const char *real = nearest_real(&arena, path);
    const char *top = path_real(&arena, folder);
    const char *rest = real ? after_prefix(real, top) : NULL;
    bool within = rest && (!*rest || *rest == '/' || same(top, "/"));
    arena_free(&arena);
    return within;
}

typedef enum Encoding { UTF8, UTF16_LITTLE, UTF16_BIG } Encoding;

/* UTF-16 without a byte order mark gives itself away by the zero half of each ASCII character. */
static Encoding guess_encoding(const uint8_t *bytes, size_t size) {
    if (size < 2)
        return UTF8;
    if (bytes[0] == 0xff && bytes[1] == 0xfe)
        return UTF16_LITTLE;
    if (bytes[0] == 0xfe && bytes[1] == 0xff)
        return UTF16_BIG;
    if (!memchr(bytes, 0, size))
        return UTF8;
    size_t zeros[2] = {0, 0};
    for (size_t i = 0; i < size; i++)
        zeros[i % 2] += bytes[i] == 0;
    if (size % 2 || GREATER(zeros[0], zeros[1]) * 4 < size)
        return UTF8;
    return zeros[1] > zeros[0] ? UTF16_LITTLE : UTF16_BIG;
}

static uint32_t utf16_unit(const uint8_t *bytes, Encoding encoding) {
    return (uint32_t)bytes[encoding == UTF16_LITTLE] << 8 | bytes[encoding == UTF16_BIG];
}

static size_t read_code(const uint8_t *bytes, size_t left, Encoding encoding, uint32_t *code) {
    if (encoding == UTF8) {
        char padded[4] = {0};
        memcpy(padded, bytes, LESSER(left, sizeof padded));
        return utf8_read(padded, code);
    }
    if (left < 2)
        return 0;
    *code = utf16_unit(bytes, encoding);
    if (*code < 0xd800 || *code >= 0xe000)
        return 2;
    uint32_t low = left >= 4 ? utf16_unit(bytes + 2, encoding) : 0;
    if (*code >= 0xdc00 || low < 0xdc00 || low >= 0xe000)
        return 0;
    *code = 0x10000 + ((*code - 0xd800) << 10) + (low - 0xdc00);
    return 4;
}

/* How many bytes of ASCII can be copied as they are. Counts the lines that they end. */
static size_t plain_run(const uint8_t *bytes, size_t size, int32_t *line) {
    size_t length = 0;
    for (; length < size && bytes[length] && bytes[length] < 0x80 && bytes[length] != '\r';
         length++)
        *line += bytes[length] == '\n';
    return length;
}

bool text_decode(Text *text, const char *bytes, size_t size, Decoding decoding, const char *file,
                 Report *report) {
    const uint8_t *data = (const uint8_t *)bytes;
    Encoding encoding = guess_encoding(data, size);
    Origin origin = {file, 1};
    uint32_t previous = '\n';
    VEC_RESERVE(*text, text->count + size + sizeof "\n");
    text_add(text, "");
    for (size_t at = 0, length; at < size; at += length) {
        if (encoding == UTF8 && previous != '\r' &&
            (length = plain_run(data + at, size - at, &origin.line))) {
            text_bytes(text, bytes + at, length);
            previous = data[at + length - 1];
            continue;
        }
        uint32_t code;
        length = read_code(data + at, size - at, encoding, &code);
        if (length && code == 0)
            return report_add(report, origin, "holds a zero byte, so it is not a text file");
        if (!length && decoding == DECODE_STRICT)
            return report_add(report, origin, "is not UTF-8 or UTF-16; save the file as UTF-8");
        if (!length) {
            code = 0xfffd;
            length = encoding == UTF8 ? 1 : 2;
        }
        if (code == 0xfeff)
            continue;
        if (code != '\n' || previous != '\r') {
            text_code_point(text, code == '\r' ? '\n' : code);
            origin.line += code == '\r' || code == '\n';
        }
        previous = code;
    }
    text_add(text, previous == '\n' || previous == '\r' ? "" : "\n");
    return true;
}

bool file_read_text(const char *path, Text *text, Decoding decoding, Report *report) {
    Text bytes = {0};
    bool ok = file_read(path, &bytes, report) &&
              text_decode(text, bytes.items, bytes.count, decoding, path, report);
    VEC_FREE(bytes);
    return ok;
}
