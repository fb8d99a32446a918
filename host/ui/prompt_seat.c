/* A person who types commands at a prompt, and is shown the map in text. */
#include "ui/line_seat.h"

#include "match/seat_views.h"

/* The lines and bars of the side panels, in a row. */
static void print_panels(Text *text, const Session *session, Engine *engine, Arena *arena) {
    PanelOutput panels = {.arena = arena};
    if (session->client)
        panels.listings[TW_PLAYERS] = client_list_players(session->client, arena);
    const char *gap = "";
    panels_run(engine, TW_BESIDE_BOARD,
               (tw_panel){.game = "", .actor = seat_first_actor(engine), .pointer = TW_NOWHERE},
               &panels);
    EACH (widget, panels.places[TW_BESIDE_BOARD]) {
        if (!widget->text || (widget->sort != TW_LINE && widget->sort != TW_BAR))
            continue;
        text_format(text, "%s%s", gap, session_words(session, arena, widget->text));
        if (widget->detail)
            text_format(text, " %s", session_words(session, arena, widget->detail));
        else if (widget->sort == TW_BAR)
            text_format(text, " %lld/%lld", (long long)widget->value, (long long)widget->max);
        gap = "   ";
    }
    report_free(&panels.failures);
}

/* A cell is one character wide, so a column gets only the first of its label. */
static void print_map(Text *text, const Engine *engine, Arena *arena) {
    const ViewSettings *view = &catalog_content(engine->world.catalog)->view;
    Text map = {0};
    int margin = 0;
    EACH (label, view->row_labels)
        margin = GREATER(margin, (int)strlen(*label) + 1);
    map_print(&map, &engine->world, level_in_play(engine));
    const char *row = arena_take_text(arena, &map);
    for (size_t y = 0, length; *row; y++, row += length) {
        length = strcspn(row, "\n") + 1;
        text_format(text, "%-*s", margin,
                    y < view->row_labels.count ? view->row_labels.items[y] : "");
        text_bytes(text, row, length);
    }
    if (!view->column_labels.count)
        return;
    text_format(text, "%*s", margin, "");
    EACH (label, view->column_labels)
        text_bytes(text, *label, utf8_read(*label, &(uint32_t){0}));
    text_add(text, "\n");
}

static void show_game(Session *session, Arena *arena) {
    Engine *engine = match_seen(session->match);
    const Catalog *catalog = engine->world.catalog;
    const ChoiceArgs *choice = seat_choice(engine);
    Text text = {0};
    text_format(&text, "%s\n",
                session_words(session, arena, catalog_text(catalog, engine_match(engine)->title)));
    print_map(&text, engine, arena);
    print_panels(&text, session, engine, arena);
    text_add(&text, engine_turn(engine)->over || choice ? "\n" : "");
    if (choice) {
        text_format(&text, "%s: %s (choose ",
                    session_words(session, arena, catalog_text(catalog, choice->seat)),
                    session_words(session, arena, catalog_text(catalog, choice->prompt)));
        field_print(&text, AS_TEXT, catalog->pool, NULL,
                    schema_field(&catalog_rules(catalog)->choice_args, "options"), choice);
        text_add(&text, ")");
    } else {
        Text result = {0};
        result_print(&result, engine);
        text_add(&text, session_words(session, arena, arena_take_text(arena, &result)));
    }
    print_line(session->out, "%s", arena_take_text(arena, &text));
}

static void greet(Session *session) {
    CLEANUP(arena_free) Arena arena = {0};
    CLEANUP(vec_free) Text keys = {0};
    EACH (binding, catalog_content(session->match->state->catalog)->keys)
        if (!after_prefix(binding->command, "view ") && !ends_with(binding->key, "click") &&
            !key_is_pad(binding->key) && binding->title &&
            binding_holds(binding, &match_engine(session->match)->world))
            text_format(&keys, "\n  %-10s %s", binding->key, binding->command);
    print_line(
        session->out, "%s",
        session_words(session, &arena,
                      TW_WORDS("Type a command, then Return.\n'legal' lists your moves, 'help' all "
                               "commands, and 'quit' ends.")));
    if (keys.count)
        print_line(session->out, "%s%s", session_words(session, &arena, TW_WORDS("Short forms:")),
                   text_string(&keys));
}

/* A number that changes whenever the game does. A client first waits for its move. */
static uint64_t game_version(Session *session) {
    if (!session->client)
        return engine_hash(match_engine(session->match));
    session_await_move(session);
    line_seat_tell_news(session);
    return session->client->news;
}

/* Asks about a command that would lose progress, unless the lines come from a file or a pipe. */
static bool is_confirmed(Session *session, const char *command) {
    const char *question = session_question(session, command);
    if (!question || view_line(command) || !stream_is_terminal(stdin) ||
        session->tracker->in_command)
        return true;
    CLEANUP(arena_free) Arena arena = {0};
    fprintf(session->out, "%s %s [y/N] ", session_words(session, &arena, question),
            session_words(session, &arena, TW_WORDS("Undo cannot bring your progress back.")));
    fflush(session->out);
    line_finish(session->lines);
    CLEANUP(vec_free) Text answer = {0};
    const char *problem;
    return line_seat_wait(session, &answer, &problem) &&
           (after_word(text_string(&answer), "y") || after_word(text_string(&answer), "yes"));
}

int seat_prompt(Session *session) {
    session->at_prompt = true;
    if (!session->tracker->progress && !session->tracker->in_command)
        greet(session);
    line_seat_begin(session);
    Arena arena = {0};
    CLEANUP(vec_free) Text line = {0};
    uint64_t shown = ~engine_hash(match_engine(session->match));
    for (const char *problem;; line_finish(session->lines)) {
        session_print_notices(session);
        uint64_t now = game_version(session);
        if (shown != now)
            show_game(session, &arena);
        shown = now;
        fputs(stream_is_terminal(stdin) && !session->tracker->in_command ? "> " : "", session->out);
        fflush(session->out);
        if (!line_seat_wait(session, &line, &problem))
            break;
        const char *word = trimmed(&arena, text_string(&line), line.count);
        const char *bound = arena_string(&arena, session_binding(session, word));
        const char *command = bound ? key_commands(&arena, word, bound).items[0] : word;
        if (view_verb_of_line(command, NULL) == VIEW_QUIT || same(word, "exit"))
            break;
        if (problem || is_confirmed(session, command))
            line_seat_take(session, NULL, command, problem);
        arena_free(&arena);
    }
    arena_free(&arena);
    return 0;
}
