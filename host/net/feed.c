#include "net/feed.h"

#include "match/seat_view.h"

#include <inttypes.h>

enum { MOST_KEPT = 1 << 19 };

static void forget_turns(Feed *feed) {
    for (size_t i = 0; i < COUNT_OF(feed->turns); i++)
        text_cut(&feed->turns[i], 0);
    feed->told_end = false;
}

static void forget_records(Feed *feed, int64_t first) {
    feed->first = first;
    feed->starts.count = 0;
    text_cut(&feed->records, 0);
}

static void write_standing(Text *out, const Feed *feed, Match *match) {
    text_cut(out, 0);
    wire_turn(out, match, (Guest){feed->seat, false});
}

void feed_reset(Feed *feed, Match *match, const char *view, int64_t number) {
    feed->number = number;
    memcpy(feed->view, view, sizeof feed->view);
    forget_records(feed, feed->number);
    forget_turns(feed);
    match_view(match, feed->seat, NULL); /* so that it follows the next command */
    write_standing(&feed->standing, feed, match);
}

bool feed_has_news(const Feed *feed, Match *match) {
    const Record *record;
    match_view(match, feed->seat, &record);
    Text changes = {0};
    Text standing = {0};
    wire_record(&changes, match->state->catalog, record);
    write_standing(&standing, feed, match);
    bool news = !same(text_string(&changes), "[]") ||
                !same(text_string(&standing), text_string(&feed->standing));
    VEC_FREE(changes);
    VEC_FREE(standing);
    return news;
}

const char *feed_follow(Feed *feed, Match *match) {
    const Record *record;
    match_view(match, feed->seat, &record);
    if (feed->records.count > MOST_KEPT)
        forget_records(feed, feed->number);
    feed->number++;
    write_standing(&feed->standing, feed, match);
    forget_turns(feed);
    size_t start = feed->records.count;
    VEC_PUSH(feed->starts, start);
    text_format(&feed->records,
                "{\"type\":\"record\",\"number\":%" PRId64 ",\"changes\":", feed->number);
    wire_record(&feed->records, match->state->catalog, record);
    text_add(&feed->records, "}\n");
    return feed->records.items + start;
}

void feed_catch_up(const Feed *feed, Match *match, int64_t number, const char *view, Text *out) {
    if (same(view, feed->view) && number >= feed->first && number <= feed->number) {
        if (number < feed->number)
            text_add(out, feed->records.items + feed->starts.items[number - feed->first]);
        return;
    }
    text_format(out, "{\"type\":\"view\",\"number\":%" PRId64 ",\"view\":\"%s\",\"changes\":",
                feed->number, feed->view);
    wire_world(out, &match_view(match, feed->seat, NULL)->world);
    text_add(out, "}\n");
}

const char *feed_turn(Feed *feed, Match *match, bool plays) {
    Text *turn = &feed->turns[plays];
    if (!turn->count) {
        text_format(turn, "{\"type\":\"turn\",\"number\":%" PRId64, feed->number);
        wire_turn(turn, match, (Guest){feed->seat, plays});
        text_add(turn, "}\n");
    }
    feed->told_end |= plays && engine_turn(match_engine(match))->over;
    return text_string(turn);
}

void feed_free(Feed *feed) {
    VEC_FREE(feed->standing);
    VEC_FREE(feed->records);
    VEC_FREE(feed->starts);
    for (size_t i = 0; i < COUNT_OF(feed->turns); i++)
        VEC_FREE(feed->turns[i]);
}
