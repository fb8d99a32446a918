/* The seat at the window: keys and clicks become commands, one at a time as playback catches up. */
#include "base/clock.h"
#include "seats/player.h"

enum { BUFFERED_INPUTS = 64, HURRY = 3 };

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

void seat_window(Session *session, Window *window) {
    Carry *carry = session->carry;
    Player player = {.session = session, .stale = true, .wary = carry->in_overlay};
    Playback *playback = &player.playback;
    playback_open(playback, session->match);
    if (carry->in_command) {
        give(&player, carry->command);
        notices_clear(&playback->log); /* the notice of the recovery says the same, and more */
    }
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
        draw_if_dirty(window, playback,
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
