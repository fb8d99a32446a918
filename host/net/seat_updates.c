#include "net/seat_updates.h"

#include "match/seat_views.h"

#include <inttypes.h>

enum { MOST_KEPT = 1 << 19 };

static void forget_turns(SeatUpdates *updates) {
    for (size_t i = 0; i < COUNT_OF(updates->turns); i++)
        text_cut(&updates->turns[i], 0);
    updates->told_end = false;
}

static void forget_records(SeatUpdates *updates, int64_t first) {
    updates->first = first;
    updates->starts.count = 0;
    text_cut(&updates->records, 0);
}

static void write_standing(Text *out, const SeatUpdates *updates, Match *match) {
    text_cut(out, 0);
    encode_turn(out, match, (Guest){updates->seat, false});
}

void updates_reset(SeatUpdates *updates, Match *match, const char *view, int64_t number) {
    updates->number = number;
    memcpy(updates->view, view, sizeof updates->view);
    forget_records(updates, updates->number);
    forget_turns(updates);
    match_view(match, updates->seat, NULL); /* so that it follows the next command */
    write_standing(&updates->standing, updates, match);
}

bool updates_has_news(const SeatUpdates *updates, Match *match) {
    const Record *record;
    match_view(match, updates->seat, &record);
    Text changes = {0};
    Text standing = {0};
    encode_record(&changes, match->state->catalog, record);
    write_standing(&standing, updates, match);
    bool news = !same(text_string(&changes), "[]") ||
                !same(text_string(&standing), text_string(&updates->standing));
    VEC_FREE(changes);
    VEC_FREE(standing);
    return news;
}

const char *updates_follow(SeatUpdates *updates, Match *match) {
    const Record *record;
    match_view(match, updates->seat, &record);
    if (updates->records.count > MOST_KEPT)
        forget_records(updates, updates->number);
    updates->number++;
    write_standing(&updates->standing, updates, match);
    forget_turns(updates);
    size_t start = updates->records.count;
    VEC_PUSH(updates->starts, start);
    text_format(&updates->records,
                "{\"type\":\"record\",\"number\":%" PRId64 ",\"changes\":", updates->number);
    encode_record(&updates->records, match->state->catalog, record);
    text_add(&updates->records, "}\n");
    return updates->records.items + start;
}

void updates_catch_up(const SeatUpdates *updates, Match *match, int64_t number, const char *view,
                      Text *out) {
    if (same(view, updates->view) && number >= updates->first && number <= updates->number) {
        if (number < updates->number)
            text_add(out, updates->records.items + updates->starts.items[number - updates->first]);
        return;
    }
    text_format(out, "{\"type\":\"view\",\"number\":%" PRId64 ",\"view\":\"%s\",\"changes\":",
                updates->number, updates->view);
    encode_world(out, &match_view(match, updates->seat, NULL)->world);
    text_add(out, "}\n");
}

const char *updates_turn(SeatUpdates *updates, Match *match, bool plays) {
    Text *turn = &updates->turns[plays];
    if (!turn->count) {
        text_format(turn, "{\"type\":\"turn\",\"number\":%" PRId64, updates->number);
        encode_turn(turn, match, (Guest){updates->seat, plays});
        text_add(turn, "}\n");
    }
    updates->told_end |= plays && engine_turn(match_engine(match))->over;
    return text_string(turn);
}

void updates_free(SeatUpdates *updates) {
    VEC_FREE(updates->standing);
    VEC_FREE(updates->records);
    VEC_FREE(updates->starts);
    for (size_t i = 0; i < COUNT_OF(updates->turns); i++)
        VEC_FREE(updates->turns[i]);
}
