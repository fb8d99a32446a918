/* What the fuzz targets share. A target takes any bytes, and aborts if a promise is broken. */
#ifndef TESTS_FUZZ_FUZZ_H
#define TESTS_FUZZ_FUZZ_H

#include "commands/command.h"
#include "content/content.h"

typedef struct Bytes {
    const char *bytes;
    size_t size;
} Bytes;

/* Each returns whether the input was taken as good, in whole or in part. */
bool fuzz_ini(Bytes input, Arena *arena);
bool fuzz_rules(Bytes input, Arena *arena);
bool fuzz_lua(Bytes input, Arena *arena);
bool fuzz_maps(Bytes input, Arena *arena);
bool fuzz_fen(Bytes input, Arena *arena);
bool fuzz_commands(Bytes input, Arena *arena);
bool fuzz_filters(Bytes input, Arena *arena);
bool fuzz_keys(Bytes input, Arena *arena);
bool fuzz_screens(Bytes input, Arena *arena);
bool fuzz_catalog(Bytes input, Arena *arena);
bool fuzz_ini_edit(Bytes input, Arena *arena);
bool fuzz_settings(Bytes input, Arena *arena);
bool fuzz_refusals(Bytes input, Arena *arena);
bool fuzz_log_start(Bytes input, Arena *arena);
bool fuzz_web_ini(Bytes input, Arena *arena);
bool fuzz_clock(Bytes input, Arena *arena);
bool fuzz_unseen(Bytes input, Arena *arena);
bool fuzz_manifest(Bytes input, Arena *arena);
bool fuzz_side_module(Bytes input, Arena *arena);
bool fuzz_saves(Bytes input, Arena *arena);
bool fuzz_server(Bytes input, Arena *arena);
bool fuzz_client(Bytes input, Arena *arena);

/* targets.c. The flag --target=NAME picks one. */

int LLVMFuzzerInitialize(int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
bool target_run(Bytes input);

_Noreturn void broken(const char *promise, const char *detail);
#define PROMISE(condition, detail) ((condition) ? (void)0 : broken(#condition, detail))

/* Takes the next piece off an input that holds several, each ended by a line "%%". */
Bytes next_piece(Bytes *input);
/* The path of a file in memory, which holds the input until the next call. */
const char *input_as_file(Bytes input, Arena *arena);

/* table.c: the one match of a process. */

typedef struct Table {
    const char *game;
    const char *map, *override; /* or null */
    bool served;
} Table;

#define SMALL_GAME TESTS_FOLDER "/fuzz/game"

enum { MOST_NAMES = 20000 }; /* past which table_restart drops them all */

/* The match, which is opened on the first call. It keeps no save. */
Match *table_match(const Table *table);
/* The same, at its start. */
Match *table_restart(const Table *table);
/* Drops the state and all names, and builds the game's catalog with one more layer. Or null. */
Catalog *table_rebuild(Match *match, Bytes layer);
/* Gives the game's one script another text, for table_rebuild to load. */
void table_set_script(const char *text);
/* Takes the catalog over, and starts on a map that has no file. `files` is as for map_read. */
bool table_start(Match *match, Catalog *catalog, const char *map, const char *files);
/* Runs a line, and checks that its reply is well formed and that a refusal changed nothing. */
bool table_command(Match *match, const char *line);
/* Looks at the world, uses each ability that is legal, and checks that undo takes it all back. */
void table_play(Match *match, Arena *arena);

#endif
