/* The seat view of a game that hides nothing: a copy, with the true ids, less what no seat may
 * know. */
#include "visibility/seat_view_state.h"
#include "visibility/secret.h"
#include "world/journal.h"

static bool is_secret(const Catalog *catalog, const Change *change) {
    const Part *part = changed_part(catalog, change);
    const FieldPath *path = change->op == CHANGE_FIELD ? field_path(catalog, change->id) : NULL;
    return (part && part_is_kept_from_all(part)) || change->op == CHANGE_OWNED ||
           (path && (path->field->dormant || same(path->decl.name, "match.seed")));
}

static void copy(SeatView *seat_view, const Change *change) {
    World *perceived = &seat_view->engine.world;
    uint32_t slot = slot_of(change->object);
    if (!is_secret(perceived->catalog, change))
        change_apply(perceived, change);
    if (change->op != CHANGE_LIFE)
        return;
    VEC_REACH(seat_view->shown, slot);
    VEC_REACH(seat_view->real, slot);
    seat_view->shown.items[slot] = seat_view->real.items[slot] =
        world_alive(perceived, change->object) ? change->object : 0;
}

static void copy_some(void *data, Changes *some) {
    SeatView *seat_view = data;
    EACH (change, *some)
        copy(seat_view, change);
    world_forget(&seat_view->engine.world);
}

void seat_view_copy_objects(SeatView *seat_view) {
    world_stream_objects(&seat_view->truth->world, copy_some, seat_view);
}

static void copy_message(SeatView *seat_view, Message message) {
    if (message.audience && message.audience != seat_view->seat)
        return;
    message = message_copy(message);
    world_note(&seat_view->engine.world, NOTE_MESSAGE, seat_view->record.messages.count);
    VEC_PUSH(seat_view->record.messages, message);
}

void seat_view_copy_changes(SeatView *seat_view, const Record *record) {
    for (; seat_view->read < record->changes.count; seat_view->read++) {
        const Change *change = &record->changes.items[seat_view->read];
        if (change->op == NOTE_MESSAGE) {
            copy_message(seat_view, record->messages.items[change->id]);
        } else if (change->op == NOTE_CUE) {
            world_note(&seat_view->engine.world, NOTE_CUE, seat_view->record.cues.count);
            VEC_PUSH(seat_view->record.cues, record->cues.items[change->id]);
        } else {
            copy(seat_view, change);
        }
    }
}
