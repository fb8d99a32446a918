/* libFuzzer's entry points, and the choice of a target. */
#include "fuzz.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

static const struct Target {
    const char *name;
    bool (*run)(Bytes input, Arena *arena);
} targets[] = {
    {"ini", fuzz_ini},           {"rules", fuzz_rules},       {"maps", fuzz_maps},
    {"commands", fuzz_commands}, {"filters", fuzz_filters},   {"manifest", fuzz_manifest},
    {"saves", fuzz_saves},       {"server", fuzz_server},     {"client", fuzz_client},
    {"keys", fuzz_keys},         {"catalog", fuzz_catalog},   {"unseen", fuzz_unseen},
    {"clock", fuzz_clock},       {"fen", fuzz_fen},           {"lua", fuzz_lua},
    {"screens", fuzz_screens},   {"ini_edit", fuzz_ini_edit}, {"side_module", fuzz_side_module},
    {"settings", fuzz_settings}, {"refusals", fuzz_refusals}, {"log_start", fuzz_log_start},
    {"web_ini", fuzz_web_ini}};

static const struct Target *chosen;

// NOLINTNEXTLINE(readability-non-const-parameter): libFuzzer's prototype
int LLVMFuzzerInitialize(int *count, char ***words) {
    const char *name = *count > 1 ? after_prefix((*words)[1], "--target=") : NULL;
    for (size_t i = 0; name && i < COUNT_OF(targets); i++)
        chosen = same(name, targets[i].name) ? &targets[i] : chosen;
    if (chosen)
        return 0;
    fputs("the first argument must be --target=NAME, with one of:", stderr);
    for (size_t i = 0; i < COUNT_OF(targets); i++)
        fprintf(stderr, " %s", targets[i].name);
    fputs("\n", stderr);
    exit(2);
}

bool target_run(Bytes input) {
    Arena arena = {0};
    bool taken = chosen->run(input, &arena);
    arena_free(&arena);
    return taken;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    target_run((Bytes){(const char *)bytes, size});
    return 0;
}

/* On standard output, since a server's log has libFuzzer close standard error. */
void broken(const char *promise, const char *detail) {
    printf("broken promise: %s: %.2000s\n", promise, detail);
    fflush(stdout);
    abort();
}

Bytes next_piece(Bytes *input) {
    static const char mark[] = "\n%%\n";
    const char *end = memmem(input->bytes, input->size, mark, strlen(mark));
    const Bytes piece = {input->bytes, end ? (size_t)(end - input->bytes) : input->size};
    size_t taken = piece.size + (end ? strlen(mark) : 0);
    *input = (Bytes){input->bytes + taken, input->size - taken};
    return piece;
}

const char *input_as_file(Bytes input, Arena *arena) {
    static int file = -1;
    if (file < 0)
        file = memfd_create("input", 0);
    PROMISE(ftruncate(file, 0) == 0 &&
                pwrite(file, input.bytes, input.size, 0) == (ssize_t)input.size,
            "the input cannot be written");
    return arena_format(arena, "/proc/self/fd/%d", file);
}
