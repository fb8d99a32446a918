/* Timers. Each round they are all counted down, then the rules `on = round` run, and then those at
 * 0 run out. So such a rule sees a timer of N turns N times, and a timer that is started by the
 * rule, or by the end of another, loses no turn. */
#include "timer.h"

#include "keys.h"
#include "words.h"

enum { MOST_TURNS = 1000000000 };

typedef struct {
    int32_t left;
    bool fresh; /* it has yet to be counted down */
    /* Who started it. The ability is not kept, since a seat would learn it of one that is unseen.
     */
    tw_object actor;
} Countdown;

typedef struct {
    tw_name timer;
} Expiry;

const Timer *timer_find(const Book *book, tw_name name) {
    const Timer *timer = book->timers;
    while (timer && timer->part.id != name)
        timer = timer->next;
    return timer;
}

static void keep_cause(tw_ctx *tw, Countdown *own) {
    const tw_cause cause = tw_get_cause(tw);
    own->actor = cause.actor ? cause.actor : own->actor;
}

static void resume_cause(tw_ctx *tw, const Countdown *own) {
    if (own->actor)
        tw_set_cause(tw, TW_DESC(tw_cause, .actor = own->actor));
}

void timer_add(tw_ctx *tw, tw_object object, tw_part timer) {
    const bool runs = tw_has(tw, object, timer);
    Countdown *own = tw_add(tw, object, timer);
    own->fresh |= !runs;
    keep_cause(tw, own);
}

static tw_status start_with_object(tw_ctx *tw, const tw_heard *heard) {
    Countdown *own = tw_edit(tw, heard->object, ((const Timer *)heard->user)->part);
    own->fresh = true;
    if (!own->actor)
        keep_cause(tw, own);
    return TW_OK;
}

bool timer_start(tw_ctx *tw, tw_object object, tw_part timer, tw_value turns) {
    if (turns < 1 || turns > MOST_TURNS)
        return false;
    timer_add(tw, object, timer);
    ((Countdown *)tw_edit(tw, object, timer))->left = (int32_t)turns;
    return true;
}

static tw_status count_down(tw_ctx *tw, const tw_process *process) {
    const Book *book = process->user;
    for (const Timer *timer = book->timers; timer; timer = timer->next) {
        tw_objects all = tw_find(tw, timer->running, 0);
        for (size_t i = 0; i < all.count; i++) {
            Countdown *own = tw_edit(tw, all.items[i], timer->part);
            own->left -= own->left > 0;
            own->fresh = false;
        }
    }
    return TW_OK;
}

static tw_status find_run_out(tw_ctx *tw, const tw_process *process) {
    const Book *book = process->user;
    for (const Timer *timer = book->timers; timer; timer = timer->next) {
        tw_objects all = tw_find(tw, timer->running, 0);
        for (size_t i = 0; i < all.count; i++) {
            const Countdown *own = tw_get(tw, all.items[i], timer->part);
            /* A level may have switched the counting off. */
            if (own->fresh)
                ((Countdown *)tw_edit(tw, all.items[i], timer->part))->fresh = false;
            else if (!own->left && tw_yield(tw, TW_ID(action, "timer_runs_out"), all.items[i],
                                            &(Expiry){timer->part.id}))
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
    resume_cause(tw, own);
    if (timer->repeats)
        timer_start(tw, act->owner, timer->part, timer->turns);
    else
        tw_remove(tw, act->owner, timer->part);
    return tw_send(tw, act->owner, timer->event, NULL, 0) == TW_FAILED ? TW_FAILED : TW_OK;
}

/* A term of a filter is alternatives with '|' between them, and '!' in front negates it. */
void timers_find_in_rule(tw_ctx *tw, const Book *book, Rule *rule) {
    const char *at = rule->who.text ? rule->who.text : "";
    rule->timers = tw_keep(tw, (strlen(at) / 2 + 1) * sizeof *rule->timers);
    for (const char *end; *(at += strspn(at, " \t")); at = end) {
        end = at + strcspn(at, " \t");
        bool only_timers = *at != '!' && !memchr(at, '=', (size_t)(end - at));
        for (const char *word = only_timers ? at : end; word < end;) {
            const size_t length = strcspn(word, "| \t");
            const Timer *timer = timer_find(book, tw_intern(tw, keep_lower(tw, word, length)));
            if (timer)
                rule->timers[rule->timer_count++] = timer->part;
            only_timers &= timer != NULL;
            word += length + 1;
        }
        rule->needs_timer |= only_timers;
    }
}

bool timers_enter_rule(tw_ctx *tw, const Rule *rule, tw_object object) {
    const bool in_round = same(rule->subject, "upkeep");
    for (size_t i = 0; i < rule->timer_count; i++) {
        const Countdown *own = tw_get(tw, object, rule->timers[i]);
        if (own && !(own->fresh && in_round)) {
            resume_cause(tw, own);
            return true;
        }
    }
    return !rule->needs_timer;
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
    if (rounds_require(tw) && !book->timers) {
        TW_PROCESSOR(tw, .name = TIMERS_COUNT_DOWN, .phase = "upkeep", .each = count_down,
                     .user = book);
        TW_PROCESSOR(tw, .name = TIMERS_RUN_OUT, .phase = "upkeep", .after = TIMERS_COUNT_DOWN "?",
                     .each = find_run_out, .user = book);
    }
    timer->event = TW_EVENT(tw, .name = section->name);
    timer->running = tw_make_filter(tw, section->name);
    keys_check(tw, section, keys, COUNT_OF(keys));
    timer->repeats = line_bool(tw, key_value(tw, section, "repeat"));
    timer->turns = line_integer(tw, key_value(tw, section, "turns"), 1, MOST_TURNS, 1);
    char spec[64];
    snprintf(spec, sizeof spec, "int 0..%d = %d", MOST_TURNS, timer->turns);
    timer->part = TW_PART(tw, section->name, Countdown, TW_FIELD_AS(Countdown, left, spec),
                          TW_FIELD(Countdown, fresh, false), TW_FIELD(Countdown, actor, 0));
    TW_LISTEN(tw, .name = section->name, .event = "spawned", .filter = section->name,
              .order = INT32_MIN, .hear = start_with_object, .user = timer);
    Timer **tail = &book->timers;
    while (*tail)
        tail = &(*tail)->next;
    *tail = timer;
    return TW_OK;
}

void timers_set_up(tw_ctx *tw, Book *book) {
    TW_ACTION(tw, .name = "timer_runs_out", .flags = TW_PASSIVE, .run = expire, .user = book,
              .args = TW_SCHEMA(Expiry, TW_FIELD_AS(Expiry, timer, "name")));
    TW_SECTION(tw, .name = "timer", .declare = declare_timer, .user = book);
}
