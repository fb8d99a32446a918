/* The target that reads a save's blobs. SQLite reads the file around them. Checksums are made to
 * fit and hashes are not compared, since whoever forges a save can get both right. */
#include "fuzz.h"
#include "match/migration/migrate.h"
#include "save/save.h"

static Text checksummed(Bytes piece) {
    Text blob = {0};
    text_bytes(&blob, piece.bytes, piece.size);
    codec_add_checksum(&(Codec){.out = &blob});
    return blob;
}

static bool is_playable(const State *state) {
    const Rules *rules = catalog_rules(state->catalog);
    return world_get(&state->engine.world, TW_GAME, rules->turn) &&
           world_get(&state->engine.world, TW_GAME, rules->match);
}

/* As save_read_snapshot. */
static bool read_snapshot(Save *save, Bytes *input, State **state) {
    bool ok = true;
    for (int column = 0; ok && column < 3; column++) {
        Text blob = checksummed(next_piece(input));
        Codec codec = codec_reader(save->pool, &save->names, blob.items, blob.count);
        if (column == 0)
            *state = state_new(decode_outline(&codec), NULL);
        else if (column == 1)
            code_snapshot(&codec, *state);
        else
            code_history(&codec, (*state)->catalog, state_history(*state));
        ok = !codec.damaged && (column == 0 || is_playable(*state));
        VEC_FREE(blob);
    }
    return ok;
}

static bool read_command(Save *save, Bytes piece, State *state, Arena *arena) {
    if (!piece.size)
        return false;
    const Bytes rest = {piece.bytes + 1, piece.size - 1};
    Report report = {0};
    Text blob = checksummed(rest);
    const LogEntry entry = {.sort = (LogSort)(*piece.bytes & 3),
                            .text = arena_slice(arena, rest.bytes, rest.size),
                            .changes = blob.items,
                            .size = blob.count};
    save_apply(save, state, &entry, &report);
    report_free(&report);
    VEC_FREE(blob);
    return is_playable(state);
}

/* The input's pieces are the names, a line each; a snapshot's outline, state and history; and then
 * commands, each a digit for its LogSort and its changes, or for an undo or a redo its text. */
bool fuzz_saves(Bytes input, Arena *arena) {
    Match *match = table_match(&(const Table){.game = SMALL_GAME});
    Catalog *catalog = table_rebuild(match, (Bytes){"", 0});
    Save save = {.path = "input.save", .pool = match->pool};
    const Bytes piece = next_piece(&input);
    const Words names = split(arena, arena_slice(arena, piece.bytes, piece.size), "\n");
    EACH (name, names)
        saved_names_read(&save.names, &match->pool->names, *name);
    bool ok = read_snapshot(&save, &input, &match->state);
    while (ok && input.size)
        ok = read_command(&save, next_piece(&input), match->state, arena);
    saved_names_free(&save.names);
    Report report = {0};
    ok = ok && migrate_check(match->state, catalog, NULL, &report);
    report_free(&report);
    if (!ok) {
        catalog_free(catalog);
        return false;
    }
    migrate_apply(match->state, catalog);
    static const char *const lines[] = {"queue", "seen map", "find",  "why hero.life.hp",
                                        "undo",  "redo",     "undo 2"};
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        table_command(match, lines[i]);
    table_play(match, arena);
    return true;
}
