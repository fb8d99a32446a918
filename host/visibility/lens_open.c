/* The view of a game that hides nothing: a copy, with the true ids, less what no seat may know. */
#include "turn/secret.h"
#include "visibility/lens_state.h"
#include "world/journal.h"

static bool is_secret(const Catalog *catalog, const Change *change) {
    const Part *part =
        change->op == CHANGE_PART ? catalog_get(catalog, TW_SPACE_PART, change->id) : NULL;
    const FieldPath *path = change->op == CHANGE_FIELD ? field_path(catalog, change->id) : NULL;
    return (part && part_is_kept_from_all(part)) || change->op == CHANGE_OWNED ||
           (path && (path->field->dormant || same(path->decl.name, "match.seed")));
}

static void copy(Lens *lens, const Change *change) {
    World *view = &lens->view.world;
    uint32_t slot = slot_of(change->object);
    if (!is_secret(view->catalog, change))
        change_apply(view, change);
    if (change->op != CHANGE_LIFE)
        return;
    VEC_REACH(lens->shown, slot);
    VEC_REACH(lens->real, slot);
    lens->shown.items[slot] = lens->real.items[slot] =
        world_alive(view, change->object) ? change->object : 0;
}

static void copy_some(void *lens, Changes *some) {
    EACH (change, *some)
        copy(lens, change);
}

void lens_copy_world(Lens *lens) { world_stream(&lens->truth->world, copy_some, lens); }

static void copy_message(Lens *lens, Message message) {
    if (message.audience && message.audience != lens->seat)
        return;
    message.text = mem_string(message.text ? message.text : "");
    world_note(&lens->view.world, NOTE_MESSAGE, lens->record.messages.count);
    VEC_PUSH(lens->record.messages, message);
}

void lens_copy_changes(Lens *lens, const Record *record) {
    for (; lens->read < record->changes.count; lens->read++) {
        const Change *change = &record->changes.items[lens->read];
        if (change->op == NOTE_MESSAGE) {
            copy_message(lens, record->messages.items[change->id]);
        } else if (change->op == NOTE_CUE) {
            world_note(&lens->view.world, NOTE_CUE, lens->record.cues.count);
            VEC_PUSH(lens->record.cues, record->cues.items[change->id]);
        } else {
            copy(lens, change);
        }
    }
}
