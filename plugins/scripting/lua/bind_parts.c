/* Declaring parts and interfaces. */
#include "bindings.h"
#include "call.h"
#include "layout.h"
#include "members.h"
#include "parts.h"
#include "values.h"

static int declare_part(lua_State *L) {
    static const char *const secrecies[] = {
        "none", [TW_FROM_OTHERS] = "others", [TW_FROM_ALL] = "all", NULL};
    tw_ctx *tw = host_of(L);
    const char *name = check_spelling(L, 1, "a part");
    check_members(L, 3, "PartOptions");
    tw_declare_part(tw,
                    TW_DESC(tw_part_desc, .name = name, .fields = layout_read(L, 2, true)->schema,
                            .implements = text_member(L, 3, "implements")));
    const tw_secrecy from = option_member(L, 3, "secret_from", secrecies);
    if (from)
        tw_make_secret(tw, name, from);
    return 0;
}

static int declare_interface(lua_State *L) {
    const char *name = check_declaration(L, "Interface");
    const char *takes = text_member(L, 2, "takes"), *emits = text_member(L, 2, "emits");
    TW_INTERFACE(host_of(L), .name = name, .takes = takes, .emits = emits,
                 .shows = text_member(L, 2, "shows"));
    return 0;
}

static const Binding rows[] = {
    {"tw.part", "fun(name: string, fields: Fields?, options: PartOptions?)",
     "Declares a part. With no fields it is a label.", declare_part, WHEN_LOADING},
    {"tw.interface", "fun(name: string, description: Interface)",
     "Declares an interface, which parts may implement.", declare_interface, WHEN_LOADING},
    {"Fields", NULL,
     "Fields by name. Each is its initial value, as `3`, `1.5` or `true`; its INI spelling, as "
     "`\"int 0..9 = 3\"` or `\"list of cell\"`; or a Field."},
    {"Fields.[string]", "number|boolean|string|Field", "One field."},
    {"Field", NULL, "A field that has been renamed."},
    {"Field.type", "number|boolean|string", "Its initial value or its INI spelling."},
    {"Field.was", "string?", "Its earlier name, whose value it inherits."},
    {"PartOptions", NULL, "What else a part is."},
    {"PartOptions.implements", "string?",
     "Interfaces, each with its aliases: `\"damageable hit_points=hp\"`."},
    {"PartOptions.secret_from", "\"others\"|\"all\"?",
     "Keeps it from all seats but its object's own, or from all."},
    {"Interface", NULL, "What parts of different plugins have in common, such as `damageable`."},
    {"Interface.takes", "string?", "The events that it answers, separated by commas."},
    {"Interface.emits", "string?", "The events that it sends, separated by commas."},
    {"Interface.shows", "string?", "Typed values: `\"hit_points: int\"`."},
    {"Part", NULL,
     "One object's part, whose fields can be read and assigned to. A list or an array in it is "
     "indexed from 1, and works with `#`, `ipairs` and the `table` library."},
    {"Part.[string]", "any", "A field."},
    {NULL}};

const Topic part_topic = {"Parts", rows, parts_open};
