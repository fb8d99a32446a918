/* Makes a map from elsewhere playable: if it puts nothing under a seat, one `[entrance] kind`
 * starts at the free cell nearest to its middle. */
#include <space/space.h>

TW_PLUGIN("entrance", "1.0.0", "needs = space");

typedef struct {
    tw_name kind;
} Settings;

static bool anything_is_seated(tw_ctx *tw) {
    tw_objects all = tw_find(tw, (tw_filter){0}, 0);
    for (size_t i = 0; i < all.count; i++)
        if (tw_read(tw, all.items[i], TW_SEAT))
            return true;
    return false;
}

static tw_cell free_middle(tw_ctx *tw, tw_name size) {
    const space_table *space = tw_table(tw, TW_ID(table, SPACE_TABLE));
    tw_extent extent = tw_level_extent(tw, 0);
    const tw_lattice *lattice = tw_grid_lattice(tw);
    const tw_cell middle = {extent.width / 2, extent.height / 2, 0};
    tw_cell best = TW_NOWHERE;
    int64_t least = INT64_MAX;
    for (tw_cell cell = {0}; cell.y < extent.height; cell.y++) {
        for (cell.x = 0; cell.x < extent.width; cell.x++) {
            int64_t distance = tw_length_squared(lattice, tw_offset(lattice->shape, middle, cell));
            if (distance < least && space_has_room(tw, space, size, cell, true)) {
                least = distance;
                best = cell;
            }
        }
    }
    return best;
}

static tw_status enter(tw_ctx *tw, const tw_heard *heard) {
    (void)heard;
    const Settings *settings = tw_settings(tw);
    tw_cell cell =
        anything_is_seated(tw) ? TW_NOWHERE : free_middle(tw, tw_kind_size(tw, settings->kind));
    if (cell.level >= 0 && !tw_declared(tw, TW_SPACE_KIND, tw_text(tw, settings->kind)))
        return tw_fail(tw, "the game has no kind '%s'; name one in [entrance] kind",
                       tw_text(tw, settings->kind));
    if (cell.level >= 0)
        tw_spawn(tw, settings->kind, cell);
    return TW_OK;
}

void tw_setup(tw_ctx *tw) {
    TW_SETTINGS(tw, Settings, TW_FIELD_AS(Settings, kind, "name = hero"));
    TW_LISTEN(tw, .event = "started", .order = -100, .hear = enter);
}
