#include "content/behaviour.h"

#include "world/schema_build.h"

/* In the order in which they follow a behaviour's own parameters. */
enum { KEY_DURATION, KEY_DELAY, KEY_EASING, KEY_BESIDE, KEY_COUNT };

typedef struct Easing {
    Decl decl;
    float (*ease)(float time);
} Easing;

static float linear(float t) { return t; }
static float ease_in(float t) { return t * t; }
static float ease_out(float t) { return t * (2 - t); }
static float ease_in_out(float t) { return t * t * (3 - 2 * t); }

/* Overshoots by a tenth, and settles. */
static float ease_back(float t) { return 1 + (t - 1) * (t - 1) * (2.7F * (t - 1) + 1.7F); }

/* Falls, and rebounds once. */
static float ease_bounce(float t) {
    return t < 0.7F ? t * t / 0.49F : 1 - 4 * (t - 0.7F) * (1 - t);
}

void easings_declare(Catalog *catalog) {
    static const struct {
        const char *name;
        float (*ease)(float time);
    } all[] = {{"linear", linear},      {"in", ease_in},     {"out", ease_out},
               {"in_out", ease_in_out}, {"back", ease_back}, {"bounce", ease_bounce}};
    for (size_t i = 0; i < COUNT_OF(all); i++)
        DECLARE(catalog, SPACE_EASING, all[i].name, Easing, 0)->ease = all[i].ease;
}

void behaviour_add_timing(Catalog *catalog, Schema *params, const tw_behaviour_desc *desc) {
    Arena *arena = &catalog->arena;
    const char *easing = desc->easing ? desc->easing : "linear";
    catalog_require(catalog, SPACE_EASING, easing);
    schema_add(catalog, params, "duration",
               arena_format(arena, "int 0..10000 = %d", desc->duration));
    schema_add(catalog, params, "delay", "int 0..10000");
    schema_add(catalog, params, "easing", arena_format(arena, "name of easing = %s", easing));
    schema_add(catalog, params, "beside", desc->flags & TW_BESIDE ? "bool = yes" : "bool");
}

Timing behaviour_timing(const Catalog *catalog, const Behaviour *behaviour, const void *params) {
    const Field *keys = behaviour->params.fields.items + behaviour->params.fields.count - KEY_COUNT;
    const Easing *easing =
        catalog_get(catalog, SPACE_EASING, (tw_name)field_load(&keys[KEY_EASING], params, 0));
    return (Timing){(float)field_load(&keys[KEY_DURATION], params, 0),
                    (float)field_load(&keys[KEY_DELAY], params, 0), easing ? easing->ease : linear,
                    field_load(&keys[KEY_BESIDE], params, 0)};
}
