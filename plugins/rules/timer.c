/* Timers. All are counted down before any runs out, so one that is started by the end of another
 * loses no turn, whatever their names. */
#include "timer.h"

#include "keys.h"

enum { MOST_TURNS = 1000000000 };

typedef struct {
    int32_t left;
} Countdown;

typedef struct {
    tw_name timer;
} Expiry;

static tw_action run_out;

const Timer *timer_find(const Book *book, tw_name name) {
    const Timer *timer = book->timers;
    while (timer && timer->part.id != name)
        timer = timer->next;
    return timer;
}

bool timer_start(tw_ctx *tw, tw_object object, tw_part timer, tw_value turns) {
    if (turns < 1 || turns > MOST_TURNS)
        return false;
    ((Countdown *)tw_add(tw, object, timer))->left = (int32_t)turns;
    return true;
}

static tw_status count_down(tw_ctx *tw, const tw_process *process) {
    const Book *book = process->user;
    for (const Timer *timer = book->timers; timer; timer = timer->next) {
        tw_objects all = tw_find(tw, timer->running, 0);
        for (size_t i = 0; i < all.count; i++) {
            Countdown *own = tw_edit(tw, all.items[i], timer->part);
            own->left -= own->left > 0;
            if (!own->left && tw_yield(tw, run_out, all.items[i], &(Expiry){timer->part.id}))
                return TW_FAILED;
        }
    }
    return TW_OK;
}

/* While this waited, the timer may have been stopped, restarted or edited out of the game. */
static tw_status expire(tw_ctx *tw, const tw_act *act) {
    const Timer *timer = timer_find(act->user, ((const Expiry *)act->args)->timer);
    const Countdown *own = timer ? tw_get(tw, act->owner, timer->part) : NULL;
    if (!own || own->left)
        return TW_OK;
    if (timer->repeats)
        timer_start(tw, act->owner, timer->part, timer->turns);
    else
        tw_remove(tw, act->owner, timer->part);
    return tw_send(tw, act->owner, timer->event, NULL, 0) == TW_FAILED ? TW_FAILED : TW_OK;
}

bool rounds_require(tw_ctx *tw) {
    bool found = tw_declared(tw, TW_SPACE_PHASE, "upkeep");
    if (!found)
        tw_fail(tw, "this game has no rounds, for want of the phase 'upkeep'; add 'phases' and a "
                    "turn order to [game] plugins");
    return found;
}

static tw_status declare_timer(tw_ctx *tw, const tw_section *section) {
    static const char *const keys[] = {"turns", "repeat"};
    Book *book = section->user;
    Timer *timer = tw_keep(tw, sizeof *timer);
    if (rounds_require(tw) && !book->timers)
        TW_PROCESSOR(tw, .name = "timers", .phase = "upkeep", .each = count_down, .user = book);
    timer->event = TW_EVENT(tw, .name = section->name);
    timer->running = tw_make_filter(tw, section->name);
    keys_check(tw, section, keys, COUNT_OF(keys));
    timer->repeats = line_bool(tw, key_value(tw, section, "repeat"));
    timer->turns = line_integer(tw, key_value(tw, section, "turns"), 1, MOST_TURNS, 1);
    char spec[64];
    snprintf(spec, sizeof spec, "int 0..%d = %d", MOST_TURNS, timer->turns);
    timer->part = TW_PART(tw, section->name, Countdown, TW_FIELD_AS(Countdown, left, spec));
    Timer **tail = &book->timers;
    while (*tail)
        tail = &(*tail)->next;
    *tail = timer;
    return TW_OK;
}

void timers_set_up(tw_ctx *tw, Book *book) {
    run_out = TW_ACTION(tw, .name = "timer_runs_out", .run = expire, .user = book,
                        .args = TW_SCHEMA(Expiry, TW_FIELD_AS(Expiry, timer, "name")));
    TW_SECTION(tw, .name = "timer", .declare = declare_timer, .user = book);
}
