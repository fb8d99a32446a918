#include "net/turn_clock.h"

#include "os/clock.h"
#include "os/file.h"
#include "turn/sealed.h"

#include <inttypes.h>
#include <math.h>

enum { WRITE_EVERY_MS = 1000 };

static SeatTime *time_of(const TurnClock *clock, tw_name seat) {
    EACH (time, clock->times)
        if (time->seat == seat)
            return time;
    return NULL;
}

/* The first line is the number of commands, and each other one "SEAT MILLISECONDS". */
void turn_clock_read(TurnClock *clock, Names *names, const char *text, int64_t commands) {
    CLEANUP(arena_free) Arena arena = {0};
    const Words lines = split(&arena, text, "\n");
    int64_t after;
    const bool current = lines.count && parse_integer(lines.items[0], &after) && after == commands;
    for (size_t i = 1; current && i < lines.count; i++) {
        const Words words = split(&arena, lines.items[i], " ");
        const tw_name seat = words.count == 2 ? names_find(names, words.items[0]) : 0;
        int64_t spent;
        if (seat && !time_of(clock, seat) && parse_integer(words.items[1], &spent) && spent >= 0)
            VEC_PUSH(clock->times, (SeatTime){seat, (double)spent});
    }
}

bool turn_clock_open(TurnClock *clock, const Match *match, bool continued, Report *report) {
    clock->counted_to = clock_ms();
    clock->started = clock->turn_ms && continued && file_exists(clock->path);
    if (!clock->started) {
        file_remove(clock->path);
        return true;
    }
    CLEANUP(vec_free) Text text = {0};
    const bool ok = file_read(clock->path, &text, report);
    turn_clock_read(clock, &match->pool->names, text_string(&text), match_saved_commands(match));
    return ok;
}

bool turn_clock_keep(TurnClock *clock, const Match *match, Report *report) {
    const int64_t commands = match_saved_commands(match);
    if (!clock->started || (commands == clock->written_after &&
                            clock->counted_to < clock->written_at + WRITE_EVERY_MS))
        return true;
    clock->written_at = clock->counted_to;
    clock->written_after = commands;
    CLEANUP(vec_free) Text text = {0};
    text_format(&text, "%" PRId64 "\n", commands);
    EACH (time, clock->times)
        text_format(&text, "%s %.0f\n", names_text(&match->pool->names, time->seat),
                    ceil(time->spent_ms));
    const int cause = file_put(clock->path, text.items, text.count, PUT_PRIVATE);
    return !cause ||
           report_add(report, (Origin){clock->path, 0}, "cannot be written: %s", strerror(cause));
}

void turn_clock_tick(TurnClock *clock, const Match *match) {
    const double now = clock_ms();
    EACH_DECL (const Decl, seat, match->state->catalog, TW_SPACE_SEAT) {
        if (!clock->started || !seat_has_move(match_engine(match), seat->id))
            continue;
        if (!time_of(clock, seat->id))
            VEC_PUSH(clock->times, (SeatTime){seat->id, 0});
        time_of(clock, seat->id)->spent_ms += now - clock->counted_to;
    }
    clock->counted_to = now;
}

/* A seat's own move does not renew its time, or it could stall by undoing it, and the others could
 * count its moves out of sight. It does if it ends or opens a sealed round, or the seat plays
 * alone. */
void turn_clock_follow_move(TurnClock *clock, const Match *match, tw_name mover) {
    const SealedRound *round = sealed_round(match_engine(match));
    const bool alone = !catalog_nth(match->state->catalog, TW_SPACE_SEAT, 1);
    if (!round || round->waiting.count == round->seats.count)
        VEC_KEEP(time, clock->times, time->seat == mover && !match->sealing && !alone && !round);
    clock->counted_to = clock_ms();
}

void turn_clock_renew(TurnClock *clock, tw_name seat) {
    VEC_KEEP(time, clock->times, time->seat != seat);
}

int64_t turn_clock_left_ms(const TurnClock *clock, tw_name seat) {
    const SeatTime *time = time_of(clock, seat);
    return (int64_t)ceil(fmax(0, (double)clock->turn_ms - (time ? time->spent_ms : 0)));
}
