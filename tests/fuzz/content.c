/* The targets that read a game's files: INI content, rules, Lua and maps. */
#include "fuzz.h"
#include "os/file.h"
#include "view/panel_abi.h"

static const char room[] = "######\n#@r..#\n#..r.#\n######\n";

static bool play_with_layer(const Table *table, Bytes input, Arena *arena) {
    Match *match = table_match(table);
    Catalog *catalog = table_rebuild(match, input);
    if (!catalog)
        return false;
    bool digs = config_section(catalog, "depth", "1");
    bool started = table_start(match, catalog, digs ? NULL : room, NULL);
    if (started)
        table_play(match, arena);
    return started;
}

/* The input is a mod's file, on a game that has every plugin with a section of its own. */
bool fuzz_ini(Bytes input, Arena *arena) {
    const Table table = {
        .game = SMALL_GAME,
        .override =
            "game.plugins+=depths, cooldown, cards, hud, slide, pop, effects, paths, march"};
    return play_with_layer(&table, input, arena);
}

/* The same with fewer plugins, and inside a rule from its first line. */
bool fuzz_rules(Bytes input, Arena *arena) {
    const char *text =
        arena_format(arena, "[rule input]\n%s", arena_slice(arena, input.bytes, input.size));
    return play_with_layer(&(const Table){.game = SMALL_GAME}, (Bytes){text, strlen(text)}, arena);
}

/* Each screen is drawn as if it had been opened, for a window and for a terminal. */
static void draw_screens(Match *match, Arena *arena, int32_t page) {
    Engine *engine = match_engine(match);
    EACH_DECL (const Panel, panel, engine->world.catalog, SPACE_PANEL) {
        for (int32_t line = 1; panel->place == TW_SCREEN && line <= 2; line++) {
            PanelOutput panels = {.arena = arena, .opened_screen = panel->decl.id};
            panels_run(engine, TW_SCREEN,
                       (tw_panel){.game = "", .line = line, .page = page, .focus = page}, &panels);
            report_free(&panels.failures);
        }
    }
}

/* The input is a mod's file for the plugin `screens`. Its screens are played through and drawn. */
bool fuzz_screens(Bytes input, Arena *arena) {
    enum { STEPS = 3 };
    const Table table = {.game = SMALL_GAME, .override = "game.plugins+=hud, screens"};
    if (!play_with_layer(&table, input, arena))
        return false;
    Match *match = table_match(&table);
    for (int32_t step = 0; step < STEPS; step++) {
        draw_screens(match, arena, step);
        Moves moves = {0};
        Text line = {0};
        if (seat_legal_checked(match_engine(match), &moves) == TW_OK && moves.count)
            move_print(&line, match_engine(match), &moves.items[moves.count - 1]);
        VEC_FREE(moves);
        table_command(match, arena_take_text(arena, &line));
    }
    return true;
}

/* The input's pieces are a script in Lua, and then INI. */
bool fuzz_lua(Bytes input, Arena *arena) {
    const Table table = {.game = SMALL_GAME, .override = "game.plugins+=paths, input"};
    const Bytes script = next_piece(&input);
    table_match(&table);
    table_set_script(arena_slice(arena, script.bytes, script.size));
    return play_with_layer(&table, input, arena);
}

static bool decode(Text *text, Bytes piece) {
    Report report = {0};
    bool ok = text_decode(text, piece.bytes, piece.size, "map", &report);
    report_free(&report);
    return ok;
}

/* The input's pieces are a map in any format, and then the path and text of each of its files. */
bool fuzz_maps(Bytes input, Arena *arena) {
    const Table table = {.game = SMALL_GAME,
                         .override = "game.plugins+=movingai, tiled, xsb, entrance"};
    Match *match = table_match(&table);
    Text map = {0};
    Text files = {0};
    bool ok = decode(&map, next_piece(&input));
    while (ok && input.size) {
        const Bytes path = next_piece(&input);
        text_format(&files, "%s\xff", arena_slice(arena, path.bytes, path.size));
        ok = decode(&files, next_piece(&input));
        text_add(&files, "\xff");
    }
    ok = ok && table_start(match, table_rebuild(match, (Bytes){"", 0}), text_string(&map),
                           text_string(&files));
    if (ok)
        table_command(match, "use wait");
    VEC_FREE(map);
    VEC_FREE(files);
    return ok;
}

/* The input is a map for chess, whose moves must then be listed, made and taken back. */
bool fuzz_fen(Bytes input, Arena *arena) {
    Match *match = table_match(&(const Table){.game = "chess"});
    Text map = {0};
    const bool ok = decode(&map, input) && table_start(match, table_rebuild(match, (Bytes){"", 0}),
                                                       text_string(&map), NULL);
    if (ok) {
        PROMISE(table_command(match, "fen") && table_command(match, "legal notation"),
                text_string(&map));
        table_play(match, arena);
    }
    VEC_FREE(map);
    return ok;
}
