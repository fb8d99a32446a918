#include "match/seat_views.h"
#include "support/fog_game.h"
#include "world/journal.h"

static void note_change(Witness *witness, const Change *change) {
    const Catalog *catalog = witness->picture.catalog;
    const FieldPath *path = change->op == CHANGE_FIELD ? field_path(catalog, change->id) : NULL;
    const tw_value values[] = {change->before, change->after};
    text_format(&witness->heard, "%d %d %d %s %llx", change->op, change->presence, change->index,
                change->op == CHANGE_LEVEL ? "" : catalog_text(catalog, change->id),
                change->object);
    for (size_t i = 0; i < 2; i++) {
        text_add(&witness->heard, " ");
        if (path)
            value_print(&witness->heard, AS_TEXT, catalog->pool, NULL, path->field, values[i]);
        else
            text_format(&witness->heard, "%lld", (long long)values[i]);
    }
    text_add(&witness->heard, "\n");
    change_apply(&witness->picture, change);
    world_forget(&witness->picture);
}

static void note_bytes(Witness *witness, const char *what, const void *bytes, size_t size) {
    text_add(&witness->heard, what);
    for (size_t i = 0; i < size; i++)
        text_format(&witness->heard, "%02x", ((const uint8_t *)bytes)[i]);
    text_add(&witness->heard, "\n");
}

static void on_changed(void *data, const Record *record, size_t from) {
    Witness *witness = data;
    text_add(&witness->heard, record->command ? record->command : "");
    for (const Change *change = record->changes.items + from; from++ < record->changes.count;
         change++) {
        if (change->op < NOTE_STEP)
            note_change(witness, change);
        else if (change->op == NOTE_STEP)
            note_bytes(witness, "step ", &record->steps.items[change->id - 1], sizeof(Action));
        else if (change->op == NOTE_CUE)
            note_bytes(witness, "cue ", &record->cues.items[change->id], offsetof(Cue, event));
        else if (change->op == NOTE_MESSAGE)
            text_format(&witness->heard, "%s\n", record->messages.items[change->id].text);
    }
    world_settle(&witness->picture);
}

static void note_all(void *data, Changes *some) {
    EACH (change, *some)
        note_change(data, change);
}

static void on_reset(void *data, const Changes *grid) {
    (void)grid;
    Witness *witness = data;
    const World *seen = &match_seen(witness->match)->world;
    witness->resets++;
    world_free(&witness->picture);
    world_bind(&witness->picture, seen->catalog);
    world_stream(seen, note_all, witness);
}

static void on_mark_held(void *data) { world_mark_held(&((Witness *)data)->picture); }

void witness_open(Witness *witness, Match *match) {
    *witness = (Witness){.match = match};
    match->spectator = (Spectator){
        .changed = on_changed, .reset = on_reset, .mark_held = on_mark_held, .data = witness};
    on_reset(witness, NULL);
}

void witness_close(Witness *witness) {
    witness->match->spectator = (Spectator){0};
    world_free(&witness->picture);
    VEC_FREE(witness->heard);
}
