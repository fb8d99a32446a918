/* Changes the fireball without replacing it: the blast hurls enemies outward, and each that it
 * kills gives the caster a point of mana back. Other mods of the fireball still work beside it.
 *   turnwise build backdraft.c mods */
#include <turnwise/plugin.h>

TW_PLUGIN("backdraft", "1.0.0", "needs = fireball, physics");
TW_CONTENT("[patch ability fireball]\n"
           "about = 4 mana, 1 back for each kill. Burns enemies near a cell, and hurls them.\n");

static tw_filter enemies;
static tw_field hit_points, mana, most_mana;
static tw_event push;

static tw_status cast(tw_ctx *tw, const tw_use *use) {
    const tw_target *aim = &use->targets[0];
    const int32_t radius = (int32_t)tw_get_arg(tw, "radius");
    const tw_objects caught = tw_find_near(tw, aim->cell, radius, enemies, use->actor);
    const tw_status status = tw_inner(tw);
    for (size_t i = 0; status == TW_OK && i < caught.count; i++) {
        const tw_object enemy = caught.items[i];
        const tw_direction outward = tw_toward(tw, aim->cell, tw_where(tw, enemy));
        const tw_value points = tw_read(tw, use->actor, mana);
        if (tw_read(tw, enemy, hit_points) > 0)
            TW_SEND(tw, enemy, push, {"direction", outward ? outward : aim->direction},
                    {"force", 2});
        else if (points < tw_read(tw, use->actor, most_mana))
            tw_write(tw, use->actor, mana, points + 1);
    }
    return status;
}

void tw_setup(tw_ctx *tw) {
    enemies = tw_make_filter(tw, "damageable hostile");
    hit_points = tw_need_field(tw, "damageable.hit_points");
    mana = tw_need_field(tw, "mana.points");
    most_mana = tw_need_field(tw, "mana.max");
    push = tw_need_event(tw, "push");
    TW_WRAP(tw, .ability = "fireball", .use = cast);
}
