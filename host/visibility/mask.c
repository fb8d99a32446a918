#include "visibility/mask.h"

void mask_declare(tw_ctx *tw, const tw_mask_desc *given) {
    tw_mask_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_MASK");
    if (!catalog)
        return;
    Mask *mask = DECLARE(catalog, SPACE_MASK, desc.part, Mask, desc.flags);
    mask->edit = desc.edit;
    mask->user = desc.user;
    mask->only_in_fog = desc.flags & TW_ONLY_IN_FOG;
    mask->hides_object = desc.flags & TW_HIDES_OBJECT;
    catalog_need(catalog, TW_SPACE_PART, desc.part);
    if (!desc.edit)
        catalog_error(catalog, "the mask of '%s' has no `edit`; give it one", mask->decl.name);
}

static tw_status check_row(Engine *engine, const Mask *mask, const uint8_t *row) {
    const Part *part = catalog_get(engine->world.catalog, TW_SPACE_PART, mask->decl.id);
    EACH (field, part->schema.fields)
        for (uint32_t i = 0; i < field->length; i++)
            if (!field_holds(engine_pool(engine), field, field_load(field, row, i)))
                return engine_fail(engine, "it left a value in '%s' that the field cannot hold",
                                   field->name);
    return TW_OK;
}

bool mask_apply(Engine *engine, const Mask *mask, tw_name seat, tw_object object, uint8_t *row) {
    const tw_masking masking = {sizeof masking, seat, mask->user, object, row};
    Frame frame = {.decl = &mask->decl, .callback = IN_VISIBILITY, .rights = MAY_READ};
    bool was_quiet = engine->quiet;
    engine->quiet = true;
    frame_enter(engine, &frame);
    tw_status status = mask->edit(&engine->abi, &masking);
    engine->quiet = was_quiet;
    return frame_leave(engine, &frame, status == TW_OK ? check_row(engine, mask, row) : status) ==
           TW_OK;
}

static bool hides_by_part(Engine *engine, tw_name seat, tw_object object, const Column *column) {
    const Mask *mask = mask_of(engine->world.catalog, column->id);
    const Arena mark = engine->scratch;
    uint8_t *row =
        arena_copy(&engine->scratch, world_row(&engine->world, column, object), column->size);
    const bool hidden = !mask || !mask_apply(engine, mask, seat, object, row);
    arena_rewind(&engine->scratch, mark);
    return hidden;
}

bool mask_hides_object(Engine *engine, tw_name seat, tw_object object) {
    const World *world = &engine->world;
    for (; world_alive(world, object) && object != TW_GAME;
         object = world_attribute(world, object, ATTR_INSIDE))
        EACH_PART (column, world, slot_of(object))
            if (column->part->hides_object && hides_by_part(engine, seat, object, column))
                return true;
    return false;
}
