/* Whether a game can move to another catalog with nothing lost. */
#include "match/migration/convert.h"
#include "match/migration/dormant.h"
#include "match/migration/migrate.h"
#include "world/directions.h"

static bool is_in_use(const World *world, const Column *column, const Field *field) {
    CLEANUP(arena_free) Arena arena = {0};
    uint8_t *initial = arena_copy(&arena, column->part->schema.initial, column->size);
    row_renumber(renumbering_of_content(world), &column->part->schema, initial);
    EACH_SLOT (slot, &column->has)
        if (!field_same_in_rows(world->catalog->pool, field, column_row(column, slot), initial))
            return true;
    return false;
}

bool migrate_is_lossless(const State *state, const Catalog *catalog, Report *report) {
    const World *world = &state->engine.world;
    EACH (column, world->columns) {
        const Part *old = (*column)->has.count ? (*column)->part : NULL;
        const Part *part = old ? catalog_get(catalog, TW_SPACE_PART, old->decl.id) : NULL;
        if (!part)
            continue;
        if (part->revision < old->revision)
            return report_add(report, part->decl.origin,
                              "the part '%s' would go back to revision %u; use a later build",
                              part->decl.name, part->revision);
        EACH (field, old->schema.fields)
            if (!field->dormant && !field_heir(&old->schema, field, &part->schema) &&
                is_in_use(world, *column, field))
                return report_add(report, part->decl.origin,
                                  "%s.%s would be lost; use a build that has it", part->decl.name,
                                  field->name);
    }
    return !state->brought || migrate_is_lossless(state->brought, catalog, report);
}

static bool check_values(const State *state, const Catalog *catalog, Report *report) {
    size_t errors = report->count;
    Migration m;
    migration_begin(&m, state, catalog, report);
    EACH (each, m.world->columns) {
        const Column *column = *each;
        const Part *part =
            column->has.count ? catalog_get(catalog, TW_SPACE_PART, column->part->decl.id) : NULL;
        if (part && !part_is_stored(part))
            report_add(
                report, part->decl.origin,
                "objects have the part '%s', which has become an interface; give that another name",
                part->decl.name);
        else if (part && part->revision < column->part->revision && !part->migrate)
            report_add(report, part->decl.origin,
                       "objects have the part '%s' at revision %u, which revision %u cannot read; "
                       "use a later build",
                       part->decl.name, column->part->revision, part->revision);
        else if (part && migration_changed_part(&m, column))
            migration_convert_column(&m, column, part);
    }
    for (size_t i = 0; i < queue_count(&state->engine.queue); i++) {
        Action action = *queue_at(&state->engine.queue, i);
        const Decl *type = catalog_get(catalog, TW_SPACE_ACTION, action.type);
        Loss loss;
        if (!migration_convert_action(&m, &action, &loss))
            migration_report_loss(
                &m, type ? type : &(const Decl){0},
                arena_format(&m.arena, "the waiting action %s", catalog_text(catalog, action.type)),
                &loss);
    }
    migration_end(&m);
    return report->count == errors;
}

bool migrate_check(const State *state, Catalog *catalog, const NameList *discarded,
                   Report *report) {
    if (!dormant_keep(state, catalog, discarded, report) || !check_values(state, catalog, report))
        return false;
    return !state->brought || check_values(state->brought, catalog, report) ||
           report_add(report, NO_ORIGIN,
                      "that is as it was carried into this level, which 'restart' needs; change "
                      "it, and go on to a level with the old build");
}

const char *migrate_out_of_range(const State *state, Arena *arena) {
    const World *world = &state->engine.world;
    EACH (each, world->columns) {
        const Column *column = *each;
        for (size_t f = 0; column->has.count && f < column->part->schema.fields.count; f++) {
            const Field *field = &column->part->schema.fields.items[f];
            if (field->dormant || !type_is_number(field->type))
                continue;
            EACH_SLOT (slot, &column->has)
                for (uint32_t i = 0; i < field->length; i++)
                    if (!field_holds(state->catalog->pool, field,
                                     field_load(field, column_row(column, slot), i)))
                        return migration_place_text(world, slot, field->path, arena);
        }
    }
    return NULL;
}
