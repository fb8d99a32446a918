/* Ordering the processors of each phase by `before` and `after`, and then by name. */
#include "turn/processor.h"

typedef struct Node {
    const Processor *processor;
    VEC(struct Node *) follows;
    bool placed;
    bool on_trail;
} Node;

typedef VEC(Node) Nodes;

static int by_name(const void *a, const void *b) {
    return strcmp(((const Node *)a)->processor->decl.name, ((const Node *)b)->processor->decl.name);
}

static Node *find_node(Catalog *catalog, const Nodes *nodes, const Processor *asker,
                       const char *word) {
    bool optional = ends_with(word, "?");
    const char *name = arena_slice(&catalog->arena, word, strlen(word) - optional);
    const Processor *other = optional ? catalog_find(catalog, TW_SPACE_PROCESSOR, name)
                                      : catalog_require(catalog, TW_SPACE_PROCESSOR, name);
    EACH (node, *nodes)
        if (node->processor == other)
            return node;
    if (other)
        catalog_error(catalog,
                      "the processor '%s' is ordered against '%s', which is not in its phase '%s'",
                      asker->decl.name, name, asker->phase);
    return NULL;
}

static void add_edges(Catalog *catalog, Nodes *nodes) {
    EACH (node, *nodes) {
        const Processor *processor = node->processor;
        catalog->origin = processor->ordered;
        EACH (name, processor->after) {
            Node *other = find_node(catalog, nodes, processor, *name);
            if (other)
                VEC_PUSH_IN(&catalog->arena, node->follows, other);
        }
        EACH (name, processor->before) {
            Node *other = find_node(catalog, nodes, processor, *name);
            if (other)
                VEC_PUSH_IN(&catalog->arena, other->follows, node);
        }
    }
}

static Node *waits_for(const Node *node) {
    EACH (other, node->follows)
        if (!(*other)->placed)
            return *other;
    return NULL;
}

/* Every unplaced node waits for another, so following them from any one comes round to a cycle. */
static void report_cycle(Catalog *catalog, const Phase *phase, Node *start) {
    for (; !start->on_trail; start = waits_for(start))
        start->on_trail = true;
    CLEANUP(vec_free) Text cycle = {0};
    const Node *node = start;
    catalog->origin = start->processor->ordered;
    do {
        const Decl *decl = &node->processor->decl;
        text_format(&cycle, "'%s' (plugin '%s') after ", decl->name, decl->plugin->decl.name);
        if (node->processor->ordered.line)
            catalog->origin = node->processor->ordered;
        node = waits_for(node);
    } while (node != start);
    catalog_error(catalog,
                  "the phase '%s' has no possible order: %s'%s'; drop a `before` or `after`",
                  phase->decl.name, text_string(&cycle), start->processor->decl.name);
}

static void order_phase(Catalog *catalog, Phase *phase) {
    Nodes nodes = {0};
    EACH (processor, phase->processors)
        VEC_PUSH_IN(&catalog->arena, nodes, (Node){.processor = *processor});
    VEC_SORT(nodes, by_name);
    add_edges(catalog, &nodes);
    for (size_t place = 0; place < nodes.count; place++) {
        Node *next = NULL;
        EACH (node, nodes)
            if (!node->placed && (!next || (waits_for(next) && !waits_for(node))))
                next = node;
        if (!next || waits_for(next)) {
            if (next)
                report_cycle(catalog, phase, next);
            return;
        }
        next->placed = true;
        phase->processors.items[place] = next->processor;
    }
}

void processors_link(Catalog *catalog) {
    EACH_DECL (const Processor, processor, catalog, TW_SPACE_PROCESSOR) {
        catalog->origin = processor->ordered;
        Phase *phase =
            processor->phase ? catalog_require(catalog, TW_SPACE_PHASE, processor->phase) : NULL;
        if (phase)
            VEC_PUSH_IN(&catalog->arena, phase->processors, processor);
        if (!processor->phase && processor->before.count + processor->after.count)
            catalog_error(catalog, "the processor '%s' has an order but no phase; give it one",
                          processor->decl.name);
    }
    EACH_DECL (Phase, phase, catalog, TW_SPACE_PHASE)
        order_phase(catalog, phase);
}
