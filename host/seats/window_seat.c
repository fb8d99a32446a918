/* The seat at the window: keys and clicks become commands, one at a time as playback catches up. */
#include "base/clock.h"
#include "seats/aim.h"
#include "seats/session.h"

enum { BUFFERED_INPUTS = 64, FRAME_MS = 8, IDLE_MS = 30, HURRY = 3 };

typedef struct Player {
    Session *session;
    Playback playback;
    VEC(Input) inputs; /* given while playback was busy */
    Aim aim;
    Arena arena; /* of the overlay and of `actions` */
    Overlay overlay;
    Moves actions;       /* what each button does */
    const Catalog *seen; /* the catalog that `aim` and `actions` point into */
    tw_name digits[10];  /* the ability that each was last given to */
    bool wary;           /* a check has crashed the host, so none is run until the player asks */
    bool stale;          /* the overlay is out of date */
} Player;

static void give(Player *player, const char *line) {
    Session *session = player->session;
    char *own = mem_string(line); /* a binding's text goes with its catalog */
    Reply reply = {0};
    const State *before = session->match->state;
    aim_end(&player->aim);
    EACH (button, player->overlay.buttons)
        button->active = false;
    session_command(session, own, &reply);
    if (session->match->state != before)
        notices_clear(&player->playback.log);
    text_cut(&session->match->said, 0);
    playback_log(&player->playback, reply.ok ? text_string(&reply.text) : report_text(&reply.error),
                 !reply.ok);
    reply_free(&reply);
    free(own);
}

static void give_move(Player *player, Move move) {
    Text line = {0};
    move_print(&line, match_engine(player->session->match), &move);
    give(player, text_string(&line));
    VEC_FREE(line);
}

static void fire_if_aimed(Player *player) {
    if (player->aim.ability && aim_complete(&player->aim))
        give_move(player, player->aim.moves.items[0]);
}

static bool start_aiming(Player *player, const Ability *ability) {
    Text reason = {0};
    bool aiming = aim_begin(&player->aim, match_engine(player->session->match), ability, &reason);
    playback_log(&player->playback, text_string(&reason), true);
    VEC_FREE(reason);
    return aiming;
}

static void press_button(Player *player, size_t index) {
    if (index >= player->actions.count)
        return;
    const Move action = player->actions.items[index];
    if (!action.use.ability)
        give_move(player, action);
    else if (player->aim.ability == action.use.ability)
        aim_pick(&player->aim, aim_cell(&player->aim, player->aim.cursor));
    else
        start_aiming(player, action.use.ability);
}

static const Ability *click_ability(const Player *player) {
    const Catalog *catalog = player->session->match->state->catalog;
    const Ability *ability = catalog_get(catalog, TW_SPACE_ABILITY, catalog->content->click);
    return ability && ability->target_count ? ability : NULL;
}

/* A click that does nothing says why: by the ability's own refusal, if it is the only target. */
static void explain_miss(Player *player, Use use, tw_cell cell) {
    Text line = {0};
    if (use.ability->target_count == 1 && use.ability->targets[0].type == TW_CELL) {
        use.targets[0].cell = cell;
        give_move(player, (Move){.use = use});
    } else {
        text_format(&line, "no %s is legal at %d,%d", use.ability->decl.name, cell.x, cell.y);
        playback_log(&player->playback, text_string(&line), true);
        aim_end(&player->aim);
    }
    VEC_FREE(line);
}

static void click(Player *player, tw_cell cell) {
    Aim *aim = &player->aim;
    const Engine *engine = match_engine(player->session->match);
    if (aim->ability && (aim_pick(aim, cell) || aim->ability != click_ability(player)))
        return;
    if (!click_ability(player) || !start_aiming(player, click_ability(player)))
        return;
    tw_cell from = world_where(&engine->world, aim->moves.items[0].use.actor);
    if (aim_wants_direction(aim)) {
        if (!aim_pick_direction(aim, cell_toward(engine->world.catalog->geometry, from, cell)))
            aim_end(aim);
    } else if (!aim_pick(aim, cell)) {
        explain_miss(player, aim->moves.items[0].use, cell);
    }
}

static bool steer(Aim *aim, const char *key) {
    tw_direction direction = direction_named(key);
    if (same(key, "return") || same(key, "space"))
        aim_pick(aim, aim_cell(aim, aim->cursor));
    else if (direction && aim_wants_direction(aim))
        aim_pick_direction(aim, direction);
    else if (direction || same(key, "tab"))
        aim_move_cursor(aim, direction);
    else
        return false;
    return true;
}

static void press_key(Player *player, const char *key) {
    if (player->aim.ability && steer(&player->aim, key))
        return;
    for (size_t i = 0; i < player->overlay.buttons.count; i++) {
        if (same(player->overlay.buttons.items[i].key, key)) {
            press_button(player, i);
            return;
        }
    }
    aim_end(&player->aim);
    if (session_binding(player->session, key))
        give(player, session_binding(player->session, key));
}

static void take_input(Player *player, const Input *input) {
    player->session->carry->progress++;
    if (input->sort == INPUT_KEY)
        press_key(player, input->key);
    else if (input->sort == INPUT_BUTTON)
        press_button(player, input->button);
    else
        click(player, input->cell);
    fire_if_aimed(player);
    player->stale = true;
}

/* The key that [keys] binds to just this command, or else a free digit. An ability keeps its digit
 * while others come and go, for as long as there are enough. */
static const char *key_for(Player *player, const char *command, tw_name ability) {
    EACH (binding, player->seen->content->keys)
        if (same(binding->command, command))
            return arena_string(&player->arena, binding->key);
    int best = 0;
    int best_claim = 0;
    for (int digit = 1; digit <= 9; digit++) {
        const char *key = arena_format(&player->arena, "%d", digit);
        bool taken = session_binding(player->session, key);
        EACH (button, player->overlay.buttons)
            taken |= same(button->key, key);
        int claim = taken                                          ? 0
                    : !ability || player->digits[digit] == ability ? 3
                    : player->digits[digit]                        ? 1
                                                                   : 2;
        best = claim > best_claim ? digit : best;
        best_claim = GREATER(claim, best_claim);
    }
    if (ability)
        player->digits[best] = ability;
    return best ? arena_format(&player->arena, "%d", best) : " ";
}

static void add_button(Player *player, const char *verb, const char *name, Move action,
                       bool enabled) {
    const Button button = {key_for(player, arena_format(&player->arena, "%s %s", verb, name),
                                   action.use.ability ? action.use.ability->decl.id : 0),
                           name, enabled,
                           action.use.ability && action.use.ability == player->aim.ability};
    VEC_PUSH_IN(&player->arena, player->overlay.buttons, button);
    VEC_PUSH_IN(&player->arena, player->actions, action);
}

/* Such as `move`, which the arrows give with its target. */
static bool has_keys_of_its_own(Player *player, const Ability *ability) {
    const char *start = arena_format(&player->arena, "use %s ", ability->decl.name);
    EACH (binding, player->seen->content->keys)
        if (after_prefix(binding->command, start) && direction_named(binding->key))
            return true;
    return false;
}

/* One button serves all the seat's objects that have the ability, and each item that grants it. */
static bool add_ability_button(Engine *engine, const Use *use, void *data) {
    Player *player = data;
    if (has_keys_of_its_own(player, use->ability))
        return true;
    size_t index = 0;
    while (index < player->actions.count &&
           player->actions.items[index].use.ability != use->ability)
        index++;
    if (index == player->actions.count)
        add_button(player, "use", use->ability->decl.name, (Move){.use = *use}, false);
    Button *button = &player->overlay.buttons.items[index];
    if (!button->enabled && !engine_turn(engine)->over)
        button->enabled =
            player->wary || (seat_can_pay(engine, use) == TW_OK && ability_has_legal(engine, use));
    return true;
}

static void add_marks(Player *player, const Aim *aim) {
    for (size_t i = 0; i < aim->moves.count; i++)
        if (!i || !tw_same_cell(aim_cell(aim, i), aim_cell(aim, i - 1)))
            VEC_PUSH_IN(&player->arena, player->overlay.marks, aim_cell(aim, i));
}

static void show_aim(Player *player, Engine *engine) {
    const Aim *aim = &player->aim;
    Overlay *overlay = &player->overlay;
    const Ability *clicked = click_ability(player);
    if (aim->ability) {
        add_marks(player, aim);
        overlay->aiming = true;
        overlay->cursor = aim_cell(aim, aim->cursor);
        overlay->chosen = aim->last;
        overlay->prompt = arena_format(
            &player->arena, "%s%s: click, or %s; Esc cancels", aim->ability->decl.name,
            aim->needs_actor ? ", by whom" : "",
            aim_wants_direction(aim) ? "press an arrow" : "aim with the arrows and press Return");
    } else if (!player->wary && clicked && clicked->target_count == 1 &&
               clicked->targets[0].type != TW_DIRECTION) {
        Aim hint = {0};
        Text ignored = {0};
        aim_begin(&hint, engine, clicked, &ignored);
        add_marks(player, &hint);
        aim_end(&hint);
        VEC_FREE(ignored);
    }
}

static void make_overlay(Player *player) {
    Engine *engine = match_engine(player->session->match);
    const ChoiceArgs *choice = seat_choice(engine);
    const Catalog *catalog = player->seen = engine->world.catalog;
    arena_free(&player->arena);
    player->actions = (Moves){0};
    player->overlay = (Overlay){.cursor = TW_NOWHERE, .chosen = TW_NOWHERE};
    player->stale = false;
    player->playback.dirty = true;
    if (player->session->match->running) {
        player->overlay.prompt = "step mode: a command is in progress";
    } else if (choice) {
        for (uint32_t i = 0; i < choice->options.count; i++) {
            tw_name option = (tw_name)list_items(catalog->pool, choice->options)[i];
            add_button(player, "choose", catalog_text(catalog, option), (Move){.option = option},
                       true);
        }
        player->overlay.prompt =
            arena_format(&player->arena, "%s: %s", catalog_text(catalog, choice->seat),
                         catalog_text(catalog, choice->prompt));
    } else {
        engine->failed = false;
        Objects actors = {0};
        seat_actors(engine, &actors);
        EACH (actor, actors)
            ability_each_held(engine, *actor, add_ability_button, player);
        VEC_FREE(actors);
        show_aim(player, engine);
        Text result = {0};
        result_print(&result, engine);
        const char *ending = catalog->content->ending[engine_turn(engine)->winner != 0];
        player->overlay.banner =
            result.count ? arena_string(&player->arena, ending ? ending : result.items) : NULL;
        VEC_FREE(result);
    }
}

static void take_news(Player *player) {
    Match *match = player->session->match;
    const Catalog *before = match->state->catalog;
    match_poll(match, false);
    player->wary &= match->state->catalog == before;
    if (match->state->catalog != before || match->library.notices.count) {
        aim_end(&player->aim);
        player->stale = true;
    }
    EACH (notice, match->library.notices)
        playback_log(&player->playback, notice->text, notice->bad);
    session_print_notices(player->session);
}

static void draw(Window *window, Playback *playback, const Overlay *overlay) {
    if (playback->dirty)
        window_draw(window, playback, overlay);
    playback->dirty = false;
}

void seat_window(Session *session, Window *window) {
    Carry *carry = session->carry;
    Player player = {.session = session, .stale = true, .wary = carry->in_overlay};
    Playback *playback = &player.playback;
    playback_open(playback, session->match);
    if (carry->in_command)
        give(&player, carry->command);
    for (double clock = 0, last = clock_ms(); !carry->stop;) {
        double now = clock_ms();
        clock += (now - last) * (player.inputs.count ? HURRY : 1);
        last = now;
        take_news(&player);
        playback_advance(playback, clock);
        bool busy = playback_busy(playback);
        if (!busy && player.stale) {
            carry->in_overlay = true;
            make_overlay(&player);
            carry->in_overlay = false;
        }
        if (!busy && player.inputs.count) {
            const Input input = player.inputs.items[0];
            memmove(player.inputs.items, player.inputs.items + 1,
                    --player.inputs.count * sizeof input);
            take_input(&player, &input);
            continue;
        }
        draw(window, playback,
             busy ? &(Overlay){.buttons = {player.overlay.buttons.items,
                                           player.overlay.buttons.count, 0},
                               .cursor = TW_NOWHERE,
                               .chosen = TW_NOWHERE}
                  : &player.overlay);
        const Input input = window_wait(window, busy ? FRAME_MS : IDLE_MS, &playback->dirty);
        if (playback->dirty)
            carry->place = window_place(window);
        if (input.sort == INPUT_QUIT)
            break;
        /* A held key must not go on acting after it is let go. */
        if (input.sort && player.inputs.count < (input.repeated ? 1U : BUFFERED_INPUTS))
            VEC_PUSH(player.inputs, input);
    }
    aim_end(&player.aim);
    arena_free(&player.arena);
    VEC_FREE(player.inputs);
    playback_close(playback);
}

Answer window_ask(Session *session, Window *window, const char *question, const char *hint,
                  const char *no_key) {
    const Overlay overlay = {
        .cursor = TW_NOWHERE, .chosen = TW_NOWHERE, .banner = question, .banner_hint = hint};
    Playback playback;
    playback_open(&playback, session->match);
    Input input = {0};
    while (!session->carry->stop && input.sort != INPUT_QUIT && !same(input.key, "return") &&
           !same(input.key, no_key)) {
        draw(window, &playback, &overlay);
        input = window_wait(window, IDLE_MS, &playback.dirty);
    }
    playback_close(&playback);
    return same(input.key, "return") ? ANSWER_YES
           : same(input.key, no_key) ? ANSWER_NO
                                     : ANSWER_QUIT;
}

bool window_watch(Window *window, Playback *playback, const Carry *carry, double linger_ms,
                  const char *banner) {
    const Overlay overlay = {.cursor = TW_NOWHERE,
                             .chosen = TW_NOWHERE,
                             .prompt = "replay: Esc ends it",
                             .banner = banner};
    playback->dirty = true;
    for (double until = clock_ms() + linger_ms; playback_busy(playback) || clock_ms() < until;) {
        playback_advance(playback, clock_ms());
        draw(window, playback, &overlay);
        const Input input =
            window_wait(window, playback_busy(playback) ? FRAME_MS : IDLE_MS, &playback->dirty);
        if (carry->stop || input.sort == INPUT_QUIT || same(input.key, "escape"))
            return false;
    }
    return true;
}
