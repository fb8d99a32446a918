/* A mod for match3: a boss that sits on the board and takes a point of damage for each gem matched
 * near it. Its processor slots in between `matching` and `score`. */
#include <turnwise/plugin.h>

TW_PLUGIN("boss", "1.0.0", "needs = match3, life");

/* On the game object of a level that has a boss, so that no map has to know of it. */
typedef struct {
    tw_cell at;
    int32_t hp;
} Lair;

typedef struct {
    int32_t reach;
} Params;

static tw_status move_in(tw_ctx *tw, const tw_heard *heard) {
    const Lair *own = tw_get(tw, heard->object, TW_ID(part, "lair"));
    if (tw_find(tw, TW_ID(filter, "boss"), 0).count)
        return TW_OK;
    if (!tw_terrain(tw, own->at))
        return tw_fail(tw, "lair.at is %d,%d, which is not on the board; set it in this [level]",
                       own->at.x, own->at.y);
    tw_delete(tw, tw_first_at(tw, own->at, (tw_filter){0}, 0));
    return TW_SPAWN(tw, TW_ID(kind, "boss"), own->at, {"life.hp", own->hp}, {"life.max", own->hp})
               ? TW_OK
               : TW_FAILED;
}

static tw_status suffer(tw_ctx *tw, const tw_process *process) {
    const Params *params = process->params;
    const tw_object boss = process->object;
    const size_t near = tw_find_around(tw, boss, params->reach, TW_ID(filter, "matched"), 0).count;
    if (!near)
        return TW_OK;
    TW_CUE(tw, .behaviour = TW_ID(behaviour, "throb"), .object = boss);
    return TW_SEND(tw, boss, TW_ID(event, "damage"), {"amount", (tw_value)near});
}

void tw_setup(tw_ctx *tw) {
    TW_LABEL(tw, "boss");
    TW_PART(tw, "lair", Lair, TW_FIELD(Lair, at, 0), TW_FIELD_AS(Lair, hp, "int 1..1000000 = 30"));
    /* Ahead of the deal, which must find the boss's square taken. */
    TW_LISTEN(tw, .event = "started", .filter = "lair", .order = -10, .hear = move_in);
    TW_PROCESSOR(tw, .name = "boss", .phase = "cascade", .after = "matching", .before = "score",
                 .filter = "boss", .each = suffer,
                 .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, reach, "int 1..100 = 2")));
}
