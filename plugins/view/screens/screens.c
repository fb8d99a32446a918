/* Screens from INI: title, dialogue, shop, map of missions and results. This file puts them up and
 * carries out their options. A screen is a choice that the queue waits for, so saves, undo, bots
 * and the network need nothing more. docs/screens.md describes it. */
#include "story.h"

TW_PLUGIN("screens", "1.1.0", "needs = hud");

typedef struct {
    tw_list done;
} Story;

typedef struct {
    tw_name screen, seat;
} Visit;

const Screens *story_screens(tw_ctx *tw) {
    static const Screens none;
    const Screens *own = tw_get(tw, TW_GAME, TW_ID(part, "screens"));
    return own ? own : &none;
}

bool story_has(tw_ctx *tw, const Option *option) {
    const Story *so_far = tw_get(tw, TW_GAME, TW_ID(part, "story"));
    for (uint32_t i = 0; so_far && i < so_far->done.count; i++)
        if (tw_item(tw, so_far->done, i) == option->name)
            return true;
    return false;
}

static void note_done(tw_ctx *tw, const Option *option) {
    if (story_has(tw, option))
        return;
    Story *so_far = tw_add(tw, TW_GAME, TW_ID(part, "story"));
    so_far->done = tw_push(tw, so_far->done, option->name);
}

tw_value story_purse(tw_ctx *tw, const Screen *screen) {
    return screen->purse.id ? tw_read(tw, tw_named(tw, screen->purse_owner), screen->purse) : 0;
}

Availability story_offers(tw_ctx *tw, const Screen *screen, const Option *option) {
    if ((option->condition && !script_holds(tw, option->condition)) ||
        script_holds(tw, option->exception))
        return HIDDEN;
    for (uint32_t i = 0; i < option->after_count; i++)
        if (!story_has(tw, option->after[i]))
            return LOCKED;
    return option->once && story_has(tw, option)                      ? USED_UP
           : option->price && option->price > story_purse(tw, screen) ? TOO_DEAR
                                                                      : OPEN;
}

static bool is_open_move(tw_ctx *tw, const Screen *screen, const Option *option) {
    return !option->command && story_offers(tw, screen, option) == OPEN;
}

static bool has_moves(tw_ctx *tw, const Screen *screen) {
    for (uint32_t i = 0; i < screen->option_count; i++)
        if (is_open_move(tw, screen, screen->options[i]))
            return true;
    return false;
}

bool story_ends_at(tw_ctx *tw, const Screen *screen) {
    return tw_read(tw, TW_GAME, TW_ID(field, "turn.over")) &&
           !tw_read(tw, TW_GAME, TW_ID(field, "campaign.go")) && !screen->next &&
           screen->sort != SHOP && !has_moves(tw, screen);
}

bool story_may_continue(tw_ctx *tw, const Screen *screen) {
    return !story_ends_at(tw, screen) &&
           (screen->sort == SHOP || screen->leave || !has_moves(tw, screen));
}

bool story_has_next_level(tw_ctx *tw) {
    return !tw_read(tw, TW_GAME, TW_ID(field, "campaign.last")) &&
           (tw_read(tw, TW_GAME, TW_ID(field, "campaign.next")) ||
            (tw_has_won(tw, story_screens(tw)->seat) &&
             tw_read(tw, TW_GAME, TW_ID(field, "match.level")) <
                 tw_read(tw, TW_GAME, TW_ID(field, "match.levels"))));
}

static const char *moves_of(tw_ctx *tw, const Screen *screen) {
    size_t size = sizeof "continue";
    for (uint32_t i = 0; i < screen->option_count; i++)
        size += strlen(tw_text(tw, screen->options[i]->name)) + 1;
    char *all = tw_scratch(tw, size);
    size_t length =
        (size_t)snprintf(all, size, "%s", story_may_continue(tw, screen) ? "continue" : "");
    for (uint32_t i = 0; i < screen->option_count; i++)
        if (is_open_move(tw, screen, screen->options[i]))
            length += (size_t)snprintf(all + length, size - length, "%s%s", length ? "," : "",
                                       tw_text(tw, screen->options[i]->name));
    return all;
}

/* With no screen, it takes away the one that is up. */
static tw_status run_present(tw_ctx *tw, const tw_act *act) {
    const Visit *visit = act->args;
    const Screen *screen = screen_named(act->user, visit->screen);
    Screens *own = tw_add(tw, TW_GAME, TW_ID(part, "screens"));
    own->showing = screen ? screen->name : 0;
    own->seat = visit->seat;
    if (!screen || story_ends_at(tw, screen))
        return TW_OK;
    return TW_ASK_SEAT(tw, .seat = visit->seat, .prompt = tw_text(tw, screen->name),
                       .options = moves_of(tw, screen), .owner = TW_GAME, .args = visit,
                       .then = TW_ID(action, "answer_screen"));
}

static tw_status carry_out(tw_ctx *tw, const Screen *screen, const Option *option) {
    if (option->price)
        tw_write(tw, tw_named(tw, screen->purse_owner), screen->purse,
                 story_purse(tw, screen) - option->price);
    if (option->level) {
        if (option->level > tw_read(tw, TW_GAME, TW_ID(field, "match.levels")))
            return tw_fail(tw, "the option '%s' leads to level %d, which the game lacks",
                           tw_text(tw, option->name), option->level);
        tw_write(tw, TW_GAME, TW_ID(field, "campaign.next"), option->level);
        tw_write(tw, TW_GAME, TW_ID(field, "campaign.last"), false);
        tw_write(tw, TW_GAME, TW_ID(field, "campaign.go"), true);
    } else {
        note_done(tw, option);
    }
    if (option->kind && !tw_named(tw, screen->holder))
        return tw_fail(tw, "no object is called '%s', the holder of the screen '%s'",
                       tw_text(tw, screen->holder), tw_text(tw, screen->name));
    return option->kind ? tw_move_into(tw, tw_spawn(tw, option->kind, TW_NOWHERE),
                                       tw_named(tw, screen->holder))
                        : TW_OK;
}

/* The screen comes up again after a purchase, or if the choice is vetoed or no longer open. */
static tw_status run_answer(tw_ctx *tw, const tw_act *act) {
    Visit visit = *(const Visit *)act->args;
    const Screen *screen = screen_named(act->user, visit.screen);
    const Option *option = NULL;
    for (uint32_t i = 0; screen && i < screen->option_count; i++)
        option = screen->options[i]->name == act->answer ? screen->options[i] : option;
    if (screen && (!option || is_open_move(tw, screen, option)) &&
        TW_SEND(tw, TW_GAME, TW_ID(event, "chosen"), {"screen", visit.screen},
                {"option", act->answer}, {"seat", visit.seat}) == TW_OK) {
        if (option && carry_out(tw, screen, option) == TW_FAILED)
            return TW_FAILED;
        visit.screen = option && option->next           ? option->next
                       : option && screen->sort == SHOP ? screen->name
                       : option && option->level        ? 0
                                                        : screen->next;
    }
    return tw_yield(tw, TW_ID(action, "present_screen"), TW_GAME, &visit);
}

static tw_status put_up(tw_ctx *tw, tw_when when, tw_name screen, tw_name seat) {
    const Visit visit = {screen, seat ? seat : tw_seat(tw, 0)};
    return screen ? tw_queue(tw, when, TW_ID(action, "present_screen"), TW_GAME, &visit,
                             (tw_trigger){0})
                  : TW_OK;
}

static tw_status hear_show(tw_ctx *tw, const tw_heard *heard) {
    const tw_name screen = (tw_name)tw_get_arg(tw, "screen");
    return screen_named(heard->user, screen)
               ? put_up(tw, TW_YIELD, screen, (tw_name)tw_get_arg(tw, "seat"))
               : tw_fail(tw, "there is no [screen %s] to show", tw_text(tw, screen));
}

static tw_status hear_start(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    return put_up(tw, TW_YIELD, story_screens(tw)->start, 0);
}

static tw_status hear_end(tw_ctx *tw, const tw_heard *heard) {
    const Script *script = heard->user;
    if (!tw_read(tw, TW_GAME, TW_ID(field, "turn.over")))
        return TW_OK;
    const bool won = tw_has_won(tw, tw_seat(tw, 0));
    for (const Option *option = script->options; won && option; option = option->earlier)
        if (option->level == tw_read(tw, TW_GAME, TW_ID(field, "match.level")))
            note_done(tw, option);
    return put_up(tw, TW_APPEND, won ? story_screens(tw)->won : story_screens(tw)->lost, 0);
}

void tw_setup(tw_ctx *tw) {
    Script *script = script_declare(tw);
    const tw_schema visit =
        TW_SCHEMA(Visit, TW_FIELD_AS(Visit, screen, "name"), TW_FIELD_AS(Visit, seat, "name"));
    TW_PART(tw, "screens", Screens, TW_FIELD_AS(Screens, start, "name of screen"),
            TW_FIELD_AS(Screens, won, "name of screen"),
            TW_FIELD_AS(Screens, lost, "name of screen"), TW_FIELD_AS(Screens, showing, "name"),
            TW_FIELD_AS(Screens, seat, "name"));
    TW_PART(tw, "story", Story, TW_FIELD_AS(Story, done, "list of name"));
    TW_ACTION(tw, .name = "present_screen", .args = visit, .run = run_present, .user = script);
    TW_ACTION(tw, .name = "answer_screen", .args = visit, .run = run_answer, .user = script);
    TW_EVENT(tw, .name = "chosen",
             .fields = "screen: name of screen, option: name of option, seat: name of seat");
    TW_EVENT(tw, .name = "show_screen", .fields = "screen: name of screen, seat: name of seat");
    TW_LISTEN(tw, .event = "show_screen", .hear = hear_show, .user = script);
    TW_LISTEN(tw, .event = "started", .hear = hear_start);
    TW_LISTEN(tw, .changed = "turn.over", .order = 200, .hear = hear_end, .user = script);
}
