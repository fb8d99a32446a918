/* Showing on the board what a use would do. The turn order is not run: what others would do in
 * answer is theirs to decide. */
#include "view/board.h"

#include "match/certainty.h"
#include "match/preview.h"
#include "match/seat_views.h"

#include <inttypes.h>

/* The values that an interface shows, such as hit points, are the ones that a player cares for. */
static bool is_shown(const Catalog *catalog, tw_name id) {
    EACH_DECL (const FieldPath, path, catalog, TW_SPACE_FIELD)
        EACH (alias, path->aliases)
            if ((*alias)->decl.id == id)
                return type_is_integer(path->field->type);
    return false;
}

/* Two values may lie further apart than a value can say. */
static const char *difference(Arena *arena, const Change *change) {
    uint64_t high = (uint64_t)GREATER(change->before, change->after);
    uint64_t low = (uint64_t)LESSER(change->before, change->after);
    return arena_format(arena, "%c%" PRIu64, change->after < change->before ? '-' : '+',
                        high - low);
}

/* While the world is as the use left it. */
static void mark_outcome(const World *world, const Changes *net, Arena *arena, Widgets *marks) {
    EACH (change, *net) {
        const Visual *visual =
            change->op == CHANGE_FIELD ? visual_of_object(world, change->object) : NULL;
        if (change->op == CHANGE_TERRAIN)
            ADD_WIDGET(arena, *marks, .sort = TW_MARK, .cell = tw_to_cell(change->object),
                       .flags = TW_ALERT);
        else if (visual && (change->id == ATTR_AT || change->id == ATTR_VISUAL))
            ADD_WIDGET(arena, *marks, .sort = TW_MARK,
                       .cell = tw_to_cell(world_attribute(world, change->object, ATTR_AT)),
                       .visual = visual->decl.id, .flags = TW_FAINT);
    }
    EACH (change, *net)
        if (change->op == CHANGE_FIELD && change->presence == FIELD_STAYS &&
            is_shown(world->catalog, change->id))
            ADD_WIDGET(arena, *marks, .sort = TW_MARK, .cell = world_where(world, change->object),
                       .text = difference(arena, change),
                       .colour = change->after < change->before ? LOSS_COLOUR : GAIN_COLOUR);
}

tw_widget path_mark(tw_cell cell) {
    return (tw_widget){.sort = TW_MARK, .cell = cell, .flags = TW_FAINT, .colour = PLAIN_COLOUR};
}

/* From the changes one by one, while the world is as the use left it. */
static Widgets mark_paths(const World *world, const Changes *changes, Arena *arena) {
    Widgets marks = {0};
    EACH (change, *changes)
        if (change->op == CHANGE_FIELD && change->id == ATTR_AT && change->after != NOWHERE &&
            change->after != world_attribute(world, change->object, ATTR_AT) &&
            visual_of_object(world, change->object))
            VEC_PUSH_IN(arena, marks, path_mark(tw_to_cell(change->after)));
    return marks;
}

static bool queue_use(Engine *engine, const void *use) {
    return ability_queue_use(engine, TW_APPEND, use, (tw_trigger){0}, 0) == TW_OK;
}

static bool run_use(Engine *engine, const Use *use) {
    return queue_use(engine, use) && engine_has_work(engine) && engine_step(engine) == TW_OK &&
           engine_run(engine) == TW_OK;
}

void preview_use(Match *match, const Guest *guest, Use use, Arena *arena, Widgets *marks,
                 Text *said) {
    Engine *engine = match_seen_by(match, guest);
    World *world = &engine->world;
    CLEANUP(record_free) Record record = {0};
    Certainty certainty = certainty_find(match_seat_view(match, guest), queue_use, &use);
    const Transaction transaction = preview_begin(match, engine, &record);
    const bool ok = run_use(engine, &use);
    const Widgets paths = mark_paths(world, &record.changes, arena);
    const bool partial = certainty_apply(&certainty, world->catalog, &record);
    EACH (note, record.changes) {
        const Message *message =
            ok && note->op == NOTE_MESSAGE ? &record.messages.items[note->id] : NULL;
        if (message && (!message->audience || message->audience == engine_turn(engine)->seat))
            text_format(said, "%s%s", said->count ? " · " : "",
                        message_in(match->language, arena, message));
    }
    if (ok && partial)
        text_format(said, "%s" UNCERTAIN_TEXT, said->count ? " · " : "");
    if (ok && !partial)
        VEC_APPEND_IN(arena, *marks, paths);
    if (ok)
        mark_outcome(world, &record.changes, arena, marks);
    engine_rollback(engine, &transaction);
    EACH (change, record.changes)
        if (ok && change->op == CHANGE_FIELD && change->id == ATTR_KIND && !change->after)
            ADD_WIDGET(arena, *marks, .sort = TW_MARK,
                       .cell = tw_to_cell(world_attribute(world, change->object, ATTR_AT)),
                       .text = "×", .flags = TW_ALERT);
}
