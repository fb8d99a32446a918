#include "match/opening.h"

#include "match/lens.h"
#include "visibility/lens_state.h"

void opening_show(Match *match, void (*show)(void *data, const Record *record), void *data) {
    Record *opening = &match->state->opening;
    if (opening->changes.count && !match->state->history.records.count && !match->running) {
        lenses_begin(match);
        lenses_follow(match, opening, false);
        Lens *lens = match_lens(match, NULL);
        show(data, lens ? &lens->record : opening);
        if (lens)
            lens->sent = lens->record.changes.count;
    }
    record_free(opening);
}
