#include "content/campaign_keys.h"

#include "world/schema_build.h"

static const Filter *section_filter(Catalog *catalog, const Section *section, const char *key) {
    return filter_declare(catalog, section_text(catalog, section, key));
}

void campaign_declare(Catalog *catalog, const Section *section) {
    Campaign *campaign = &catalog_content(catalog)->campaign;
    campaign->keep = section_filter(catalog, section, "keep");
    campaign->arrive_at = section_filter(catalog, section, "arrive_at");
    if (!campaign->keep && !section_list(catalog, section, "keep_parts").count)
        return;
    const Schema schema =
        HOST_SCHEMA(catalog, CampaignState, TW_FIELD_AS(CampaignState, next, "int 0..2147483647"),
                    TW_FIELD(CampaignState, from, 0), TW_FIELD(CampaignState, last, false),
                    TW_FIELD(CampaignState, go, false));
    catalog->origin = NO_ORIGIN;
    campaign->part = part_declare(catalog, CAMPAIGN_PART, PART_PLAIN, schema, 0)->decl.id;
}

static NameList read_game_parts(Catalog *catalog, const Section *section, const char *key) {
    const NameList names = section_names(catalog, section, key, TW_SPACE_PART);
    const IniEntry *last = section_last(section, key);
    catalog->origin = last ? last->origin : section->origin;
    EACH (name, names) {
        const Part *part = catalog_get(catalog, TW_SPACE_PART, *name);
        if (part && !part_is_stored(part))
            catalog_error(catalog, "'%s' holds no values of its own; name a part that does",
                          part->decl.name);
        else if (part && is_among(part->decl.name, PARTS_OF_ONE_LEVEL))
            catalog_error(catalog,
                          "the part '%s' starts afresh with each level; copy its values to a part "
                          "of your own",
                          part->decl.name);
    }
    return names;
}

static bool is_rankable(const Field *field) {
    return type_is_number(field->type) || field->type == TW_BOOL;
}

static void read_profile(Catalog *catalog, const Section *section) {
    Campaign *campaign = &catalog_content(catalog)->campaign;
    campaign->profile = read_game_parts(catalog, section, "profile");
    EACH (name, campaign->profile) {
        const Part *part = catalog_get(catalog, TW_SPACE_PART, *name);
        for (size_t i = 0; part && i < part->schema.fields.count; i++) {
            const Field *field = &part->schema.fields.items[i];
            if (!is_rankable(field) && (field->item_type != TW_NAME || field->length > 1))
                catalog_error(catalog,
                              "a profile cannot keep %s.%s, of the type %s; use a number, a bool "
                              "or a list of name",
                              part->decl.name, field->name,
                              field_type_text(&catalog->arena, field));
        }
    }
    campaign->lowest = section_names(catalog, section, "profile_lowest", TW_SPACE_FIELD);
    const IniEntry *last = section_last(section, "profile_lowest");
    EACH (name, campaign->lowest) {
        const FieldPath *path = field_path(catalog, *name);
        catalog->origin = last->origin;
        if (path && (!name_list_has(&campaign->profile, path->part->decl.id) ||
                     !type_is_number(path->field->type)))
            catalog_error(catalog,
                          "%s is no number of the profile; name one of a part in 'profile'",
                          path->decl.name);
    }
}

void campaign_read(Catalog *catalog, const Section *section) {
    catalog_content(catalog)->campaign.parts = read_game_parts(catalog, section, "keep_parts");
    read_profile(catalog, section);
}
