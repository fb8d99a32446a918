/* Map formats, which is what a generator is: its file says what to generate. A script gets neither
 * the map's path nor tw_map_file, which would show it the player's disk. */
#include "bindings.h"
#include "budget.h"
#include "call.h"
#include "members.h"
#include "text.h"
#include "values.h"

enum { CELLS_PER_STEP = 4 };

static int call_load(lua_State *L) {
    const tw_map *map = call_of(L)->given;
    const size_t longest = call_of(L)->usage->longest;
    lua_pushstring(L, map->text);
    call_of(L)->usage->longest = longest; /* or a large map would leave no budget to read it */
    lua_pushinteger(L, map->number);
    return call_callback(L);
}

static tw_status on_load(tw_ctx *tw, const tw_map *map) {
    const Callback *format = map->user;
    if (strlen(map->text) > LONGEST_STRING)
        return tw_refuse(tw, "the map is over the limit of 1 MiB for a format in Lua");
    return call_run(&(Call){.tw = tw, .script = format->script, .given = map}, format->function,
                    call_load);
}

static int declare_map_format(lua_State *L) {
    const char *name = check_declaration(L, "MapFormat");
    Callback *format = keep_only_callback(L, "load");
    TW_MAP_FORMAT(host_of(L), .name = name, .load = on_load, .user = format,
                  .flags = flag_member(L, 2, "replaces", TW_REPLACES));
    return 0;
}

static int add_level(lua_State *L) {
    const tw_value width = to_integer(L, 1, "the width", 1, INT32_MAX);
    const tw_value height = to_integer(L, 2, "the height", 1, INT32_MAX);
    const tw_name terrain = to_name(L, 3, "the terrain");
    charge(L, (uint64_t)(width * height) / (terrain ? 1 : CELLS_PER_STEP));
    const int32_t level = tw_add_level(host_of(L), (int32_t)width, (int32_t)height);
    for (int32_t y = 0; terrain && y < height; y++, call_check(L))
        for (int32_t x = 0; x < width; x++)
            tw_set_terrain(host_of(L), (tw_cell){x, y, level}, terrain);
    lua_pushinteger(L, level);
    return 1;
}

static int at_line(lua_State *L) {
    tw_at_line(host_of(L), (int32_t)to_integer(L, 1, "the line", 1, INT32_MAX));
    return 0;
}

static const Binding rows[] = {
    {"tw.map_format", "fun(name: string, description: MapFormat)",
     "Declares a reader of map files, or a generator.", declare_map_format, WHEN_LOADING},
    {"tw.add_level", "fun(width: integer, height: integer, terrain: string?): integer",
     "Makes a level, filled with a terrain or with none, and returns its number.", add_level,
     WHEN_WRITING},
    {"tw.at_line", "fun(line: integer)",
     "In a map format: the line of the map at which an error from now on is reported.", at_line,
     WHEN_SPECIAL},
    {"MapFormat", NULL, "What turns a map's file into levels, terrain and objects."},
    {"MapFormat.load", "fun(text: string, number: integer): any",
     "Gets the file, and which map of a collection is wanted. It returns false for a file of "
     "another format."},
    {"MapFormat.replaces", "boolean?", "It takes the place of an earlier plugin's."},
    {NULL}};

const Topic map_topic = {"Maps", rows, NULL};
