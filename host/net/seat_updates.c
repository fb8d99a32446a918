#include "net/seat_updates.h"

#include "match/seat_views.h"
#include "visibility/seat_view_state.h"

enum { MOST_KEPT = 1 << 19 }; /* bytes of records */
/* Records are never packed, so a client that can take a packed `view` gets one for more bytes. */
enum { MOST_UNPACKED = 1 << 23 };

static void begin_numbered(Text *out, const char *type, const SeatUpdates *updates) {
    message_begin(out, type);
    json_integer(out, "number", updates->number);
}

void updates_note_turn(SeatUpdates *updates, Match *match) {
    text_cut(&updates->last_turn, 0);
    encode_turn(&updates->last_turn, match, (Guest){updates->seat, false});
    text_cut(&updates->turns[false], 0);
    text_cut(&updates->turns[true], 0);
    updates->told_end = false;
}

bool updates_has_news(const SeatUpdates *updates, Match *match) {
    CLEANUP(vec_free) Text changes = {0};
    CLEANUP(vec_free) Text turn = {0};
    encode_record(&changes, NULL, match_seat_view_of(match, updates->seat));
    encode_turn(&turn, match, (Guest){updates->seat, false});
    return !same(text_string(&changes), "[]") ||
           !same(text_string(&turn), text_string(&updates->last_turn));
}

void updates_follow(SeatUpdates *updates, Match *match) {
    Text *out = &updates->records;
    if (out->count > MOST_KEPT) {
        updates->starts.count = 0;
        text_cut(out, 0);
    }
    VEC_PUSH(updates->starts, out->count);
    updates->number++;
    begin_numbered(out, "record", updates);
    encode_record(out, "changes", match_seat_view_of(match, updates->seat));
    message_end(out);
    updates_note_turn(updates, match);
}

void updates_catch_up(const SeatUpdates *updates, Match *match, int64_t number, const char *view_id,
                      bool packed, Text *out) {
    const int64_t first = updates->number - (int64_t)updates->starts.count;
    const bool kept =
        same(view_id, updates->view_id) && number >= first && number <= updates->number;
    if (kept && number == updates->number)
        return;
    const size_t start = kept ? updates->starts.items[number - first] : 0;
    if (kept && !(packed && updates->records.count - start > MOST_UNPACKED))
        text_add(out, updates->records.items + start);
    else
        encode_view(out, updates->number, updates->view_id,
                    &match_seat_view_of(match, updates->seat)->engine.world, packed);
}

const char *updates_turn(SeatUpdates *updates, Match *match, bool plays) {
    Text *turn = &updates->turns[plays];
    if (!turn->count) {
        begin_numbered(turn, "turn", updates);
        encode_turn(turn, match, (Guest){updates->seat, plays});
        message_end(turn);
    }
    updates->told_end |= plays && engine_turn(match_engine(match))->over;
    return text_string(turn);
}

void updates_free(SeatUpdates *updates) {
    VEC_FREE(updates->last_turn);
    VEC_FREE(updates->records);
    VEC_FREE(updates->starts);
    VEC_FREE(updates->turns[false]);
    VEC_FREE(updates->turns[true]);
}
