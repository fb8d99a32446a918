/* A Tiled map while it is being loaded, and the steps of loading it. */
#ifndef PLUGIN_TILED_MAP_H
#define PLUGIN_TILED_MAP_H

#include "document.h"
#include "layout.h"

#include <textmap/textmap.h>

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
    Node *node;
    tw_name terrain, kind;
} Tile;

typedef struct Tileset {
    int32_t first_gid;
    int32_t sheet; /* -1 for a collection of images */
    const Node *node;
    Tile *tiles; /* by id */
    size_t tile_count;
    const char *path;     /* cleaned; "" if it is embedded */
    struct Tileset *next; /* among all that were read */
} Tileset;

/* Those of a map or a template, by first gid. */
typedef struct Tilesets {
    Tileset *items;
    size_t count;
} Tilesets;

/* What a gid stands for. */
typedef struct Found {
    const Tileset *tileset; /* null if there is none */
    const Tile *tile;       /* may be null */
    int32_t sheet, number;  /* where its picture is; the sheet is -1 if the tile was deleted */
} Found;

typedef struct Chunk {
    int32_t x, y, width, height;
    const Node *node;
    const uint32_t *gids;
    struct Chunk *next;
} Chunk;

typedef struct Template {
    const char *file;
    const Node *object;
    Tilesets tilesets;
    struct Template *next;
} Template;

/* One of Tiled's objects, with what it inherits. */
typedef struct Object {
    const Node *node;
    const Template *template; /* may be null */
    int32_t id;
    uint32_t gid;
    Found picture;
    Point middle; /* in Tiled's pixels, with its layer's offset */
    Point placed; /* the same, without an offset that only raises it */
    tw_cell tile; /* that it stands on, as Tiled numbers it */
    double width, height, degrees;
    tw_name kind;      /* 0 if it spawns nothing */
    tw_object spawned; /* once it has been */
} Object;

/* Of any sort but a group, whose look and terrain it has taken over. */
typedef struct Layer {
    const Node *node;
    int32_t number; /* how many tile layers are below it */
    Look look;
    Detail detail;
    tw_name terrain;
    Chunk *chunks;
    Object *objects;
    size_t object_count;
    struct Layer *next;
} Layer;

/* A property that is to set a field, or, as a class with no members, to add a part. */
typedef struct Override {
    const char *name; /* "life.hp", or "life" */
    const Node *property;
    struct Override *next;
} Override;

/* A field that has to wait until all objects are spawned. */
typedef struct Link {
    tw_object object;
    const Override *override;
    struct Link *next;
} Link;

typedef struct Ignored {
    const char *text;
    struct Ignored *next;
} Ignored;

/* A name whose spelling has been checked. */
typedef struct Spelling {
    const char *name;
    tw_space space;
    struct Spelling *next;
} Spelling;

typedef struct Map {
    Reader reader;
    Settings settings;
    const Node *root;
    Tilesets tilesets;
    Tileset *all_tilesets; /* with the templates' */
    Template *templates;
    Layer *layers;
    int32_t tile_layers;
    Object *objects; /* of all layers */
    size_t object_count;
    const Object **by_id; /* null until a reference needs it */
    textmap_marks large;  /* where large objects are drawn */
    Link *links;
    Ignored *ignored;
    Spelling *spellings;
    Scenery scenery;
    Layout layout; /* of that */
} Map;

/* tilesets.c */
Tilesets read_tilesets(Map *map, const Node *holder);
/* Fails at `node` if the gid is below every tileset's. */
Found find_tile(Map *map, const Tilesets *tilesets, const Node *node, uint32_t gid);
/* As far as its tileset says. */
Point size_of_tile(Reader *reader, const Tileset *tileset, const Tile *tile);
/* Adds the image that a node names to the scenery, and returns its number. */
int32_t add_sheet(Map *map, const Node *node, Sheet sheet, int32_t scaling);

/* layers.c */
void read_layers(Map *map);
/* Finds the rectangle that the level takes. */
void size_level(Map *map);

/* ground.c: adds the level, with its terrain and the objects that tiles stand for. */
void lay_tiles(Map *map);

/* objects.c */
void read_objects(Map *map);
void place_objects(Map *map);
/* Those of tile layers too. */
void check_large_objects(Map *map);
/* The object's own node if that has the attribute, else its template's. */
const Node *node_with(const Object *object, const char *attribute);
/* Nowhere if it is off the level. */
tw_cell cell_of(const Layout *layout, const Object *object);
/* Null if there is none. */
const Object *object_with_id(Map *map, int32_t id);

/* stamps.c: adds the image layers, and the tile objects that spawn nothing, to the scenery. */
void add_stamps(Map *map);

/* properties.c */
typedef void VisitProperty(Map *map, const char *name, Node *property, void *data);
/* Names are in lower case. In place of a class with members come those, as "life.hp". */
void each_property(Map *map, const Node *node, VisitProperty *visit, void *data);
/* What is before the first '.' of "life.hp", or all of a name that has none. */
const char *part_of(Map *map, const char *name);
/* Whether it is written as a field, or as a whole part, of a part that the game has. */
bool is_of_known_part(Map *map, const char *name, const Node *property);
/* What a tile or a layer names by its property `terrain` or its class; else 0. */
tw_name terrain_of(Map *map, const Node *node);
/* Adds the properties of a node, which may be null, in place of any that set the same fields. */
void gather_overrides(Map *map, const Node *node, Override **overrides);
tw_object spawn_with(Map *map, const Node *node, tw_name kind, tw_cell cell,
                     const Override *overrides);
/* Sets the fields of the game object that the map's own properties name. */
void override_game(Map *map);
void link_references(Map *map);

/* values.c */
/* Whether its value names one of the map's objects by id. */
bool has_reference(Map *map, const Override *override);
/* The field, and its value. Until the objects are `placed`, one with a reference is empty. */
tw_field read_value(Map *map, const Override *override, bool placed, tw_value *value);

/* spelling.c */
void declare_spelling(tw_ctx *tw);
/* For an unknown name that is nearly a declared one: an error if strict, and else a message. */
void check_spelling(Map *map, const Node *node, tw_space space, const char *name);

/* ignored.c */
/* Notes that something of a node, or of the node that has this property, has no effect. */
void ignore(Map *map, const Node *node, const char *what, const char *name);
/* Lists those, with each property and class that nothing has used. */
void list_ignored(Map *map);

#endif
