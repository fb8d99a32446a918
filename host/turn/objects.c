#include "turn/objects.h"

#include "turn/event.h"
#include "turn/range.h"
#include "turn/run.h"
#include "world/directions.h"
#include "world/footprint.h"

#include <inttypes.h>

RARE static tw_status off_the_map(Engine *engine, tw_cell cell) {
    return cell.level ? engine_refuse(engine, "%d,%d,%d is off the map", cell.x, cell.y, cell.level)
                      : engine_refuse(engine, "%d,%d is off the map", cell.x, cell.y);
}

/* An edit of its kind can leave an object hanging over the edge. It may then move or shrink, so
 * long as no more of it does. */
static tw_status check_room(Engine *engine, tw_object object, tw_name size, tw_value at) {
    const World *world = &engine->world;
    const tw_cell cell = tw_to_cell(at);
    if (!size || footprint_overhang(world, size, cell) <=
                     footprint_overhang(world, (tw_name)world_attribute(world, object, ATTR_SIZE),
                                        tw_to_cell(world_attribute(world, object, ATTR_AT))))
        return TW_OK;
    return engine_refuse(engine, "%s cells from %d,%d would reach off the map",
                         catalog_text(world->catalog, size), cell.x, cell.y);
}

static tw_status check_size(Engine *engine, tw_object object, tw_name size) {
    const World *world = &engine->world;
    return size_is_valid(world->catalog, size)
               ? check_room(engine, object, size, world_attribute(world, object, ATTR_AT))
               : engine_refuse(engine, "'%s' is no size; " SIZE_HINT,
                               catalog_text(world->catalog, size));
}

static tw_status check_place(Engine *engine, tw_object object, Attribute attribute,
                             tw_value value) {
    const tw_name size = world_label(&engine->world, slot_of(object), ATTR_SIZE);
    if (world_can_place(&engine->world, object, attribute, value))
        return size && attribute == ATTR_AT ? check_room(engine, object, size, value) : TW_OK;
    if (object == TW_GAME)
        return engine_refuse(engine, "the game object cannot be moved");
    if (attribute == ATTR_AT)
        return off_the_map(engine, tw_to_cell(value));
    return world_alive(&engine->world, value)
               ? engine_refuse_for(engine, object, "cannot be put inside itself")
               : engine_refuse(engine, "the holder does not exist");
}

static tw_status check_attribute(Engine *engine, tw_object object, Attribute attribute,
                                 tw_value value) {
    const World *world = &engine->world;
    if (attribute == ATTR_AT || attribute == ATTR_INSIDE)
        return check_place(engine, object, attribute, value);
    if (attribute == ATTR_SIZE)
        return check_size(engine, object, (tw_name)value);
    tw_object namesake = attribute == ATTR_NAME ? world_named(world, (tw_name)value) : 0;
    const char *word = catalog_text(world->catalog, (tw_name)value);
    if (attribute == ATTR_KIND)
        return engine_refuse(engine, "an object's kind cannot change; spawn another");
    if (attribute == ATTR_NAME && object == TW_GAME)
        return engine_refuse(engine, "the game object cannot be renamed");
    if (attribute == ATTR_NAME && value && !is_identifier(word))
        return engine_refuse(engine, "'%s' cannot name an object; use one word", word);
    if (attribute == ATTR_NAME && (compass_named(word) || same(word, "by") || same(word, "with")))
        return engine_refuse(engine, "'%s' is a word of commands; choose another name", word);
    if (namesake && namesake != object)
        return engine_refuse(engine, "another object is called '%s'", word);
    if (attribute == ATTR_SEAT && value &&
        !catalog_get(world->catalog, TW_SPACE_SEAT, (tw_name)value))
        return engine_refuse(engine, "'%s' is not among [game] seats", word);
    if (attribute == ATTR_SIDE && !side_is_allowed(world->catalog, (tw_name)value))
        return engine_refuse(engine, "%s",
                             catalog_unknown(world->catalog, &engine->scratch, SPACE_SIDE, word));
    return TW_OK;
}

/* As engine_write, but sends no event. */
static tw_status store(Engine *engine, tw_object object, const FieldPath *path, uint32_t index,
                       tw_value value) {
    World *world = &engine->world;
    const FieldPath *own = world_resolve(world, object, path);
    if (!world_alive(world, object))
        return engine_refuse(engine, "the object no longer exists");
    if (!own)
        return engine_refuse_for(engine, object, "has no %s", path->part->decl.name);
    if (index >= own->field->length)
        return engine_fail(engine, "%s has no element %u", own->decl.name, index);
    if (own->decl.id == ATTR_AT && value == TW_NO_CELL_VALUE_)
        return engine_refuse(engine, "that cell is far off the map");
    /* An interface's value is signed, whatever the field behind it is. */
    if (own->field->type == TW_UINT64 && path->field->type != TW_UINT64 && value < 0)
        return engine_fail(engine, "%s cannot hold %" PRId64 "; keep it at 0 or more",
                           own->decl.name, value);
    if (!range_check_value(engine, own->field, world_read(world, object, own, index), value))
        return TW_FAILED;
    if (own->decl.id == ATTR_SIZE)
        value = size_simplified(world->catalog, (tw_name)value);
    tw_status status = own->part->sort == PART_OBJECT
                           ? check_attribute(engine, object, own->field->path, value)
                           : TW_OK;
    if (status == TW_OK)
        world_write(world, object, own, index, value);
    return status;
}

tw_status engine_write(Engine *engine, tw_object object, const FieldPath *path, uint32_t index,
                       tw_value value) {
    const World *world = &engine->world;
    tw_name id = path->decl.id;
    /* These two are written often, and need the least checking. */
    if ((id == ATTR_SIDE || id == ATTR_VISUAL) && !index && world_alive(world, object) &&
        names_has(&world->catalog->pool->names, (uint64_t)value) &&
        (id == ATTR_VISUAL || side_is_allowed(world->catalog, (tw_name)value))) {
        world_set(&engine->world, object, id, value);
        return TW_OK;
    }
    if ((id != ATTR_AT && id != ATTR_INSIDE) || !event_matters(engine_rules(engine)->moved))
        return store(engine, object, path, index, value);
    tw_cell from = world_where(world, object);
    size_t writes = world->journal.count;
    tw_status status = store(engine, object, path, index, value);
    if (status != TW_OK || world->journal.count == writes)
        return status;
    return event_send_args(
        engine, engine_rules(engine)->moved, object,
        TW_ARGS({"from", tw_from_cell(from)}, {"to", tw_from_cell(world_where(world, object))}));
}

static tw_object spawn_silently(Engine *engine, const Kind *kind) {
    tw_object object = world_spawn(&engine->world, kind);
    if (!object)
        engine_fail(engine, "the world has reached its limit of %d objects", MOST_OBJECTS);
    return object;
}

/* A kind cannot carry itself, at any depth: the load has seen to that. */
static void spawn_carried(Engine *engine, const Kind *kind, tw_object holder) {
    EACH (id, kind->carries) {
        const Kind *carried = catalog_get(engine->world.catalog, TW_SPACE_KIND, *id);
        tw_object item = engine_spend(engine) ? spawn_silently(engine, carried) : 0;
        if (!item)
            return;
        world_set(&engine->world, item, ATTR_INSIDE, holder);
        spawn_carried(engine, carried, item);
    }
}

static bool is_dying(const Engine *engine, tw_object object) {
    EACH (each, engine->dying)
        if (*each == object)
            return true;
    return false;
}

/* Tells an object and all within it. One that is being told of its deletion is not told again. */
static void announce(Engine *engine, const Event *event, tw_object object) {
    const World *world = &engine->world;
    bool deleting = event == engine_rules(engine)->deleted;
    if (!event_matters(event) || !world_alive(world, object) ||
        (deleting && is_dying(engine, object)))
        return;
    tw_objects contents = engine_contents(engine, object);
    if (deleting)
        VEC_PUSH(engine->dying, object);
    event_send_args(engine, event, object, NULL, 0);
    for (size_t i = 0; i < contents.count; i++) {
        if (world_attribute(world, contents.items[i], ATTR_INSIDE) == object &&
            engine_descend(engine)) {
            announce(engine, event, contents.items[i]);
            engine->depth--;
        }
    }
    engine->dying.count -= deleting;
}

/* Gives a new object its values and what it carries, and announces it. */
NOT_INLINE static tw_object introduce(Engine *engine, const Kind *kind, tw_object object,
                                      tw_cell at, const tw_arg *values, size_t count) {
    const Catalog *catalog = engine->world.catalog;
    tw_status status =
        at.level < 0 || world_cell(&engine->world, at) ? TW_OK : off_the_map(engine, at);
    for (size_t i = 0; status == TW_OK && i < count; i++) {
        const char *name = values && values[i].name ? values[i].name : "";
        const FieldPath *path = catalog_find(catalog, TW_SPACE_FIELD, name);
        if (!values || !path) {
            status = engine_refuse(
                engine, "%s", catalog_unknown(catalog, &engine->scratch, TW_SPACE_FIELD, name));
            break;
        }
        if (part_is_stored(path->part) && !world_has(&engine->world, object, path->part))
            world_add(&engine->world, world_column(&engine->world, path->part->decl.id), object,
                      world_initial_row(&engine->world, &path->part->schema));
        status = store(engine, object, path, 0, values[i].value);
    }
    if (status == TW_OK && world_label(&engine->world, slot_of(object), ATTR_SIZE))
        status = check_room(engine, 0, world_label(&engine->world, slot_of(object), ATTR_SIZE),
                            world_attribute(&engine->world, object, ATTR_AT));
    if (status == TW_REFUSED)
        engine_fail(engine, "cannot spawn %s: %s", kind ? kind->decl.name : "an object",
                    text_string(&engine->reason));
    if (status == TW_OK && kind && kind->carries.count)
        spawn_carried(engine, kind, object);
    if (!engine->failed && event_matters(engine_rules(engine)->spawned))
        announce(engine, engine_rules(engine)->spawned, object);
    return engine->failed ? 0 : object;
}

tw_object engine_spawn(Engine *engine, const Kind *kind, tw_cell at, const tw_arg *values,
                       size_t count) {
    const tw_object object = spawn_silently(engine, kind);
    const bool on_map = object && at.level >= 0 && world_cell(&engine->world, at);
    if (on_map)
        world_place(&engine->world, object, ATTR_AT, tw_from_cell(at));
    const bool plain = (on_map || at.level < 0) && !count &&
                       !(kind && (kind->carries.count || kind->attributes[ATTR_SIZE])) &&
                       !engine->failed && !event_matters(engine_rules(engine)->spawned);
    return object && !plain ? introduce(engine, kind, object, at, values, count) : object;
}

tw_status engine_delete(Engine *engine, tw_object object) {
    if (object == TW_GAME)
        return engine_fail(engine, "the game object cannot be deleted");
    if (is_dying(engine, object))
        return TW_OK;
    if (event_matters(engine_rules(engine)->deleted))
        announce(engine, engine_rules(engine)->deleted, object);
    if (world_alive(&engine->world, object))
        world_delete(&engine->world, object);
    return engine_status(engine);
}
