/* Image layers, and tile objects that spawn nothing, into the scenery, in the order of drawing. */
#include "map.h"

#include <stdlib.h>

typedef struct {
    double y;
    const Object *object;
} Drawn;

/* `corner` is its top left before it is turned, in Tiled's pixels. */
static void push_stamp(Map *map, Stamp stamp, Detail detail, Point corner) {
    Scenery *scenery = &map->scenery;
    const Point offset = scenery_offset(&map->layout);
    stamp.look.x = whole_of(corner.x - offset.x);
    stamp.look.y = whole_of(corner.y - offset.y);
    detail.x = fraction_of(corner.x);
    detail.y = fraction_of(corner.y);
    push_record(map->reader.tw, &scenery->stamps, &stamp, MEMBERS(Stamp));
    push_record(map->reader.tw, &scenery->stamp_details, &detail, MEMBERS(Detail));
}

static void add_image(Map *map, const Layer *layer) {
    Reader *reader = &map->reader;
    Stamp stamp = {layer->number, add_sheet(map, layer->node, (Sheet){0}, 0), .look = layer->look};
    Detail detail = layer->detail;
    detail.repeats = flag_of(reader, layer->node, "repeatx", false) ? REPEATS_ACROSS : 0;
    detail.repeats |= flag_of(reader, layer->node, "repeaty", false) ? REPEATS_DOWN : 0;
    /* It counts from the left of Tiled's picture, where an isometric map has its last row. */
    const double left =
        map->layout.tiling.orientation == ISOMETRIC
            ? (1 - number_of(reader, map->root, "height", 0)) * diagonal_step(&map->layout).x
            : 0;
    push_stamp(map, stamp, detail,
               (Point){left + exact(layer->look.x, detail.x), exact(layer->look.y, detail.y)});
}

static void add_object(Map *map, const Layer *layer, const Object *object) {
    Reader *reader = &map->reader;
    double width = fmax(1, object->gid & FLIP_DIAGONAL ? object->height : object->width);
    double height = fmax(1, object->gid & FLIP_DIAGONAL ? object->width : object->height);
    double opacity = number_of(reader, node_with(object, "opacity"), "opacity", 1);
    Stamp stamp = {layer->number,
                   object->picture.sheet,
                   object->picture.number,
                   (int32_t)(object->gid >> 28),
                   whole_of(width),
                   whole_of(height),
                   layer->look};
    stamp.look.opacity = (int32_t)lround(stamp.look.opacity * fmax(0, fmin(1, opacity)));
    Detail detail = layer->detail;
    detail.width = fraction_of(width);
    detail.height = fraction_of(height);
    detail.degrees = (int32_t)lround(object->degrees * TW_ONE);
    if (stamp.sheet < 0)
        ignore(map, object->node, "a tile that is in no tileset", "");
    else if (flag_of(reader, node_with(object, "visible"), "visible", true))
        push_stamp(map, stamp, detail,
                   (Point){object->middle.x - width / 2, object->middle.y - height / 2});
}

static int from_the_top(const void *a, const void *b) {
    const Drawn *x = a, *y = b;
    return x->y != y->y ? (x->y > y->y) - (x->y < y->y)
                        : (x->object > y->object) - (x->object < y->object);
}

static void add_objects(Map *map, const Layer *layer) {
    Reader *reader = &map->reader;
    Drawn *all = tw_scratch(reader->tw, layer->object_count * sizeof *all);
    size_t count = 0;
    for (const Object *each = layer->objects; each < layer->objects + layer->object_count; each++)
        if (!each->kind && each->picture.tileset)
            all[count++] = (Drawn){number_of(reader, each->node, "y", 0), each};
    if (!same(text_of(layer->node, "draworder"), "index"))
        qsort(all, count, sizeof *all, from_the_top);
    for (size_t i = 0; i < count; i++)
        add_object(map, layer, all[i].object);
}

void add_stamps(Map *map) {
    for (const Layer *layer = map->layers; layer; layer = layer->next) {
        if (same(layer->node->tag, "imagelayer"))
            add_image(map, layer);
        add_objects(map, layer);
    }
}
