/* Holding a guest to what its token allows. */
#include "match/match.h"

bool guest_may_move(const Match *match, Report *report) {
    return !match->guest || match->guest->plays ||
           report_add(report, NO_ORIGIN, "this token is for watching, not for playing");
}
