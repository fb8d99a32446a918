#include "os/po_file.h"

#include "language/plural.h"
#include "os/file.h"

#include <gettext-po.h>
#include <setjmp.h>
#include <sys/mman.h>
#include <unistd.h>

#if defined(TURNWISE_SANITIZED)
#include <sanitizer/lsan_interface.h>

/* po_file_free does not free the library's own copy of the file's name: some 20 bytes a reading. */
__attribute__((visibility("default"))) const char *__lsan_default_suppressions(void) {
    return "leak:libgettextpo_xmalloc";
}

__attribute__((visibility("default"))) const char *__lsan_default_options(void) {
    return "print_suppressions=0";
}
#endif

/* For the library's error handlers alone, which are given nothing of the caller's. */
static struct {
    const char *path;
    Report *report;
    bool failed;
    jmp_buf escape;
} parsing;

static void on_error(int severity, po_message_t message, const char *file, size_t line,
                     size_t column, int multiline, const char *text) {
    (void)message, (void)column, (void)multiline;
    if (severity == PO_SEVERITY_WARNING)
        return;
    if (!parsing.failed)
        report_add(parsing.report,
                   (Origin){parsing.path, file && line < INT32_MAX ? (int32_t)line : 0},
                   "%.*s; `msgfmt --check` lists what to mend", (int)strcspn(text, "\n"), text);
    parsing.failed = true;
    if (severity == PO_SEVERITY_FATAL_ERROR)
        longjmp(parsing.escape, 1);
}

static void on_two_errors(int severity, po_message_t message, const char *file, size_t line,
                          size_t column, int multiline, const char *text, po_message_t other,
                          const char *other_file, size_t other_line, size_t other_column,
                          int other_multiline, const char *other_text) {
    (void)other, (void)other_file, (void)other_line, (void)other_column, (void)other_multiline,
        (void)other_text;
    on_error(severity, message, file, line, column, multiline, text);
}

static po_file_t read_with_library(const char *path) {
    static const struct po_xerror_handler handlers = {on_error, on_two_errors};
    if (setjmp(parsing.escape))
        return NULL;
    return po_file_read(path, &handlers);
}

/* What follows a prefix in a header, up to any of the `ends`; or null. */
static const char *header_value(Arena *arena, const char *header, const char *prefix,
                                const char *ends) {
    const char *found = header ? strstr(header, prefix) : NULL;
    found = found ? found + strlen(prefix) : NULL;
    return found ? trimmed(arena, found, strcspn(found, ends)) : NULL;
}

static Words wordings_of(Arena *arena, po_message_t message) {
    Words wordings = {0};
    const char *wording = po_message_msgstr(message);
    for (int form = 1; wording; wording = po_message_msgstr_plural(message, form++)) {
        if (!*wording || po_message_is_fuzzy(message))
            return (Words){0};
        Text text = {0};
        text_printable(&text, wording);
        VEC_PUSH_IN(arena, wordings, arena_take_text(arena, &text));
    }
    return wordings;
}

/* The library keeps no message's line, but gives the messages in order. So this moves `*text` past
 * the next line that starts one, and counts the lines in `*line`. */
static void pass_msgid(const char **text, int32_t *line) {
    for (bool found = false; !found && **text; ++*line) {
        const char *rest = after_prefix(*text + strspn(*text, " \t"), "msgid");
        found = rest && *rest != '_';
        *text += strcspn(*text, "\n");
        *text += **text == '\n';
    }
}

static bool take_entries(po_file_t file, const char *text, Origin origin, Arena *arena, PoFile *po,
                         Report *report) {
    const char *header = po_file_domain_header(file, NULL);
    const char *charset = header_value(arena, header, "charset=", " ;\n");
    const char *rule = header_value(arena, header, "plural=", ";\n");
    if (charset && !is_among(lower_case(arena_string(arena, charset)), " utf-8 ascii charset "))
        return report_add(report, origin, "it is in %.20s; convert it with `msgconv -t UTF-8`",
                          charset);
    /* A template has a word in place of the rule. */
    rule = rule && !same(rule, "EXPRESSION") ? rule : "n != 1";
    if (!plural_form(rule, 1, &(uint64_t){0}))
        return report_add(report, origin,
                          "'%.60s' is no plural rule of up to %d bytes; `msginit` writes the "
                          "language's Plural-Forms",
                          rule, LONGEST_PLURAL_RULE);
    *po = (PoFile){0};
    po_message_iterator_t messages = po_message_iterator(file, NULL);
    for (po_message_t message; (message = po_next_message(messages));) {
        if (po_message_is_obsolete(message))
            continue;
        pass_msgid(&text, &origin.line);
        if (!*po_message_msgid(message))
            continue;
        PoEntry entry = {.translation = {arena_string(arena, po_message_msgctxt(message)),
                                         arena_string(arena, po_message_msgid(message)),
                                         arena_string(arena, po_message_msgid_plural(message)),
                                         wordings_of(arena, message), rule},
                         .line = origin.line};
        po_filepos_t place;
        /* xgettext does not quote a path, so what comes before a space in one has no line. */
        for (int i = 0; (place = po_message_filepos(message, i)); i++)
            if (po_filepos_start_line(place) != SIZE_MAX)
                words_format(arena, &entry.places, "%s:%zu", po_filepos_file(place),
                             po_filepos_start_line(place));
        VEC_PUSH_IN(arena, po->entries, entry);
    }
    po_message_iterator_free(messages);
    return true;
}

/* The library reads only by name, and knows no byte order mark, so it gets a file in memory. */
bool po_parse(const char *text, const char *path, Arena *arena, PoFile *po, Report *report) {
    const Origin origin = {path, 0};
    const int memory = memfd_create("po", MFD_CLOEXEC);
    parsing.path = path;
    parsing.report = report;
    parsing.failed = memory < 0 || write(memory, text, strlen(text)) != (ssize_t)strlen(text);
    if (parsing.failed)
        report_add(report, origin, "cannot be read: %s", strerror(errno));
    po_file_t file =
        parsing.failed ? NULL : read_with_library(arena_format(arena, "/proc/self/fd/%d", memory));
    if (memory >= 0)
        close(memory);
    const bool ok = file && !parsing.failed && take_entries(file, text, origin, arena, po, report);
    if (file)
        po_file_free(file);
    return ok;
}

bool po_read(const char *path, Arena *arena, PoFile *po, Report *report) {
    CLEANUP(vec_free) Text text = {0};
    if (file_status(path).size > (int64_t)LARGEST_PO_MB << 20)
        return report_add(report, (Origin){path, 0},
                          "it is over the limit of %d MiB; split it among mods", LARGEST_PO_MB);
    return file_read_text(path, &text, report) &&
           po_parse(text_string(&text), path, arena, po, report);
}
