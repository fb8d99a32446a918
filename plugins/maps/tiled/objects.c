/* Tiled's objects: what each inherits, where its middle is, and spawning those that have a kind. */
#include "map.h"

#include <stdlib.h>

static const Template *template_of(Map *map, const Node *node) {
    Reader *reader = &map->reader;
    const char *file = text_of(node, "template");
    if (!*file)
        return NULL;
    for (const Template *each = map->templates; each; each = each->next)
        if (same(each->file, file))
            return each;
    const Node *root = open_document(reader, node, file, "template");
    const Node *object = root ? child_of(root, "object") : NULL;
    if (root && !object)
        fail_at(reader, root, "this template has no object; save it again in Tiled");
    if (!object)
        return NULL;
    Template *template = tw_scratch(reader->tw, sizeof *template);
    *template = (Template){file, object, read_tilesets(map, root), map->templates};
    return map->templates = template;
}

const Node *node_with(const Object *object, const char *attribute) {
    return object->template && !*text_of(object->node, attribute) ? object->template->object
                                                                  : object->node;
}

static void find_picture(Map *map, Object *object) {
    const Node *node = node_with(object, "gid");
    const char *text = text_of(node, "gid");
    char *end;
    long long gid = strtoll(text, &end, 10);
    object->gid = (uint32_t)gid;
    if (*end || gid < 0 || gid > UINT32_MAX)
        fail_at(&map->reader, node, "gid cannot be '%.40s'; give a tile's number", text);
    else if (object->gid & ~FLIP_BITS)
        object->picture =
            find_tile(map, node == object->node ? &map->tilesets : &object->template->tilesets,
                      node, object->gid);
}

static const Node *outline_of(const Node *node) {
    const Node *polygon = child_of(node, "polygon");
    return polygon ? polygon : child_of(node, "polyline");
}

/* Of the box around its points, from the object's x,y. */
static Point middle_of_outline(Reader *reader, const Node *outline) {
    Point low = {LARGEST_NUMBER, LARGEST_NUMBER}, high = {-LARGEST_NUMBER, -LARGEST_NUMBER};
    for (const char *at = text_of(outline, "points"); *(at += strspn(at, " "));) {
        Point point;
        at = scan_number(at, &point.x);
        at = at && *at == ',' ? scan_number(at + 1, &point.y) : NULL;
        if (!at || !(fabs(point.x) <= LARGEST_NUMBER && fabs(point.y) <= LARGEST_NUMBER)) {
            fail_at(reader, outline, "the points are broken; give pairs such as 0,0 16,8");
            break;
        }
        low = (Point){fmin(low.x, point.x), fmin(low.y, point.y)};
        high = (Point){fmax(high.x, point.x), fmax(high.y, point.y)};
    }
    return (Point){(low.x + high.x) / 2, (low.y + high.y) / 2};
}

static void find_size(Reader *reader, Object *object) {
    object->width = number_of(reader, object->node, "width", 0);
    object->height = number_of(reader, object->node, "height", 0);
    if (object->template && (object->width <= 0 || object->height <= 0)) {
        object->width = number_of(reader, object->template->object, "width", 0);
        object->height = number_of(reader, object->template->object, "height", 0);
    }
    if (!object->picture.tileset)
        return;
    const Point size = size_of_tile(reader, object->picture.tileset, object->picture.tile);
    object->width = object->width > 0 ? object->width : size.x;
    object->height = object->height > 0 ? object->height : size.y;
}

/* From its x,y, before it is turned: that is a shape's top left, and a tile's bottom left, or
 * on an isometric map the middle of its bottom, unless the tileset says otherwise. */
static Point own_middle(Map *map, const Object *object) {
    Reader *reader = &map->reader;
    const Tileset *tileset = object->picture.tileset;
    const Node *outline = outline_of(object->node);
    outline = outline || !object->template ? outline : outline_of(object->template->object);
    if (outline && !tileset)
        return middle_of_outline(reader, outline);
    const char *anchor = tileset ? text_of(tileset->node, "objectalignment") : "topleft";
    if (!*anchor || same(anchor, "unspecified"))
        anchor = map->layout.tiling.orientation == ISOMETRIC ? "bottom" : "bottomleft";
    /* A tile that is flipped in its diagonal keeps its bottom left corner. */
    double swapped = object->gid & FLIP_DIAGONAL ? (object->height - object->width) / 2 : 0;
    return (Point){
        swapped + object->width / 2 * (!strstr(anchor, "right") - !strstr(anchor, "left")),
        swapped + object->height / 2 * (!strstr(anchor, "bottom") - !strstr(anchor, "top"))};
}

/* An isometric map measures objects along its rows and columns, in which a tile is as long as it
 * is high. */
static Point projected(const Layout *layout, Point point) {
    if (layout->tiling.orientation != ISOMETRIC)
        return point;
    const Point step = diagonal_step(layout);
    return (Point){(point.x - point.y) * step.x / (2 * step.y), (point.x + point.y) / 2};
}

static void find_place(Map *map, const Layer *layer, Object *object) {
    Reader *reader = &map->reader;
    const Layout *layout = &map->layout;
    const bool is_picture = object->picture.tileset;
    const Point own = own_middle(map, object);
    const Point offset = {exact(layer->look.x, layer->detail.x),
                          exact(layer->look.y, layer->detail.y)};
    Point origin = projected(layout, (Point){number_of(reader, object->node, "x", 0),
                                             number_of(reader, object->node, "y", 0)});
    origin.x += layout->tiling.orientation == ISOMETRIC ? diagonal_step(layout).x : 0;
    const Point arm = turned(is_picture ? own : projected(layout, own), object->degrees);
    object->middle = (Point){arm.x + (origin.x + offset.x), arm.y + (origin.y + offset.y)};
    /* Seen from the side, a picture stands on the tile that its lowest part covers. */
    const double foot = is_picture && is_diamonds(layout)
                            ? fmax(0, object->height - map->scenery.tile_height) / 2
                            : 0;
    object->placed = layout->tiling.orientation == ORTHOGONAL
                         ? object->middle
                         : (Point){arm.x + origin.x, arm.y + origin.y};
    object->tile = tile_at(layout, (Point){object->placed.x, object->placed.y + foot});
}

static tw_name kind_of(Map *map, const Object *object) {
    Reader *reader = &map->reader;
    const Tile *tile = object->picture.tile;
    const char *name = class_of(reader, object->node);
    if (!*name && object->template)
        name = class_of(reader, object->template->object);
    /* An export may have written out the class that the object has from its tile. */
    if (!*name || (tile && same(name, class_of(reader, tile->node))))
        return tile ? tile->kind : 0;
    if (tw_declared(reader->tw, TW_SPACE_KIND, name))
        return tw_intern(reader->tw, name);
    if (map->settings.strict)
        fail_at(reader, object->node,
                "the game has no kind '%.60s'; give the object another class, or set [tiled] "
                "strict = no",
                name);
    else
        check_spelling(map, object->node, TW_SPACE_KIND, name);
    map->scenery.skipped = tw_push(reader->tw, map->scenery.skipped, tw_intern(reader->tw, name));
    return 0;
}

static Object read_object(Map *map, const Layer *layer, const Node *node) {
    Reader *reader = &map->reader;
    Object object = {.node = node, .template = template_of(map, node)};
    object.id = integer_of(reader, node, "id", 0, 0);
    find_picture(map, &object);
    find_size(reader, &object);
    object.degrees = fmod(number_of(reader, node_with(&object, "rotation"), "rotation", 0), 360);
    find_place(map, layer, &object);
    object.kind = kind_of(map, &object);
    return object;
}

void read_objects(Map *map) {
    size_t count = 0;
    for (const Layer *layer = map->layers; layer; layer = layer->next)
        EACH_CHILD (node, layer->node, "object")
            count++;
    map->objects = tw_scratch(map->reader.tw, count * sizeof(Object));
    for (Layer *layer = map->layers; layer; layer = layer->next) {
        layer->objects = map->objects + map->object_count;
        EACH_CHILD (node, layer->node, "object")
            if (!map->reader.failed)
                layer->objects[layer->object_count++] = read_object(map, layer, node);
        map->object_count += layer->object_count;
    }
}

tw_cell cell_of(const Layout *layout, const Object *object) {
    const Scenery *scenery = layout->scenery;
    const tw_cell tile = {object->tile.x - scenery->left, object->tile.y - scenery->top,
                          scenery->level};
    return index_of(scenery, tile.x, tile.y) < 0 ? TW_NOWHERE : cell_of_tile(layout, tile);
}

/* Tiled's names are any words, and need not be unique: the host refuses those it cannot use. */
static void give_name(Map *map, const Object *object) {
    tw_ctx *tw = map->reader.tw;
    const char *text = text_of(node_with(object, "name"), "name");
    tw_name name = tw_intern(tw, lower_case(&map->reader, text));
    if (!tw_read(tw, object->spawned, TW_CALLED))
        tw_write(tw, object->spawned, TW_CALLED, name);
    if (*text && tw_read(tw, object->spawned, TW_CALLED) != name)
        ignore(map, object->node, "the name ", text);
}

/* A large kind that is drawn larger than a tile has its footprint under the drawing. One that is
 * drawn as a point, or within one tile, has its top left cell there. */
static void centre_footprint(Map *map, Object *object) {
    tw_ctx *tw = map->reader.tw;
    const Layout *layout = &map->layout;
    const Scenery *scenery = &map->scenery;
    const tw_name size = tw_kind_size(tw, object->kind);
    if (!size || (object->width <= scenery->tile_width && object->height <= scenery->tile_height))
        return;
    const tw_cells cells = tw_footprint(tw, size, (tw_cell){0, 0, scenery->level});
    if (!cells.count)
        return;
    const Point first = tile_middle(layout, tile_of_cell(layout, cells.items[0]));
    const Point last = tile_middle(layout, tile_of_cell(layout, cells.items[cells.count - 1]));
    const Point span = {last.x - first.x, last.y - first.y};
    const double foot =
        object->picture.tileset ? fmax(0, object->height - span.y - scenery->tile_height) / 2 : 0;
    object->tile = tile_at(
        layout, (Point){object->placed.x - span.x / 2, object->placed.y + foot - span.y / 2});
}

static void spawn(Map *map, Object *object) {
    centre_footprint(map, object);
    const tw_cell cell = cell_of(&map->layout, object);
    if (cell.level < 0)
        fail_at(&map->reader, object->node, "this %s is off the map; move it on",
                tw_text(map->reader.tw, object->kind));
    Override *overrides = NULL;
    gather_overrides(map, object->picture.tile ? object->picture.tile->node : NULL, &overrides);
    gather_overrides(map, object->template ? object->template->object : NULL, &overrides);
    gather_overrides(map, object->node, &overrides);
    object->spawned = spawn_with(map, object->node, object->kind, cell, overrides);
    if (!object->spawned)
        return;
    give_name(map, object);
    if (tw_read(map->reader.tw, object->spawned, TW_SIZE))
        textmap_add_mark(map->reader.tw, &map->large,
                         (textmap_mark){cell, 0, object->spawned, object->node->line});
}

void place_objects(Map *map) {
    for (size_t i = 0; i < map->object_count && !map->reader.failed; i++)
        if (map->objects[i].kind)
            spawn(map, &map->objects[i]);
}

void check_large_objects(Map *map) {
    tw_ctx *tw = map->reader.tw;
    locate(&map->reader, map->root);
    map->reader.failed |=
        textmap_check_marks(tw, map->large, TW_OPTIONAL_ID(tw, part, "solid")) != TW_OK;
}

static int compare_ids(const void *a, const void *b) {
    const Object *x = *(const Object *const *)a, *y = *(const Object *const *)b;
    return x->id != y->id ? x->id - y->id : (x > y) - (x < y);
}

const Object *object_with_id(Map *map, int32_t id) {
    if (!map->by_id) {
        map->by_id = tw_scratch(map->reader.tw, map->object_count * sizeof(Object *));
        for (size_t i = 0; i < map->object_count; i++)
            map->by_id[i] = &map->objects[i];
        qsort(map->by_id, map->object_count, sizeof(Object *), compare_ids);
    }
    size_t low = 0;
    for (size_t high = map->object_count; low < high;) {
        size_t middle = (low + high) / 2;
        if (map->by_id[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < map->object_count && map->by_id[low]->id == id ? map->by_id[low] : NULL;
}
