/* Panels and their widgets. A script gets no tiles, since those name image files by path. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "layout.h"
#include "members.h"
#include "text.h"
#include "values.h"

enum { STEPS_PER_WIDGET = 50 };

static const char *const places[] = {[TW_BESIDE_BOARD] = "side",  [TW_ABOVE_BOARD] = "top",
                                     [TW_BELOW_BOARD] = "bottom", [TW_POPUP] = "popup",
                                     [TW_BOARD] = "board",        [TW_SCREEN] = "screen",
                                     [TW_MUSIC] = "music",        NULL};

static const char *const sorts[] = {[TW_LINE] = "line",
                                    [TW_HEADING] = "heading",
                                    [TW_TITLE] = "title",
                                    [TW_BAR] = "bar",
                                    [TW_BUTTON] = "button",
                                    [TW_MARK] = "mark",
                                    [TW_IMAGE] = "image",
                                    [TW_ENTRY] = "entry",
                                    [TW_ROW] = "row",
                                    [TW_COLUMN] = "column",
                                    [TW_AREA] = "area",
                                    [TW_END] = "end",
                                    NULL};

/* Without TW_SAVES, which tells of the player's files. */
static const char *const listing_names[] = {"offers",   "options",   "messages", "keys", "players",
                                            "settings", "languages", "bindings", "mods", NULL};
static const tw_listing listings[] = {TW_OFFERS,    TW_OPTIONS,  TW_MESSAGES,
                                      TW_KEYS,      TW_PLAYERS,  TW_PLAYER_SETTINGS,
                                      TW_LANGUAGES, TW_BINDINGS, TW_MODS};

static const struct {
    const char *name;
    uint32_t flag;
} widget_flags[] = {{"beside", TW_BESIDE},   {"faint", TW_FAINT},     {"active", TW_ACTIVE},
                    {"alert", TW_ALERT},     {"spare", TW_SPARE},     {"no_slider", TW_NO_SLIDER},
                    {"grows", TW_GROWS},     {"scrolls", TW_SCROLLS}, {"framed", TW_FRAMED},
                    {"centred", TW_CENTRED}, {"stays", TW_STAYS},     {"backdrop", TW_BACKDROP},
                    {"large", TW_LARGE}};

static int call_draw(lua_State *L) {
    const tw_panel *panel = call_of(L)->given;
    lua_createtable(L, 0, 10);
    set_member(L, "actor", TW_OBJECT, panel->actor);
    set_member(L, "from", TW_CELL, tw_from_cell(panel->from));
    set_member(L, "to", TW_CELL, tw_from_cell(panel->to));
    set_member(L, "pointer", TW_CELL, tw_from_cell(panel->pointer));
    set_member(L, "opened", TW_BOOL, panel->flags & TW_OPENED);
    set_member(L, "playing", TW_BOOL, panel->flags & TW_PLAYING);
    set_member(L, "controller", TW_BOOL, panel->flags & TW_CONTROLLER);
    set_member(L, "music", TW_NAME, panel->music);
    set_member(L, "seat", TW_NAME, panel->seat);
    set_member(L, "width", TW_INT32, panel->width);
    set_member(L, "height", TW_INT32, panel->height);
    set_member(L, "line_height", TW_INT32, panel->line);
    set_member(L, "page", TW_INT32, panel->page);
    set_member(L, "focus", TW_INT32, panel->focus + 1);
    set_text_member(L, "title", panel->game);
    push_row(L, ((const Callback *)panel->user)->params, panel->params);
    lua_setfield(L, -2, "params");
    lua_call(L, 1, 0);
    return 0;
}

static tw_status on_draw(tw_ctx *tw, const tw_panel *given) {
    const Callback *panel = given->user;
    return call_run(&(Call){.tw = tw, .script = panel->script, .sort = CALL_PANEL, .given = given},
                    panel->function, call_draw);
}

static int declare_panel(lua_State *L) {
    tw_ctx *tw = host_of(L);
    tw_panel_desc desc = {.size = sizeof desc, .name = check_declaration(L, "Panel")};
    const Callback *panel = desc.user = keep_only_callback(L, "draw");
    desc.flags = flag_member(L, 2, "replaces", TW_REPLACES);
    desc.place = option_member(L, 2, "place", places);
    desc.order = int_member(L, 2, "order");
    desc.params = panel->params->schema;
    desc.draw = on_draw;
    tw->panels->declare(tw, &desc);
    return 0;
}

static int show(lua_State *L) {
    check_members(L, 1, "Widget");
    tw_widget widget = {.size = sizeof widget, .sort = option_member(L, 1, "sort", sorts)};
    widget.text = text_member(L, 1, "text");
    widget.detail = text_member(L, 1, "detail");
    widget.hint = text_member(L, 1, "hint");
    widget.command = text_member(L, 1, "command");
    widget.key = text_member(L, 1, "key");
    widget.object = object_member(L, 1, "object");
    widget.value = int_member(L, 1, "value");
    widget.max = int_member(L, 1, "max");
    widget.width = (int32_t)value_member(L, 1, "width", TW_UINT16);
    widget.height = (int32_t)value_member(L, 1, "height", TW_UINT16);
    widget.x = (int32_t)value_member(L, 1, "x", TW_UINT16);
    widget.y = (int32_t)value_member(L, 1, "y", TW_UINT16);
    widget.cell = cell_member(L, 1, "cell");
    widget.colour = (uint32_t)value_member(L, 1, "colour", TW_COLOUR);
    widget.visual = name_member(L, 1, "visual");
    widget.ability = name_member(L, 1, "ability");
    for (size_t i = 0; i < COUNT_OF(widget_flags); i++)
        widget.flags |= flag_member(L, 1, widget_flags[i].name, widget_flags[i].flag);
    charge(L, STEPS_PER_WIDGET);
    tw_show(host_of(L), &widget);
    return 0;
}

static void push_widget(lua_State *L, const tw_widget *widget) {
    charge(L, STEPS_PER_WIDGET);
    lua_newtable(L);
    set_text_member(L, "sort", sorts[widget->sort]);
    set_text_member(L, "text", widget->text);
    set_text_member(L, "detail", widget->detail);
    set_text_member(L, "hint", widget->hint);
    set_text_member(L, "command", widget->command);
    set_text_member(L, "key", widget->key);
    set_member(L, "object", TW_OBJECT, widget->object);
    set_member(L, "value", TW_INT64, widget->value);
    set_member(L, "max", TW_INT64, widget->max);
    set_member(L, "visual", TW_NAME, widget->visual);
    set_member(L, "ability", TW_NAME, widget->ability);
    for (size_t i = 0; i < COUNT_OF(widget_flags); i++)
        set_member(L, widget_flags[i].name, TW_BOOL, widget->flags & widget_flags[i].flag);
}

static int listed(lua_State *L) {
    const tw_listing listing = listings[luaL_checkoption(L, 1, NULL, listing_names)];
    tw_widget widget;
    lua_newtable(L);
    for (uint32_t i = 0; tw_listed(host_of(L), listing, i, &widget); i++) {
        push_widget(L, &widget);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int draw_figure(lua_State *L) {
    check_members(L, 1, "Figure");
    tw_figure figure = {.size = sizeof figure, .visual = name_member(L, 1, "visual")};
    figure.text = text_member(L, 1, "text");
    figure.object = object_member(L, 1, "object");
    figure.id = (uint64_t)value_member(L, 1, "id", TW_INT64);
    figure.x = (int32_t)value_member(L, 1, "x", TW_INT16);
    figure.y = (int32_t)value_member(L, 1, "y", TW_INT16);
    figure.width = (int32_t)value_member(L, 1, "width", TW_INT16);
    figure.height = (int32_t)value_member(L, 1, "height", TW_INT16);
    figure.from_x = (int32_t)value_member(L, 1, "from_x", TW_INT16);
    figure.from_y = (int32_t)value_member(L, 1, "from_y", TW_INT16);
    figure.delay = (int32_t)value_member(L, 1, "delay", TW_UINT16);
    figure.frame = (int32_t)value_member(L, 1, "frame", TW_UINT16);
    figure.colour = (uint32_t)value_member(L, 1, "colour", TW_COLOUR);
    charge(L, STEPS_PER_WIDGET);
    tw_draw_figure(host_of(L), &figure);
    return 0;
}

static int set_music(lua_State *L) {
    tw_set_music(host_of(L), to_name(L, 1, "the music"));
    return 0;
}

static const Binding rows[] = {
    {"tw.panel", "fun(name: string, description: Panel)", "Declares a panel.", declare_panel,
     WHEN_LOADING},
    {"tw.show", "fun(widget: Widget)", "In a panel: emits a widget.", show, WHEN_SPECIAL},
    {"tw.listed",
     "fun(list: "
     "\"offers\"|\"options\"|\"messages\"|\"keys\"|\"players\"|\"settings\"|\"languages\"|"
     "\"bindings\"|\"mods\"): Widget[]",
     "In a panel: widgets for the abilities, a choice, the messages, the keys, the players, or a "
     "page of the settings.",
     listed, WHEN_SPECIAL},
    {"tw.draw_figure", "fun(figure: Figure)",
     "In a panel of the board: draws a picture or a label that belongs to no cell.", draw_figure,
     WHEN_SPECIAL},
    {"tw.set_music", "fun(music: string?)",
     "In a panel: chooses the `[music NAME]` for this frame, or with nil silence.", set_music,
     WHEN_SPECIAL},
    {"Panel", NULL, "A piece of the display, or a menu."},
    {"Panel.draw", "fun(screen: Screen)",
     "Runs each time that the screen is drawn. It reads what its seat sees."},
    {"Panel.place", "\"side\"|\"top\"|\"bottom\"|\"popup\"|\"board\"|\"screen\"|\"music\"?",
     "Where it is, by the board. By default at its side."},
    {"Panel.order", "integer?", "Lower comes first in its place."},
    {"Panel.params", "Fields?", "Set in `[panel NAME]`."},
    {"Panel.replaces", "boolean?", "It takes the place of an earlier plugin's."},
    {"Screen", NULL, "What a panel gets."},
    {"Screen.actor", "Object?", "The object that the player last had to move with."},
    {"Screen.from", "Cell?", "The top left cell in view."},
    {"Screen.to", "Cell?", "The bottom right one."},
    {"Screen.pointer", "Cell?", "The cell under the mouse or the aim."},
    {"Screen.opened", "boolean", "Whether `view open NAME` has opened this panel."},
    {"Screen.playing", "boolean", "Whether the picture has yet to catch up with the game."},
    {"Screen.controller", "boolean", "Whether the player is using a game controller."},
    {"Screen.music", "string?", "What the level and the earlier panels have chosen."},
    {"Screen.seat", "string?", "Whose view is on the screen; nil if it is the whole world."},
    {"Screen.width", "integer", "Of the board's area: in pixels, or in a terminal in characters."},
    {"Screen.height", "integer", "The same."},
    {"Screen.line_height", "integer", "The height of a line of text."},
    {"Screen.page", "integer", "What `view page` has set, from 0."},
    {"Screen.focus", "integer", "Which of its widgets that have a command has the focus, from 1."},
    {"Screen.title", "string?", "The game's title."},
    {"Screen.params", "table<string, any>", "The panel's parameters."},
    {"Widget", NULL, "A piece of a panel, such as a line or a button; or a mark on the board."},
    {"Widget.sort",
     "\"line\"|\"heading\"|\"title\"|\"bar\"|\"button\"|\"mark\"|\"image\"|\"entry\"|\"row\"|"
     "\"column\"|\"area\"|\"end\"?",
     "By default a line. A row, a column or an area holds those up to its end."},
    {"Widget.text", "string|number?", "Its words."},
    {"Widget.detail", "string|number?", "At its right."},
    {"Widget.hint", "string?", "Shown while the mouse is over it."},
    {"Widget.command", "string?", "Given by a click. A `use` that lacks targets is aimed."},
    {"Widget.key", "string?", "Which gives it too."},
    {"Widget.value", "integer?", "Of a bar."},
    {"Widget.max", "integer?", "Of a bar; or the most characters of an entry."},
    {"Widget.object", "Object?", "Whose visual is its icon; for a mark, whose gauge it is."},
    {"Widget.cell", "Cell?", "Where a mark is."},
    {"Widget.colour", "integer?", "As `0xff8800`."},
    {"Widget.visual", "string?", "Its icon."},
    {"Widget.ability", "string?", "Of an offer."},
    {"Widget.beside", "boolean?", "It joins the row of the one before."},
    {"Widget.faint", "boolean?", "It is not available, or old."},
    {"Widget.active", "boolean?", "It is chosen."},
    {"Widget.alert", "boolean?", "It is a warning."},
    {"Widget.spare", "boolean?", "It is left out where there is no room."},
    {"Widget.no_slider", "boolean?", "A click on a bar gives its command with no value added."},
    {"Widget.width", "integer?", "In points."},
    {"Widget.height", "integer?", "In points."},
    {"Widget.x", "integer?", "In an area: thousandths of its width."},
    {"Widget.y", "integer?", "And of its height."},
    {"Widget.grows", "boolean?", "It shares the height that its row or column has left."},
    {"Widget.scrolls", "boolean?", "A column that scrolls."},
    {"Widget.framed", "boolean?", "A row or a column on a plate."},
    {"Widget.centred", "boolean?", "Its text, or all that a column holds, is centred."},
    {"Widget.stays", "boolean?", "Its command leaves its popup open."},
    {"Widget.backdrop", "boolean?", "An image that covers the window, behind a screen."},
    {"Widget.large", "boolean?", "A line or a title in larger letters."},
    {"Figure", NULL, "A picture or a label, such as a card, in the units of Screen."},
    {"Figure.x", "integer", "From the left of the board's area."},
    {"Figure.y", "integer", "From its top."},
    {"Figure.width", "integer", "Of its box."},
    {"Figure.height", "integer", "Of its box."},
    {"Figure.visual", "string?", "By default its object's. With neither, it is only its text."},
    {"Figure.frame", "integer?", "Of the visual's sprite, from 0."},
    {"Figure.text", "string?", "Its label."},
    {"Figure.colour", "integer?", "Of the text."},
    {"Figure.object", "Object?", "Which a click on it picks."},
    {"Figure.id", "integer?", "It glides from where a figure with this id was last drawn."},
    {"Figure.from_x", "integer?", "Where a new one appears, unless another has just vanished."},
    {"Figure.from_y", "integer?", "The same."},
    {"Figure.delay", "integer?", "The milliseconds before it appears there."},
    {NULL}};

const Topic panel_topic = {"Panels", rows, NULL};
