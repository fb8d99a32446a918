#include "turn/visibility.h"

#include "turn/mask.h"
#include "turn/secret.h"
#include "turn/tables.h"
#include "world/known.h"

static tw_status call(Engine *engine, const Visibility *visibility, tw_gaze gaze,
                      VisibleSet *looking) {
    Frame frame = {.decl = &visibility->decl,
                   .callback = IN_VISIBILITY,
                   .rights = MAY_READ,
                   .detail = looking};
    bool was_quiet = engine->quiet;
    gaze.size = sizeof gaze;
    gaze.user = visibility->user;
    engine->quiet = true;
    frame_enter(engine, &frame);
    tw_status status = (looking ? visibility->look : visibility->shows)(&engine->abi, &gaze);
    engine->quiet = was_quiet;
    return frame_leave(engine, &frame, status);
}

void visibility_look(Engine *engine, VisibleSet *visible_set) {
    const World *world = &engine->world;
    Objects own = {0};
    if (visible_set->seat < world->groups[ATTR_SEAT].count)
        EACH_SLOT (slot, &world->groups[ATTR_SEAT].items[visible_set->seat])
            VEC_PUSH(own, handle_at(world, slot));
    EACH (object, own)
        bitset_put(&visible_set->revealed, slot_of(*object), true);
    EACH_DECL (const Visibility, visibility, world->catalog, SPACE_VISIBILITY)
        if (visibility->look)
            call(engine, visibility,
                 (tw_gaze){
                     .seat = visible_set->seat, .own = own.items, .own_count = (uint32_t)own.count},
                 visible_set);
    VEC_FREE(own);
}

bool visibility_shows(Engine *engine, tw_name seat, tw_object object, tw_name part) {
    const tw_gaze gaze = {.seat = seat, .object = object, .part = {part}};
    EACH_DECL (const Visibility, visibility, engine->world.catalog, SPACE_VISIBILITY)
        if (visibility->shows && call(engine, visibility, gaze, NULL) != TW_OK)
            return false;
    return true;
}

static bool is_landmark(const World *world, tw_object object) {
    EACH_DECL (const Visibility, visibility, world->catalog, SPACE_VISIBILITY)
        if (visibility->landmarks && filter_matches(world, visibility->landmarks, object, 0))
            return true;
    return false;
}

/* Keeps them in the order of their names, each once, so that slots have no say. */
static void add_landmark(const Catalog *catalog, Known *known, tw_name kind, tw_name visual) {
    for (tw_name *pair = known->facts + KNOWN_LANDMARKS; kind && pair < known->facts + KNOWN_FACTS;
         pair += 2) {
        int order = strcmp(catalog_text(catalog, kind), catalog_text(catalog, pair[0]));
        order =
            order ? order : strcmp(catalog_text(catalog, visual), catalog_text(catalog, pair[1]));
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

bool visibility_remember(Engine *engine, tw_name seat, tw_cell cell, tw_fog fog) {
    World *world = &engine->world;
    const GridCell *found = world_cell(world, cell);
    const Known *old = world_known(world, seat, cell);
    Known now = fog == TW_IN_SIGHT ? (Known){0} : *old;
    if (!found || fog == TW_UNSEEN)
        return false;
    now.facts[KNOWN_TERRAIN] = found->terrain;
    EACH_IN_RING (slot, world, fog == TW_IN_SIGHT ? found->first : 0)
        if (is_landmark(world, handle_at(world, slot)) &&
            visibility_shows(engine, seat, handle_at(world, slot), 0))
            add_landmark(world->catalog, &now, world_label(world, slot, ATTR_KIND),
                         world_label(world, slot, ATTR_VISUAL));
    if (memcmp(old, &now, sizeof now) == 0)
        return false;
    for (int fact = 0; fact < KNOWN_FACTS; fact++)
        world_set_known(world, seat, cell, (uint16_t)fact, now.facts[fact]);
    return true;
}

/* Only the mover's count: a refused undo must not tell it that another seat has seen it. */
void visibility_count_reveal(Engine *engine, tw_name seat) {
    World *world = &engine->world;
    if (seat != engine_turn(engine)->seat)
        return;
    if (engine->record)
        engine->record->revealed = true;
    if (!engine_rules(engine)->reveal_bars_undo)
        return;
    Column *column = world_column(world, engine_rules(engine)->vision);
    uint8_t *row = world_edit(world, column, TW_GAME);
    VisionState *vision =
        (void *)(row ? row : world_add(world, column, TW_GAME, column->part->schema.initial));
    vision->reveals++;
}

tw_name world_viewer(const World *world) {
    const VisionState *vision = world_get(world, TW_GAME, world->catalog->rules->vision);
    return vision ? vision->viewer : 0;
}

tw_fog world_fog(const World *world, tw_cell cell) {
    const GridCell *found = world_cell(world, cell);
    tw_name seat = world_viewer(world);
    if (found && (!seat || world_known(world, seat, cell)->facts[KNOWN_IN_SIGHT]))
        return TW_IN_SIGHT;
    return found && found->terrain ? TW_REMEMBERED : TW_UNSEEN;
}

static void declare(tw_ctx *tw, const tw_visibility_desc *given) {
    tw_visibility_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_VISIBILITY");
    if (!catalog)
        return;
    Visibility *visibility = DECLARE(catalog, SPACE_VISIBILITY, desc.name, Visibility, desc.flags);
    visibility->look = desc.look;
    visibility->shows = desc.shows;
    visibility->user = desc.user;
    visibility->landmarks = filter_declare(catalog, desc.landmarks);
    Words parts = split_list(&catalog->arena, desc.follows);
    EACH (part, parts)
        VEC_PUSH_IN(&catalog->arena, visibility->follows,
                    catalog_need(catalog, TW_SPACE_PART, *part));
    if (!desc.look && !desc.shows)
        catalog_error(catalog, "the visibility '%s' has neither `look` nor `shows`; give it one",
                      visibility->decl.name);
}

void visibilities_link(Catalog *catalog) {
    EACH_DECL (Visibility, visibility, catalog, SPACE_VISIBILITY) {
        const NameList named = visibility->follows;
        visibility->follows = (NameList){0};
        EACH (id, named) {
            const Part *part = catalog_get(catalog, TW_SPACE_PART, *id);
            if (!part)
                continue;
            visibility->follows_all |= part->sort == PART_OBJECT;
            if (part_is_stored(part))
                VEC_PUSH_IN(&catalog->arena, visibility->follows, *id);
            EACH (implementer, part->implementers)
                VEC_PUSH_IN(&catalog->arena, visibility->follows, *implementer);
        }
    }
}

NameList visibilities_of_match(const Catalog *catalog, Arena *arena) {
    NameList names = {0};
    EACH_DECL (const Decl, visibility, catalog, SPACE_VISIBILITY)
        VEC_PUSH_IN(arena, names, visibility->id);
    EACH (name, catalog->rules->lost_visibilities)
        VEC_PUSH_IN(arena, names, *name);
    return names;
}

static VisibleSet *looking(Engine *engine, const char *function) {
    VisibleSet *visible_set = engine_detail(engine, IN_VISIBILITY, function);
    if (!visible_set)
        engine_fail(engine, "%s belongs in `look`, not in `shows` or a mask", function);
    return visible_set;
}

static void reveal_cell(tw_ctx *tw, tw_cell cell, tw_fog fog) {
    Engine *engine = engine_of(tw);
    VisibleSet *visible_set = looking(engine, "tw_reveal_cell");
    if (fog < TW_UNSEEN || fog > TW_IN_SIGHT)
        engine_fail(engine, "tw_reveal_cell: %d is no tw_fog", fog);
    else if (visible_set && fog != TW_UNSEEN && world_cell(&engine->world, cell))
        cell_set_raise(&visible_set->cells, tw_from_cell(cell), fog);
}

static void reveal_object(tw_ctx *tw, tw_object object) {
    VisibleSet *visible_set = looking(engine_of(tw), "tw_reveal_object");
    if (visible_set && world_alive(&engine_of(tw)->world, object))
        bitset_put(&visible_set->revealed, slot_of(object), true);
}

static void remember(tw_ctx *tw, tw_name seat, tw_cell cell) {
    Engine *engine = engine_of(tw);
    if (engine_may(engine, MAY_WRITE, "tw_remember") &&
        engine_find(engine, TW_SPACE_SEAT, seat, "tw_remember") && engine->world.has_fog &&
        visibility_remember(engine, seat, cell, TW_IN_SIGHT))
        visibility_count_reveal(engine, seat);
}

static tw_name recall(tw_ctx *tw, tw_name seat, tw_cell cell) {
    Engine *engine = engine_of(tw);
    const World *world = &engine->world;
    const GridCell *found =
        engine_may(engine, MAY_READ, "tw_recall") ? world_cell(world, cell) : NULL;
    if (!found || (seat && !engine_reach(engine, MAY_READ, TW_SPACE_SEAT, seat, "tw_recall")))
        return 0;
    return seat && world->has_fog ? world_known(world, seat, cell)->facts[KNOWN_TERRAIN]
                                  : found->terrain;
}

const tw_visibility_1 visibility_table = {declare, reveal_cell,  reveal_object, remember,
                                          recall,  mask_declare, secret_declare};
