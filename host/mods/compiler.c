#include "mods/compiler.h"

#include "base/hash.h"
#include "mods/watchdog.h"
#include "os/clock.h"
#include "os/finished_file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PATIENCE_MS = 120000, TICK_MS = 5 };

/* The compiler undoes one escaping, and the assembler the other. */
static void add_assembler_string(Text *code, const char *text) {
    text_add(code, "\"");
    for (; *text; text++)
        text_format(code, "\\\\%03o", (unsigned char)*text);
    text_add(code, "\"");
}

static bool write_content(Arena *arena, const Compilation *job, const char *path, Report *report) {
    Text code = {0};
    size_t errors = report->count;
    size_t folder_length = strlen(path_join(arena, job->mod->folder, ""));
    text_add(&code, "#include <turnwise/plugin.h>\n");
    EACH (file, job->content) {
        Text text = {0};
        if (!path_is_within(*file, job->mod->folder)) {
            report_add(report, (Origin){*file, 0},
                       "is a link that leads outside the mod's folder; copy the file into it");
        } else if (!ends_with(*file, ".ini")) {
            text_add(&code, "TW_EMBED(");
            add_assembler_string(&code, *file + folder_length);
            text_add(&code, ", ");
            add_assembler_string(&code, *file);
            text_add(&code, ");\n");
        } else if (file_await_text(*file, &text, DECODE_STRICT, NULL, report)) {
            text_add(&code, "__asm__(\".pushsection .turnwise.content,\\\"aR\\\"\\n.asciz \\\"\"");
            add_assembler_string(&code, text_string(&text));
            text_add(&code, "\"\\\"\\n.popsection\");\n");
        }
        VEC_FREE(text);
    }
    unlink(path);
    bool ok = report->count == errors && file_create(path, code.items, code.count, report);
    VEC_FREE(code);
    return ok;
}

static void add_words(Arena *arena, Words *command, const char *text) {
    const Words words = split(arena, text, " \t\n");
    EACH (word, words)
        VEC_PUSH_IN(arena, *command, *word);
}

static Words command_for(Compiler *compiler, const Compilation *job, const char *content) {
    Arena *arena = &compiler->arena;
    Words command = {0};
    add_words(arena, &command, getenv("CC"));
    add_words(arena, &command, command.count ? "" : "cc");
    /* Without the first two, a misspelt function would only be found out by the loader. */
    add_words(arena, &command,
              "-Werror=implicit-function-declaration -Wl,--no-undefined -Wall -O2 -g -shared -fPIC "
              "-fvisibility=hidden");
    EACH (folder, job->includes)
        VEC_PUSH_IN(arena, command, arena_format(arena, "-I%s", *folder));
    /* So that TW_EMBED finds a path from the source's folder. */
    add_words(arena, &command, "-Xassembler");
    VEC_PUSH_IN(arena, command, arena_format(arena, "-I%s", job->mod->folder));
    EACH (file, job->mod->code)
        VEC_PUSH_IN(arena, command,
                    arena_format(arena, "%s%s", strchr("-@", **file) ? "./" : "", *file));
    if (job->content.count)
        VEC_PUSH_IN(arena, command, content);
    add_words(arena, &command, getenv("CFLAGS"));
    add_words(arena, &command, "-lm -o");
    VEC_PUSH_IN(arena, command, compiler->draft);
    VEC_PUSH_IN(arena, command, NULL);
    return command;
}

static _Noreturn void be_compiler(const Words *command, const char *log) {
    /* A group of its own, so that it can be ended with all that it starts. */
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int out = open(log, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600);
    int nothing = open("/dev/null", O_RDONLY | O_CLOEXEC);
    if (out < 0 || nothing < 0)
        _exit(EXIT_FAILURE);
    dup2(nothing, STDIN_FILENO);
    dup2(out, STDOUT_FILENO);
    dup2(out, STDERR_FILENO);
    setenv("LC_ALL", "C", true);
    execvp(command->items[0], (char *const *)command->items);
    dprintf(STDERR_FILENO, "%s: error: it cannot be run: %s; install a C compiler, or set CC\n",
            command->items[0], strerror(errno));
    _exit(EXIT_FAILURE);
}

bool compiler_start(Compiler *compiler, const Store *store, const Compilation *job,
                    Report *report) {
    Arena *arena = &compiler->arena;
    /* A compiler may outlive a host that crashed, and must not write over the next one's files. */
    uint64_t key = hash_bytes(job->output, strlen(job->output)) + (uint64_t)getpid();
    const char *content = build_store_path(store, arena, key, "content.c");
    compiler->output = arena_string(arena, job->output);
    compiler->draft = build_store_path(store, arena, key, "draft");
    compiler->log = build_store_path(store, arena, key, "log");
    compiler->started = clock_ms();
    unlink(compiler->draft);
    const Words command = command_for(compiler, job, content);
    if (!job->content.count || write_content(arena, job, content, report)) {
        compiler->pid = fork();
        if (compiler->pid == 0)
            be_compiler(&command, compiler->log);
        if (compiler->pid > 0) {
            setpgid(compiler->pid, 0);
            return true;
        }
        report_add(report, NO_ORIGIN, "cannot start the compiler: %s", strerror(errno));
    }
    compiler_stop(compiler);
    return false;
}

static void end_process(Compiler *compiler) {
    kill(-compiler->pid, SIGKILL);
    while (waitpid(compiler->pid, &compiler->status, 0) < 0 && errno == EINTR)
        continue;
    compiler->pid = 0;
}

bool compiler_done(Compiler *compiler, bool wait) {
    while (compiler->pid > 0) {
        if (waitpid(compiler->pid, &compiler->status, WNOHANG) != 0)
            compiler->pid = 0;
        else if (clock_ms() - compiler->started > PATIENCE_MS)
            end_process(compiler);
        else if (wait)
            poll(NULL, 0, TICK_MS);
        else
            return false;
    }
    return true;
}

static bool put_in_place(Compiler *compiler, Report *report) {
    Arena *arena = &compiler->arena;
    const char *beside = path_join(arena, path_folder(arena, compiler->output),
                                   arena_format(arena, ".turnwise-%d", getpid()));
    Text bytes = {0};
    Report ignored = {0};
    bool ok = file_read(compiler->draft, &bytes, &ignored) &&
              file_create(beside, bytes.items, bytes.count, &ignored) &&
              rename(beside, compiler->output) == 0;
    if (!ok)
        report_add(report, (Origin){compiler->output, 0}, "cannot be written: %s", strerror(errno));
    unlink(beside);
    report_free(&ignored);
    VEC_FREE(bytes);
    return ok;
}

bool compiler_finish(Compiler *compiler, Text *said, Report *report) {
    file_read_text(compiler->log, said, DECODE_LENIENT, report);
    bool built = compiler->status == 0 && file_exists(compiler->draft);
    if (!built && (!said->count || !WIFEXITED(compiler->status)))
        report_add(report, (Origin){compiler->output, 0}, "the compiler ended in %s, and made none",
                   ending_text(&compiler->arena, compiler->status));
    built = built && put_in_place(compiler, report);
    compiler_stop(compiler);
    return built;
}

void compiler_stop(Compiler *compiler) {
    if (compiler->pid > 0)
        end_process(compiler);
    arena_free(&compiler->arena);
    *compiler = (Compiler){0};
}
