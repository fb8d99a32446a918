/* [visual]: how an object or a terrain looks, and which behaviours it has. */
#include "content/sections.h"
#include "turn/cue.h"

static uint32_t read_colour(Catalog *catalog, const Section *section, const char *key,
                            uint32_t otherwise) {
    const IniEntry *entry = section_last(section, key);
    if (!entry || same(entry->value, "none"))
        return entry ? NO_COLOUR : otherwise;
    const char *digits = entry->value + (*entry->value == '#');
    size_t length = strspn(digits, "0123456789abcdefABCDEF");
    uint32_t colour = (uint32_t)strtoul(digits, NULL, 16);
    catalog->origin = entry->origin;
    if (digits[length] || (length != 3 && length != 6))
        catalog_error(catalog, "'%s' is no colour; write #rrggbb or #rgb", entry->value);
    return length == 3 ? ((colour & 0xf00) << 8 | (colour & 0xf0) << 4 | (colour & 0xf)) * 0x11
                       : colour;
}

static Shape read_shape(Catalog *catalog, const Section *section) {
    static const char *const shapes[] = {"", "square", "block", "disc", "ring", "diamond"};
    const char *name =
        catalog_text(catalog, (tw_name)section_value(catalog, section, "shape", "name", 0));
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (same(shapes[i], name))
            return (Shape)i;
    catalog_error(catalog, "'%s' is no shape; give none, square, block, disc, ring or diamond",
                  name);
    return SHAPE_NONE;
}

static const char *read_glyph(Catalog *catalog, const Section *section, const char *key) {
    const char *glyph =
        catalog_text(catalog, (tw_name)section_value(catalog, section, key, "text", 0));
    uint32_t code;
    if (*glyph && glyph[utf8_read(glyph, &code)])
        catalog_error(catalog, "the %s '%s' is more than one character; give one", key, glyph);
    return glyph;
}

static void read_parameter(Catalog *catalog, const Visual *visual, const IniEntry *entry) {
    const char *name = arena_slice(&catalog->arena, entry->key, strcspn(entry->key, "."));
    catalog->origin = entry->origin;
    const Behaviour *behaviour = catalog_require(catalog, TW_SPACE_BEHAVIOUR, name);
    IniEntry own = *entry;
    own.key += strlen(name) + 1;
    const Field *field = behaviour ? schema_field(&behaviour->params, own.key) : NULL;
    if (behaviour && !field)
        entry_unknown(catalog, &own, "", &behaviour->params);
    EACH (each, visual->behaviours)
        if (field && each->id == behaviour->decl.id)
            entry_assign(catalog, entry, field, each->params);
}

void visual_declare(Catalog *catalog, const Section *section) {
    DECLARE(catalog, SPACE_VISUAL, section->name, Visual, 0);
}

void visual_read(Catalog *catalog, const Section *section) {
    static const char known[] =
        "extends glyph label shape colour ground layer behaviours BEHAVIOUR.KEY";
    Visual *visual = catalog_find(catalog, SPACE_VISUAL, section->name);
    if (!visual)
        return;
    const Section merged = section_inherit(catalog, "visual", section, NULL);
    visual->glyph = read_glyph(catalog, &merged, "glyph");
    visual->shape = read_shape(catalog, &merged);
    visual->label = section_last(&merged, "label") ? read_glyph(catalog, &merged, "label")
                    : visual->shape                ? ""
                                                   : visual->glyph;
    visual->colour = read_colour(catalog, &merged, "colour", 0xd8dee9);
    visual->ground = read_colour(catalog, &merged, "ground", NO_COLOUR);
    visual->layer = (int32_t)section_value(catalog, &merged, "layer", "int -100..100", 0);
    NameList behaviours = section_names(catalog, &merged, "behaviours", TW_SPACE_BEHAVIOUR);
    EACH (id, behaviours) {
        const Behaviour *behaviour = catalog_get(catalog, TW_SPACE_BEHAVIOUR, *id);
        if (behaviour)
            VEC_PUSH_IN(
                &catalog->arena, visual->behaviours,
                (VisualBehaviour){*id, schema_copy(&catalog->arena, &behaviour->params).initial});
    }
    Words keys = split(&catalog->arena, known, " ");
    EACH (entry, merged.entries) {
        if (strchr(entry->key, '.'))
            read_parameter(catalog, visual, entry);
        else if (!words_have(&keys, entry->key))
            entry_unknown(catalog, entry, known, NULL);
    }
}

static const Visual *visual_of(const Catalog *catalog, const Kind *kind, tw_value own) {
    const Visual *visual = catalog_get(catalog, SPACE_VISUAL, (tw_name)own);
    for (size_t i = 0; !visual && kind && i < kind->lineage.count; i++)
        visual = catalog_get(catalog, SPACE_VISUAL, kind->lineage.items[i]);
    return visual;
}

const Visual *visual_of_object(const World *world, tw_object object) {
    tw_name kind = (tw_name)world_attribute(world, object, ATTR_KIND);
    return visual_of(world->catalog, catalog_get(world->catalog, TW_SPACE_KIND, kind),
                     world_attribute(world, object, ATTR_VISUAL));
}

const Visual *visual_of_terrain(const Catalog *catalog, tw_name terrain) {
    const Kind *kind = catalog_get(catalog, TW_SPACE_TERRAIN, terrain);
    return visual_of(catalog, kind, kind ? kind->attributes[ATTR_VISUAL] : 0);
}
