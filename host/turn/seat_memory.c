/* What a seat remembers of a cell that it sees: the terrain and the landmarks. */
#include "turn/vision.h"
#include "world/known.h"

static bool is_landmark(const World *world, tw_object object) {
    EACH_DECL (const Visibility, visibility, world->catalog, SPACE_VISIBILITY)
        if (visibility->landmarks && filter_matches(world, visibility->landmarks, object, 0))
            return true;
    return false;
}

static ALWAYS_INLINE bool is_seen_landmark(Engine *engine, tw_name seat, uint32_t slot) {
    const tw_object object = handle_at(&engine->world, slot);
    return is_landmark(&engine->world, object) && visibility_shows(engine, seat, object, 0);
}

/* Landmarks are chosen by their names, so that slots have no say. */
static int compare_names(const Catalog *catalog, const tw_name *a, const tw_name *b, size_t count) {
    int order = 0;
    for (size_t i = 0; !order && i < count; i++)
        order = strcmp(catalog_text(catalog, a[i]), catalog_text(catalog, b[i]));
    return order;
}

/* Keeps them in order, each once. */
static void add_landmark(const Catalog *catalog, Known *known, tw_name kind, tw_name visual) {
    for (tw_name *pair = known->facts + KNOWN_LANDMARKS;
         kind && pair < known->facts + KNOWN_LARGE_KIND; pair += 2) {
        const int order = compare_names(catalog, (const tw_name[]){kind, visual}, pair, 2);
        if (!order)
            return;
        if (order < 0 || !pair[0]) {
            const tw_name later[] = {pair[0], pair[1]};
            pair[0] = kind;
            pair[1] = visual;
            kind = later[0];
            visual = later[1];
        }
    }
}

enum { LARGE_FACTS = KNOWN_FACTS - KNOWN_LARGE_KIND };

/* Of the large landmarks on a cell, remembers one of those whose top left cell is `at`: the one
 * that it remembers already, if that is among them. */
static bool remember_large_at(Engine *engine, tw_name seat, tw_cell cell, tw_value at) {
    World *world = &engine->world;
    const tw_name *old = world_known(world, seat, tw_to_cell(at))->facts + KNOWN_LARGE_KIND;
    tw_name best[LARGE_FACTS] = {0};
    EACH_IN_RING (slot, world, world_cell(world, cell)->first) {
        const tw_name own[] = {world_label(world, slot, ATTR_KIND),
                               world_label(world, slot, ATTR_VISUAL),
                               world_label(world, slot, ATTR_SIZE)};
        if (!own[0] || !own[2] || world->objects.items[slot].at != at ||
            !is_seen_landmark(engine, seat, slot))
            continue;
        if (memcmp(own, old, sizeof own) == 0)
            return false;
        if (!best[0] || compare_names(world->catalog, own, best, LARGE_FACTS) < 0)
            memcpy(best, own, sizeof own);
    }
    const bool changes = memcmp(best, old, sizeof best) != 0;
    for (int i = 0; i < LARGE_FACTS; i++)
        world_set_known(world, seat, tw_to_cell(at), (uint16_t)(KNOWN_LARGE_KIND + i), best[i]);
    return changes;
}

/* One cell in sight is enough to remember a large landmark, and to learn that one has gone. */
NOT_INLINE static bool remember_large(Engine *engine, tw_name seat, tw_cell cell) {
    const World *world = &engine->world;
    CLEANUP(vec_free) Cells corners = {0};
    bool changed = false;
    world_list_known_over(world, seat, cell, &corners);
    EACH_IN_RING (slot, world, world_cell(world, cell)->first)
        if (world_label(world, slot, ATTR_SIZE) && is_seen_landmark(engine, seat, slot))
            VEC_PUSH(corners, world->objects.items[slot].at);
    EACH (at, corners)
        changed |= remember_large_at(engine, seat, cell, *at);
    return changed;
}

bool visibility_remember(Engine *engine, tw_name seat, tw_cell cell, tw_fog fog) {
    World *world = &engine->world;
    const GridCell *found = world_cell(world, cell);
    if (!found || fog == TW_UNSEEN)
        return false;
    const bool changed = UNLIKELY(world->recalls_large || found->first & HAS_LARGE) &&
                         fog == TW_IN_SIGHT && remember_large(engine, seat, cell);
    const Known *old = world_known(world, seat, cell);
    Known now = fog == TW_IN_SIGHT ? (Known){0} : *old;
    now.facts[KNOWN_TERRAIN] = found->terrain;
    EACH_IN_RING (slot, world, fog == TW_IN_SIGHT ? found->first : 0)
        if (is_seen_landmark(engine, seat, slot) && !world_label(world, slot, ATTR_SIZE))
            add_landmark(world->catalog, &now, world_label(world, slot, ATTR_KIND),
                         world_label(world, slot, ATTR_VISUAL));
    if (memcmp(old, &now, KNOWN_LARGE_KIND * sizeof(tw_name)) == 0)
        return changed;
    for (int fact = 0; fact < KNOWN_LARGE_KIND; fact++)
        world_set_known(world, seat, cell, (uint16_t)fact, now.facts[fact]);
    return true;
}
