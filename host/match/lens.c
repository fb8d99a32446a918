/* Who is watching, and a match's lenses, each made when it is first needed. */
#include "match/lens.h"

#include "visibility/lens_state.h"
#include "world/journal.h"

enum { MOST_UNHEARD = 256 };

static bool is_seat(const Match *match, tw_name name) {
    return catalog_get(match->state->catalog, TW_SPACE_SEAT, name);
}

/* A swap may have taken a seat away. */
static tw_name due_watcher(const Match *match) {
    tw_name seat =
        is_seat(match, match->watching) ? match->watching : seat_to_move(match_engine(match));
    const Decl *first = catalog_nth(match->state->catalog, TW_SPACE_SEAT, 0);
    return is_seat(match, seat) ? seat : first->id;
}

tw_name match_watcher(Match *match) {
    if (!(match_engine(match)->world.hides || match->served) || match->watching == WATCH_EVERYTHING)
        return 0;
    if (!match->watcher)
        match->watcher = due_watcher(match);
    return match->watcher;
}

/* A plugin that fails here hides the rest of what was being asked about. It cannot fail the
 * command, since what a command does must not depend on who is watching. */
static void tell_of_failure(Match *match) {
    Engine *truth = match_engine(match);
    if (truth->failed && !match->lens_failed)
        notices_add(&match->notices, true, "%s", text_string(&truth->reason));
    match->lens_failed |= truth->failed;
    truth->failed = false;
}

Lens *match_lens_of(Match *match, tw_name seat) {
    EACH (lens, match->lenses)
        if ((*lens)->seat == seat)
            return *lens;
    match_engine(match)->failed = false;
    Lens *lens = lens_new(match_engine(match), seat, match->state->catalog->content->debug);
    tell_of_failure(match);
    lens->read = match->running ? match->open.changes.count : 0;
    VEC_PUSH(match->lenses, lens);
    return lens;
}

Lens *match_lens(Match *match, const Guest *guest) {
    tw_name seat = guest ? guest->seat : match_watcher(match);
    return seat ? match_lens_of(match, seat) : NULL;
}

Engine *match_view(Match *match, tw_name seat, const Record **record) {
    Lens *lens = match_lens_of(match, seat);
    if (record)
        *record = &lens->record;
    return &lens->view;
}

Engine *match_seen_by(Match *match, const Guest *guest) {
    Lens *lens = match_lens(match, guest);
    return lens ? &lens->view : match_engine(match);
}

Engine *match_seen(Match *match) { return match_seen_by(match, NULL); }

static void show(Match *match, const Record *record, size_t from) {
    for (size_t i = from; i < record->changes.count; i++)
        if (record->changes.items[i].op == NOTE_MESSAGE)
            text_format(&match->said, "%s\n",
                        record->messages.items[record->changes.items[i].id].text);
    if (match->spectator.changed)
        match->spectator.changed(match->spectator.data, record, from);
}

void lenses_show(Match *match, const Record *record, size_t from) {
    Lens *lens = match_lens(match, NULL);
    show(match, lens ? &lens->record : record, lens ? lens->sent : from);
    if (lens)
        lens->sent = lens->record.changes.count;
}

/* Of what the spectator has not had, only the messages are worth having later. */
static void set_aside(Lens *lens) {
    Record *unheard = &lens->unheard;
    for (; lens->sent < lens->record.changes.count; lens->sent++) {
        const Change *note = &lens->record.changes.items[lens->sent];
        if (note->op != NOTE_MESSAGE)
            continue;
        if (unheard->messages.count == MOST_UNHEARD) {
            free(unheard->messages.items[0].text);
            memmove(unheard->messages.items, unheard->messages.items + 1,
                    --unheard->messages.count * sizeof(Message));
        }
        Message message = lens->record.messages.items[note->id];
        message.text = mem_string(message.text);
        VEC_PUSH(unheard->messages, message);
    }
}

static void change_watcher(Match *match) {
    match->watcher = 0;
    EACH (lens, match->lenses)
        set_aside(*lens);
    if (match->state && match->spectator.reset)
        match->spectator.reset(match->spectator.data);
    Lens *lens = match->lenses.count ? match_lens(match, NULL) : NULL;
    if (!lens || !lens->unheard.messages.count)
        return;
    for (tw_name i = 0; i < lens->unheard.messages.count; i++)
        VEC_PUSH(lens->unheard.changes, (Change){.op = NOTE_MESSAGE, .id = i});
    show(match, &lens->unheard, 0);
    record_free(&lens->unheard);
}

void match_watch_as(Match *match, tw_name seat) {
    match->watching = seat;
    if (seat == WATCH_EVERYTHING)
        lenses_drop(match);
    change_watcher(match);
}

void lenses_begin(Match *match) {
    if (match_lens(match, NULL) && match->watching == WATCH_MOVER)
        EACH_DECL (const Decl, seat, match->state->catalog, TW_SPACE_SEAT)
            match_lens_of(match, seat->id);
    EACH (lens, match->lenses) {
        set_aside(*lens);
        record_clear(&(*lens)->record);
        prediction_free(&(*lens)->prediction);
        (*lens)->read = (*lens)->sent = 0;
    }
}

void lenses_follow(Match *match, const Record *record, bool replayed) {
    EACH (lens, match->lenses) {
        lens_sync(*lens, record, replayed);
        tell_of_failure(match);
    }
}

void lenses_end(Match *match) {
    EACH (lens, match->lenses)
        lens_sync_queue(*lens);
    if (match->watcher && match->watcher != due_watcher(match))
        change_watcher(match);
}

void lenses_drop(Match *match) {
    EACH (lens, match->lenses)
        lens_free(*lens);
    VEC_FREE(match->lenses);
    match->watcher = 0;
    match->lens_failed = false;
}

void lenses_mark_lists(const Match *match) {
    EACH (lens, match->lenses) {
        const Engine *view = &(*lens)->view;
        world_mark_lists(&view->world);
        record_mark_lists(&(*lens)->record, engine_pool(view));
        for (size_t i = 0; i < queue_count(&view->queue); i++)
            pool_mark(engine_pool(view), queue_at(&view->queue, i), sizeof(Action));
    }
}
