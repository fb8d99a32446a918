/* The part `standing`, whose points are a seat's score: so a game made of INI has scores for bots.
 */
#include <turnwise/plugin.h>

TW_PLUGIN("standing", "1.0.0", "");

typedef struct {
    int32_t points;
    tw_name seat;
} Standing;

static tw_status post(tw_ctx *tw, const tw_heard *heard) {
    const Standing *own = tw_get(tw, heard->object, TW_ID(part, "standing"));
    if (own)
        tw_set_score(tw, own->seat ? own->seat : tw_read_name(tw, heard->object, TW_SEAT),
                     own->points);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_PART(tw, "standing", Standing, TW_FIELD(Standing, points, 0),
            TW_FIELD_AS(Standing, seat, "name of seat"));
    TW_LISTEN(tw, .changed = "standing.points", .hear = post);
    TW_LISTEN(tw, .event = "spawned", .filter = "standing", .hear = post);
}
