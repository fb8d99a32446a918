/* The ability `splash`, for a potion to grant: it heals friend and foe alike near a cell. */
#include <space/space.h>

TW_PLUGIN("splash", "1.0.0", "needs = life, space");

typedef struct {
    int32_t range, radius, amount;
} Params;

static tw_status check(tw_ctx *tw, const tw_use *use) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    return space->is_open(tw, use->targets[0].cell) ? TW_OK : tw_refuse(tw, "it cannot land there");
}

static tw_status splash(tw_ctx *tw, const tw_use *use) {
    const Params *params = use->params;
    tw_cell cell = use->targets[0].cell;
    TW_SAY(tw, 0, TW_ID(message, "splashed"), {"thrower", use->actor},
           {"cell", tw_from_cell(cell)});
    tw_objects all = tw_find_near(tw, cell, params->radius, TW_ID(filter, "damageable"), 0);
    for (size_t i = 0; i < all.count; i++)
        TW_SEND(tw, all.items[i], TW_ID(event, "heal"), {"amount", params->amount});
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    tw_declare_message(tw, "splashed", "{thrower: object} splashes {cell: cell}");
    TW_ABILITY(tw, .name = "splash", .targets = "cell within=$range", .check = check, .use = splash,
               .params = TW_SCHEMA(Params, TW_FIELD_AS(Params, range, "int 0..100 = 4"),
                                   TW_FIELD_AS(Params, radius, "int 0..100 = 1"),
                                   TW_FIELD_AS(Params, amount, "int 0.. = 5")));
}
