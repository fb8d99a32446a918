/* Object layers and image layers: what has a kind for its class is spawned, and what else has a
 * picture becomes scenery. */
#include "map.h"

#include <math.h>
#include <stdlib.h>

typedef struct Template {
    const char *file;
    const Node *object;
    Tilesets tilesets;
    struct Template *next;
} Template;

typedef struct Placed {
    int32_t id;
    tw_cell cell;
    tw_object object; /* 0 if it spawned nothing */
    Override *overrides;
} Placed;

/* One of Tiled's objects, with what it inherits. Its middle is in the level's pixels. */
typedef struct Shape {
    const Node *node;
    const Template *template; /* may be null */
    uint32_t gid;
    Found picture;
    double x, y, width, height, degrees;
} Shape;

static const Template *template_of(Map *map, const Node *node, Template **known) {
    Reader *reader = &map->reader;
    const char *file = text_of(node, "template");
    for (const Template *each = *known; each; each = each->next)
        if (same(each->file, file))
            return each;
    const Node *root = *file ? open_document(reader, node, file, "template") : NULL;
    const Node *object = root ? child_of(root, "object") : NULL;
    if (root && !object)
        fail_at(reader, root, "this template has no object; save it again in Tiled");
    if (!object)
        return NULL;
    Template *template = tw_scratch(reader->tw, sizeof *template);
    *template = (Template){file, object, read_tilesets(map, root), *known};
    return *known = template;
}

/* The object itself if it has the attribute, else its template. */
static const Node *giver(const Shape *shape, const char *name) {
    return shape->template && !*text_of(shape->node, name) ? shape->template->object : shape->node;
}

static void find_picture(Map *map, Shape *shape) {
    const Node *node = giver(shape, "gid");
    const char *text = text_of(node, "gid");
    char *end;
    long long gid = strtoll(text, &end, 10);
    if (*end || gid < 0 || gid > UINT32_MAX)
        fail_at(&map->reader, node, "gid cannot be '%.40s'; give a tile's number", text);
    else if (gid)
        shape->picture =
            find_tile(map, node == shape->node ? &map->tilesets : &shape->template->tilesets, node,
                      (uint32_t)gid);
    shape->gid = (uint32_t)gid;
}

/* An object turns about its x,y: a shape's top left, and by default a tile's bottom left. */
static void measure(Map *map, const Layer *layer, Shape *shape) {
    Reader *reader = &map->reader;
    const Scenery *scenery = &map->scenery;
    const Node *tileset = shape->picture.tileset ? shape->picture.tileset->node : NULL;
    const char *anchor = tileset ? text_of(tileset, "objectalignment") : "topleft";
    if (!*anchor || same(anchor, "unspecified"))
        anchor = "bottomleft";
    shape->width = number_of(reader, giver(shape, "width"), "width", 0);
    shape->height = number_of(reader, giver(shape, "height"), "height", 0);
    shape->degrees = fmod(number_of(reader, giver(shape, "rotation"), "rotation", 0), 360);
    if (tileset && (shape->width <= 0 || shape->height <= 0)) {
        shape->width = number_of(reader, tileset, "tilewidth", 0);
        shape->height = number_of(reader, tileset, "tileheight", 0);
    }
    double across = shape->width / 2 * (!strstr(anchor, "right") - !strstr(anchor, "left"));
    double down = shape->height / 2 * (!strstr(anchor, "bottom") - !strstr(anchor, "top"));
    /* Rounded, so that a quarter turn is exact, and every C library gives the same cell. */
    double sine = round(sin(shape->degrees * M_PI / 180) * TW_ONE) / TW_ONE;
    double cosine = round(cos(shape->degrees * M_PI / 180) * TW_ONE) / TW_ONE;
    shape->x = number_of(reader, shape->node, "x", 0) + layer->look.x + across * cosine -
               down * sine - (double)scenery->left * scenery->tile_width;
    shape->y = number_of(reader, shape->node, "y", 0) + layer->look.y + across * sine +
               down * cosine - (double)scenery->top * scenery->tile_height;
}

static int32_t whole(double number) {
    return (int32_t)fmax(-LARGEST_NUMBER, fmin(LARGEST_NUMBER, floor(number)));
}

static tw_cell cell_of(const Scenery *scenery, const Shape *shape) {
    tw_cell cell = {whole(shape->x / scenery->tile_width), whole(shape->y / scenery->tile_height),
                    scenery->level};
    bool inside = cell.x >= 0 && cell.x < scenery->width && cell.y >= 0 && cell.y < scenery->height;
    return inside ? cell : TW_NOWHERE;
}

/* It is drawn to the nearest quarter turn. */
static void add_stamp(Map *map, const Layer *layer, const Shape *shape) {
    uint32_t flips = shape->gid & FLIP_BITS;
    long quarters = lround(shape->degrees / 90 + 4) % 4;
    for (long i = 0; i < quarters; i++)
        flips = (flips & FLIP_DOWN ? 0 : FLIP_ACROSS) | (flips & FLIP_ACROSS ? FLIP_DOWN : 0) |
                (~flips & FLIP_DIAGONAL);
    double width = quarters % 2 ? shape->height : shape->width;
    double height = quarters % 2 ? shape->width : shape->height;
    Stamp stamp = {layer->number,
                   shape->picture.sheet,
                   shape->picture.number,
                   (int32_t)(flips >> 28),
                   whole(width + 0.5),
                   whole(height + 0.5),
                   layer->look};
    stamp.look.x = whole(shape->x - width / 2 + 0.5);
    stamp.look.y = whole(shape->y - height / 2 + 0.5);
    if (flag_of(&map->reader, giver(shape, "visible"), "visible", true))
        push_record(map->reader.tw, &map->scenery.stamps, &stamp, MEMBERS(Stamp));
}

static void add_image(Map *map, const Layer *layer) {
    Scenery *scenery = &map->scenery;
    Stamp stamp = {.layer = layer->number, .look = layer->look};
    stamp.sheet = add_sheet(map, layer->node, (Sheet){0});
    stamp.look.x = whole(stamp.look.x - (double)scenery->left * scenery->tile_width);
    stamp.look.y = whole(stamp.look.y - (double)scenery->top * scenery->tile_height);
    push_record(map->reader.tw, &scenery->stamps, &stamp, MEMBERS(Stamp));
}

static tw_name kind_of(Map *map, const Shape *shape) {
    Reader *reader = &map->reader;
    const Tile *tile = shape->picture.tile;
    const char *name = class_of(reader, shape->node);
    if (!*name && shape->template)
        name = class_of(reader, shape->template->object);
    if (!*name)
        return tile ? tile->kind : 0;
    if (tw_declared(reader->tw, TW_SPACE_KIND, name))
        return tw_intern(reader->tw, name);
    if (map->settings.strict)
        fail_at(reader, shape->node,
                "the game has no kind '%.60s'; give the object another class, or set [tiled] "
                "strict = no",
                name);
    map->scenery.skipped = tw_push(reader->tw, map->scenery.skipped, tw_intern(reader->tw, name));
    return 0;
}

static void spawn(Map *map, const Shape *shape, tw_name kind, Placed *placed) {
    Reader *reader = &map->reader;
    tw_ctx *tw = reader->tw;
    if (placed->cell.level < 0)
        fail_at(reader, shape->node, "this %s is off the map; move it on", tw_text(tw, kind));
    gather_overrides(map, shape->picture.tile ? shape->picture.tile->node : NULL,
                     &placed->overrides);
    gather_overrides(map, shape->template ? shape->template->object : NULL, &placed->overrides);
    gather_overrides(map, shape->node, &placed->overrides);
    placed->object = spawn_with(map, shape->node, kind, placed->cell, placed->overrides);
    /* Tiled's names are any words, and need not be unique: the host refuses those it cannot use. */
    const char *name = lower_case(reader, text_of(giver(shape, "name"), "name"));
    if (placed->object && !tw_read(tw, placed->object, TW_CALLED))
        tw_write(tw, placed->object, TW_CALLED, tw_intern(tw, name));
}

static Placed place(Map *map, const Layer *layer, const Node *node, Template **templates) {
    Shape shape = {.node = node, .template = template_of(map, node, templates)};
    find_picture(map, &shape);
    measure(map, layer, &shape);
    Placed placed = {integer_of(&map->reader, node, "id", 0, 0), cell_of(&map->scenery, &shape), 0,
                     NULL};
    tw_name kind = kind_of(map, &shape);
    if (kind)
        spawn(map, &shape, kind, &placed);
    else if (shape.picture.tileset)
        add_stamp(map, layer, &shape);
    return placed;
}

/* A field for an object gets the one referred to; a field for a cell gets its cell. */
static void link_reference(Map *map, tw_object object, const Override *override, const Placed *all,
                           size_t count) {
    Reader *reader = &map->reader;
    int32_t id = integer_of(reader, override->property, "value", 0, 0);
    const Placed *other = all;
    while (other < all + count && other->id != id)
        other++;
    if (!id || reader->failed)
        return;
    const char *dot = strchr(override->field, '.');
    const char *part = join(reader->tw, override->field, (size_t)(dot - override->field), "", "");
    tw_type type = tw_type_of(reader->tw, TW_SPACE_PART, part, dot + 1);
    tw_value none;
    tw_field field = tw_parse_field(reader->tw, override->field, "none", &none);
    if (type != TW_OBJECT && type != TW_CELL)
        fail_at(reader, override->property, "%s holds no object or cell; change the type",
                override->field);
    else if (other == all + count || (type == TW_OBJECT ? !other->object : other->cell.level < 0))
        fail_at(reader, override->property, "%s refers to object %d, which is not in the game",
                override->field, id);
    else if (tw_write(reader->tw, object, field,
                      type == TW_OBJECT ? other->object : tw_from_cell(other->cell)) != TW_OK)
        fail_at(reader, override->property, "%s cannot be object %d", override->field, id);
}

void place_objects(Map *map) {
    size_t count = 0;
    for (const Layer *layer = map->layers; layer; layer = layer->next)
        EACH_CHILD (node, layer->node, "object")
            count++;
    Placed *all = tw_scratch(map->reader.tw, count * sizeof *all), *end = all;
    Template *templates = NULL;
    for (const Layer *layer = map->layers; layer; layer = layer->next) {
        if (same(layer->node->tag, "imagelayer"))
            add_image(map, layer);
        EACH_CHILD (node, layer->node, "object")
            if (!map->reader.failed)
                *end++ = place(map, layer, node, &templates);
    }
    for (const Placed *placed = all; placed < end && !map->reader.failed; placed++)
        for (const Override *each = placed->overrides; each; each = each->next)
            if (is_reference(each))
                link_reference(map, placed->object, each, all, count);
}
