#include "match/outcome.h"

#include "base/hash.h"
#include "world/difference.h"

Outcome outcome_of(const Catalog *catalog, const Record *record) {
    Outcome outcome = {0};
    EACH (change, record->changes) {
        VEC_PUSH(outcome.net, *change);
        if (change->op != CHANGE_LIFE || change->after & DEAD)
            continue;
        VEC_REACH(outcome.born, slot_of(change->object));
        outcome.born.items[slot_of(change->object)] = change->object;
        outcome.births++;
    }
    changes_net(catalog, &outcome.net);
    return outcome;
}

void outcome_free(Outcome *outcome) {
    VEC_FREE(outcome->net);
    VEC_FREE(outcome->born);
}

bool outcome_is_new(const Outcome *outcome, tw_object object) {
    return object && slot_of(object) < outcome->born.count &&
           outcome->born.items[slot_of(object)] == object;
}

uint64_t outcome_identity(const Outcome *outcome, tw_object object) {
    return outcome_is_new(outcome, object) ? UINT64_MAX : (uint64_t)object;
}

uint64_t outcome_digest(const Outcome *outcome, const Catalog *catalog, const Change *change) {
    const Field *field = change->op == CHANGE_FIELD ? field_path(catalog, change->id)->field : NULL;
    const uint64_t place = change->op <= CHANGE_FIELD ? outcome_identity(outcome, change->object)
                                                      : (uint64_t)change->object;
    const uint64_t value = change->op == CHANGE_LIFE  ? (uint64_t)change->after & DEAD
                           : !field                   ? (uint64_t)change->after
                           : field->type == TW_OBJECT ? outcome_identity(outcome, change->after)
                                                      : value_hash(catalog->pool, field->type,
                                                                   field->item_type, change->after);
    return hash_pair(hash_pair(change->op, change->id, change->index), place, value);
}
