/* The processor `score`: pays for the matched gems, double for each beyond the third, and times
 * the number of the pass, so that long matches and long cascades are worth looking for. */
#include "cascade.h"

enum { PLAIN_GEMS = 3 };

typedef struct {
    int64_t points;
} Score;

typedef struct {
    int32_t per_gem;
} Params;

static tw_status pay(tw_ctx *tw, const tw_process *process) {
    const Params *params = process->params;
    const int64_t gems = (int64_t)tw_find(tw, TW_ID(filter, "matched"), 0).count;
    const int32_t pass = cascade_get(tw)->pass;
    if (!gems)
        return TW_OK;
    const int64_t points =
        (gems > PLAIN_GEMS ? 2 * gems - PLAIN_GEMS : gems) * params->per_gem * pass;
    Score *own = tw_add(tw, TW_GAME, TW_ID(part, "score"));
    own->points = own->points > INT64_MAX - points ? INT64_MAX : own->points + points;
    tw_set_score(tw, tw_seat(tw, 0), own->points);
    if (pass > 1)
        TW_SAY(tw, 0, TW_ID(message, "chained"), {"gems", gems}, {"points", points},
               {"pass", pass});
    else
        TW_SAY(tw, 0, TW_ID(message, "scored"), {"gems", gems}, {"points", points});
    return TW_OK;
}

void score_setup(tw_ctx *tw) {
    TW_PART(tw, "score", Score, TW_FIELD(Score, points, 0));
    tw_declare_message(tw, "scored", "{gems} gems: +{points}");
    tw_declare_message(tw, "chained", "{gems} gems, cascade x{pass}: +{points}");
    TW_PROCESSOR(tw, .name = "score", .phase = "cascade", .after = "matching", .each = pay,
                 .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, per_gem, "int 0..10000 = 10")));
}
