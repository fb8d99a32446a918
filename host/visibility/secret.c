#include "visibility/secret.h"

#include "visibility/mask.h"

void secret_declare(tw_ctx *tw, const char *part, tw_secrecy from) {
    Catalog *catalog = engine_declaring(engine_of(tw), NULL, 0, NULL, "tw_make_secret");
    if (!catalog)
        return;
    if (from != TW_FROM_OTHERS && from != TW_FROM_ALL) {
        catalog_error(catalog, "tw_make_secret: %d is no tw_secrecy; give %s", from,
                      "TW_FROM_OTHERS or TW_FROM_ALL");
        return;
    }
    VEC_PUSH_IN(&catalog->arena, catalog_rules(catalog)->secrets,
                (Secret){catalog_need(catalog, TW_SPACE_PART, part),
                         from == TW_FROM_ALL ? SECRET_FROM_ALL : SECRET_FROM_OTHERS,
                         catalog->origin});
}

/* Null for a part that cannot be hidden, which is reported, or one that is not declared. */
static Part *part_to_hide(Catalog *catalog, tw_name id, Origin origin, const char *how) {
    const Rules *rules = catalog_rules(catalog);
    Part *part = catalog_get(catalog, TW_SPACE_PART, id);
    catalog->origin = origin;
    if (part && part->sort == PART_INTERFACE)
        catalog_error(catalog, "'%s' cannot %s, as it is an interface; name a part that has it",
                      part->decl.name, how);
    else if (part && (part->sort == PART_OBJECT || id == rules->turn || id == rules->match ||
                      id == rules->vision || id == rules->shared_win || id == rules->sealed_round))
        catalog_error(catalog, "'%s' cannot %s; name a part that a plugin or [part] declares",
                      part->decl.name, how);
    else
        return part;
    return NULL;
}

void secrets_link(Catalog *catalog) {
    EACH (secret, catalog_rules(catalog)->secrets) {
        Part *part = part_to_hide(catalog, secret->part, secret->origin, "be a secret");
        if (part)
            part->secrecy = GREATER(part->secrecy, secret->secrecy);
    }
    EACH_DECL (const Mask, mask, catalog, SPACE_MASK) {
        Part *part = part_to_hide(catalog, mask->decl.id, mask->decl.origin, "have a mask");
        if (!part)
            continue;
        part->always_masked = !mask->only_in_fog;
        part->hides_object = mask->hides_object && mask_in_force(catalog, mask->decl.id);
    }
}

bool part_is_kept_from(const World *world, const Part *part, tw_object object, tw_name seat) {
    return part_is_kept_from_all(part) ||
           (part->secrecy == SECRET_FROM_OTHERS && !object_is_with_seat(world, object, seat));
}
