/* A Tiled map while it is being loaded, and the steps of loading it. */
#ifndef PLUGIN_TILED_MAP_H
#define PLUGIN_TILED_MAP_H

#include "document.h"
#include "scenery.h"

/* In all of a map's tile layers together. */
enum { MOST_TILES = 1 << 24 };

typedef struct Settings {
    tw_name ground;
    bool strict;
} Settings;

/* A tile that its tileset says something about. */
typedef struct Tile {
    int32_t id;
    int32_t sheet; /* its own, in a collection of images; else -1 */
    const Node *node;
    tw_name terrain, kind;
} Tile;

typedef struct Tileset {
    int32_t first_gid;
    int32_t count; /* 0 if it does not say */
    int32_t sheet; /* -1 for a collection of images */
    const Node *node;
    Tile *tiles; /* by id */
    size_t tile_count;
} Tileset;

/* Those of a map or a template, by first gid. */
typedef struct Tilesets {
    Tileset *items;
    size_t count;
} Tilesets;

/* What a gid stands for. */
typedef struct Found {
    const Tileset *tileset; /* null if there is no such tile */
    const Tile *tile;       /* may be null */
    int32_t sheet, number;  /* where its picture is */
} Found;

typedef struct Chunk {
    int32_t x, y, width, height;
    const Node *node;
    const uint32_t *gids;
    struct Chunk *next;
} Chunk;

/* Of any sort but a group, whose look and terrain it has taken over. */
typedef struct Layer {
    const Node *node;
    int32_t number; /* how many tile layers are below it */
    Look look;
    tw_name terrain;
    Chunk *chunks;
    struct Layer *next;
} Layer;

typedef struct Map {
    Reader reader;
    Settings settings;
    const Node *root;
    Tilesets tilesets;
    Layer *layers;
    Scenery scenery;
} Map;

/* tilesets.c */
Tilesets read_tilesets(Map *map, const Node *holder);
/* Fails at `node` if there is no such tile. */
Found find_tile(Map *map, const Tilesets *tilesets, const Node *node, uint32_t gid);
/* Adds the image that a node names to the scenery, and returns its number. */
int32_t add_sheet(Map *map, const Node *node, Sheet sheet);
/* What a tile or a layer names by its property `terrain` or its class; else 0. */
tw_name terrain_of(Map *map, const Node *node);

/* layers.c: reads the layers, and finds the scenery's size. */
void read_layers(Map *map);

/* ground.c: adds the level, with its terrain and the objects that tiles stand for. */
void lay_tiles(Map *map);

/* objects.c */
void place_objects(Map *map);

/* overrides.c */
typedef struct Override {
    const char *field;
    const Node *property;
    struct Override *next;
} Override;

/* Adds the properties of a node, which may be null, in place of any that set the same fields. */
void gather_overrides(Map *map, const Node *node, Override **overrides);
/* A property that refers to another of the map's objects is left empty for now. */
bool is_reference(const Override *override);
tw_object spawn_with(Map *map, const Node *node, tw_name kind, tw_cell cell,
                     const Override *overrides);
/* Sets the fields of the game object that the map's own properties name. */
void override_game(Map *map);

#endif
