#include "view/panel_abi.h"

#include "language/language.h"
#include "turn/cue.h"
#include "world/schema_build.h"

enum { MOST_WIDGETS = 1 << 16, MOST_TILES = 1 << 20, MOST_FIGURES = 1 << 11 };
enum { DEEPEST = 8, LARGEST_WIDGET = 4096, LONGEST_ENTRY = 200 };
enum {
    WIDGET_FLAGS = TW_BESIDE | TW_FAINT | TW_ACTIVE | TW_ALERT | TW_SPARE | TW_NO_SLIDER |
                   TW_GROWS | TW_SCROLLS | TW_FRAMED | TW_CENTRED | TW_STAYS | TW_BACKDROP |
                   TW_LARGE,
    IMAGELESS = TW_FILLED | TW_OWN_TERRAIN,
    TILE_FLAGS = TW_FLIP_ACROSS | TW_FLIP_DOWN | TW_FLIP_DIAGONAL | TW_KEYED | TW_TINTED | IMAGELESS
};

static void declare(tw_ctx *tw, const tw_panel_desc *given) {
    tw_panel_desc desc;
    Catalog *catalog = engine_declaring(engine_of(tw), &desc, sizeof desc, given, "TW_PANEL");
    if (!catalog)
        return;
    Panel *panel = DECLARE(catalog, SPACE_PANEL, desc.name, Panel, desc.flags);
    const char *owner = arena_format(&catalog->arena, "the panel '%s'", panel->decl.name);
    *panel = (Panel){panel->decl, schema_from_struct(catalog, owner, &desc.params),
                     desc.place,  desc.order,
                     true,        desc.draw,
                     desc.user};
    if (!desc.draw)
        catalog_error(catalog, "%s has no `draw`; give it one", owner);
    if (desc.place < 0 || desc.place >= PLACE_COUNT)
        catalog_error(catalog, "%s: %d is no tw_panel_place", owner, desc.place);
}

static bool is_within(int64_t value, int64_t most) { return value >= 0 && value <= most; }

/* What is wrong with where a widget goes or how large it is, or null. */
static const char *layout_fault(const PanelOutput *panels, const tw_widget *widget) {
    if (widget->sort == TW_END && !panels->depth)
        return "there is no row, column or area to end";
    if (widget_holds_others(widget) && panels->depth == DEEPEST)
        return "rows, columns and areas are over the limit of 8 deep";
    if (widget->flags & TW_SCROLLS && widget->sort != TW_COLUMN)
        return "only a column can scroll";
    if (widget->flags & TW_SCROLLS && panels->scrollers == MOST_SCROLLERS)
        return "over 16 columns scroll; show fewer";
    if (!is_within(widget->width, LARGEST_WIDGET) || !is_within(widget->height, LARGEST_WIDGET))
        return "a width or a height is from 0 to 4096";
    if (!is_within(widget->x, 1000) || !is_within(widget->y, 1000))
        return "x and y are from 0 to 1000";
    return NULL;
}

static void show(tw_ctx *tw, const tw_widget *given) {
    Engine *engine = engine_of(tw);
    PanelOutput *panels = engine_detail(engine, IN_PANEL, "tw_show");
    tw_widget widget;
    if (!panels || !engine_take(engine, &widget, sizeof widget, given, "tw_show") ||
        !check_flags(engine, widget.flags, WIDGET_FLAGS, "tw_show"))
        return;
    tw_panel_place place = ((const Panel *)engine->frame->decl)->place;
    Widgets *widgets = &panels->places[widget.sort == TW_MARK ? TW_BOARD : place];
    if (widget.sort < 0 || widget.sort > TW_END || place == TW_MUSIC ||
        (place == TW_BOARD && widget.sort != TW_MARK)) {
        engine_fail(engine, "tw_show: %d is no tw_widget_sort for this place", widget.sort);
    } else if (layout_fault(panels, &widget)) {
        engine_fail(engine, "tw_show: %s", layout_fault(panels, &widget));
    } else if (widgets->count >= MOST_WIDGETS) {
        engine_fail(engine, "there are over %d widgets; show fewer", MOST_WIDGETS);
    } else {
        const char **texts[] = {&widget.text, &widget.detail, &widget.hint, &widget.command,
                                &widget.key};
        for (size_t i = 0; i < COUNT_OF(texts); i++)
            *texts[i] = *texts[i] && **texts[i] ? arena_string(panels->arena, *texts[i]) : NULL;
        panels->depth += widget_holds_others(&widget) - (widget.sort == TW_END);
        widget.value = widget.flags & TW_SCROLLS ? panels->scrollers++ : widget.value;
        widget.command = widget.sort == TW_END ? NULL : unmarked(panels->arena, widget.command);
        if (widget.sort == TW_ENTRY)
            widget.detail = unmarked(panels->arena, widget.detail);
        if (widget.sort == TW_ENTRY && !(widget.max > 0 && widget.max < LONGEST_ENTRY))
            widget.max = LONGEST_ENTRY;
        VEC_PUSH_IN(panels->arena, *widgets, widget);
    }
}

static void draw_tile(tw_ctx *tw, const tw_tile *given) {
    Engine *engine = engine_of(tw);
    PanelOutput *panels = engine_detail(engine, IN_PANEL, "tw_draw_tile");
    tw_tile tile;
    if (!panels || !engine_take(engine, &tile, sizeof tile, given, "tw_draw_tile") ||
        !check_flags(engine, tile.flags, TILE_FLAGS, "tw_draw_tile"))
        return;
    Tiles *tiles = &panels->tiles;
    if (!tile.image && !(tile.flags & IMAGELESS)) {
        engine_fail(engine, "tw_draw_tile needs an image");
    } else if (tiles->count == MOST_TILES) {
        engine_fail(engine, "there are over %d tiles; draw only those in view", MOST_TILES);
    } else {
        const char *last = tiles->count ? tiles->items[tiles->count - 1].image : NULL;
        tile.image = tile.flags & IMAGELESS           ? NULL
                     : last && same(last, tile.image) ? last
                                                      : arena_string(panels->arena, tile.image);
        VEC_PUSH_IN(panels->arena, *tiles, tile);
    }
}

static void draw_figure(tw_ctx *tw, const tw_figure *given) {
    Engine *engine = engine_of(tw);
    PanelOutput *panels = engine_detail(engine, IN_PANEL, "tw_draw_figure");
    tw_figure figure;
    if (!panels || !engine_take(engine, &figure, sizeof figure, given, "tw_draw_figure"))
        return;
    if (panels->figures.count == MOST_FIGURES) {
        engine_fail(engine, "there are over %d figures; draw fewer", MOST_FIGURES);
        return;
    }
    figure.text = figure.text ? arena_string(panels->arena, figure.text) : NULL;
    VEC_PUSH_IN(panels->arena, panels->figures, figure);
}

static void set_tiling(tw_ctx *tw, const tw_tiling *given) {
    Engine *engine = engine_of(tw);
    PanelOutput *panels = engine_detail(engine, IN_PANEL, "tw_set_tiling");
    tw_tiling tiling;
    if (!panels || !engine_take(engine, &tiling, sizeof tiling, given, "tw_set_tiling"))
        return;
    if (tiling.orientation < 0 || tiling.orientation > TW_HEXAGONAL)
        engine_fail(engine, "tw_set_tiling: %d is no tw_orientation", tiling.orientation);
    else if (tiling.width < 1 || tiling.height < 1 || tiling.side < 0)
        engine_fail(engine, "tw_set_tiling: no cell is %d by %d with a side of %d", tiling.width,
                    tiling.height, tiling.side);
    else
        panels->tiling = tiling;
}

static void set_music(tw_ctx *tw, tw_name music) {
    PanelOutput *panels = engine_detail(engine_of(tw), IN_PANEL, "tw_set_music");
    if (panels && (!music || engine_find(engine_of(tw), SPACE_MUSIC, music, "tw_set_music")))
        panels->music = music;
}

static tw_extent image_extent(tw_ctx *tw, const char *image) {
    const PanelOutput *panels = engine_detail(engine_of(tw), IN_PANEL, "tw_image_extent");
    if (panels && !image)
        engine_fail(engine_of(tw), "tw_image_extent needs an image");
    return panels && panels->measure && image ? panels->measure(panels->data, image)
                                              : (tw_extent){0};
}

static bool listed(tw_ctx *tw, tw_listing listing, uint32_t index, tw_widget *widget) {
    PanelOutput *panels = engine_detail(engine_of(tw), IN_PANEL, "tw_listed");
    if (panels && panels->lister.list && listing >= TW_PLAYER_SETTINGS && listing < LISTING_COUNT &&
        !panels->listings[listing].count)
        panels->listings[listing] =
            panels->lister.list(panels->lister.data, listing, panels->arena);
    if (panels && (listing < 0 || listing >= LISTING_COUNT))
        engine_fail(engine_of(tw), "%d is no tw_listing", listing);
    else if (panels && index < panels->listings[listing].count)
        return engine_give(engine_of(tw), widget, &panels->listings[listing].items[index],
                           sizeof *widget, "tw_listed");
    return false;
}

const char *field_as_text(Arena *arena, const World *world, tw_object object,
                          const FieldPath *path) {
    Text text = {0};
    for (uint32_t i = 0; i < path->field->length; i++) {
        text_add(&text, i ? ", " : "");
        value_print(&text, AS_TEXT, world->catalog->pool, world, path->field,
                    world_read(world, object, path, i));
    }
    return arena_take_text(arena, &text);
}

static const char *field_text(tw_ctx *tw, tw_object object, tw_field id) {
    Engine *engine = engine_of(tw);
    const World *world = &engine->world;
    if (!engine_may(engine, MAY_READ, "tw_field_text") || !world_alive(world, object))
        return NULL;
    const FieldPath *path =
        id.id ? engine_find(engine, TW_SPACE_FIELD, id.id, "tw_field_text") : NULL;
    path = path ? world_resolve(world, object, path) : NULL;
    return !id.id ? object_text(&engine->scratch, world, object)
           : path ? field_as_text(&engine->scratch, world, object, path)
                  : NULL;
}

static const char *title(tw_ctx *tw, tw_object object) {
    Engine *engine = engine_of(tw);
    Text text = {0};
    if (engine_may(engine, MAY_READ, "tw_title"))
        object_title(&text, &engine->world, object);
    return arena_take_text(&engine->scratch, &text);
}

static void run_one(Engine *shown, const Panel *panel, tw_panel given, PanelOutput *panels) {
    Frame frame = {.decl = &panel->decl,
                   .callback = IN_PANEL,
                   .rights = MAY_READ,
                   .schema = &panel->params,
                   .row = panel->params.initial,
                   .detail = panels};
    given.size = sizeof given;
    if (panel->decl.id == panels->opened || panel->decl.id == panels->opened_screen)
        given.flags |= TW_OPENED;
    given.music = panels->music;
    given.user = panel->user;
    given.params = panel->params.initial;
    shown->failed = false;
    shown->heartbeat->beats++;
    frame_enter(shown, &frame);
    if (frame_leave(shown, &frame, panel->draw(&shown->abi, &given)) == TW_FAILED)
        report_add(&panels->failures, NO_ORIGIN, "%s", text_string(&shown->reason));
    shown->failed = false;
    for (; panels->depth; panels->depth--)
        ADD_WIDGET(panels->arena, panels->places[panel->place], .sort = TW_END);
    if (panel->place == TW_SCREEN && panels->places[TW_SCREEN].count) {
        panels->screen = panel->decl.id;
        panels->screen_scrollers = panels->scrollers;
    }
}

void panels_run(Engine *shown, tw_panel_place place, tw_panel given, PanelOutput *panels) {
    const Panel *opened = catalog_get(shown->world.catalog, SPACE_PANEL,
                                      place == TW_SCREEN ? panels->opened_screen : panels->opened);
    const bool alone = place == TW_POPUP && (panels->screen || (opened && opened->place == place));
    if (place == TW_SCREEN && opened && opened->enabled && opened->place == place)
        run_one(shown, opened, given, panels);
    VEC(const Panel *) sorted = {0};
    EACH_DECL (const Panel, panel, shown->world.catalog, SPACE_PANEL) {
        if (!panel->enabled || panel->place != place || (alone && panel != opened))
            continue;
        VEC_PUSH_IN(panels->arena, sorted, panel);
        for (size_t i = sorted.count - 1; i && sorted.items[i - 1]->order > panel->order; i--) {
            sorted.items[i] = sorted.items[i - 1];
            sorted.items[i - 1] = panel;
        }
    }
    EACH (panel, sorted)
        if (place != TW_SCREEN || (!panels->screen && *panel != opened))
            run_one(shown, *panel, given, panels);
}

const tw_panels_1 panels_table = {declare,    show,  draw_tile,   image_extent, listed,
                                  field_text, title, draw_figure, set_tiling,   set_music};
