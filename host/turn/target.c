#include "turn/target.h"

static bool read_cell(Catalog *catalog, TargetSpec *spec, const char *rest) {
    rest += strspn(rest, " ");
    const char *digits = after_prefix(rest, "within=");
    if (digits) {
        size_t length = strcspn(digits, " ");
        int64_t range;
        if (!parse_integer(arena_slice(&catalog->arena, digits, length), &range) || range < 0 ||
            range >= TW_FAR)
            return false;
        spec->range = (int32_t)range;
        rest = digits + length + strspn(digits + length, " ");
    }
    spec->without = after_prefix(rest, "without ");
    const char *filter = after_prefix(rest, spec->without ? "without " : "with ");
    spec->filter = filter_declare(catalog, filter);
    return filter || !*rest;
}

static bool read_range(Arena *arena, TargetSpec *spec, const char *rest) {
    const char *dots = strstr(rest, "..");
    int64_t least, most;
    if (!dots || !parse_integer(trimmed(arena, rest, (size_t)(dots - rest)), &least) ||
        !parse_integer(trimmed(arena, dots + 2, strlen(dots + 2)), &most) || least < INT32_MIN ||
        least > most || most > INT32_MAX)
        return false;
    spec->least = (int32_t)least;
    spec->most = (int32_t)most;
    return true;
}

static bool read_names(Catalog *catalog, TargetSpec *spec, const char *rest) {
    const Words words = split(&catalog->arena, rest, " \t");
    EACH (word, words) {
        const char *name = lower_case(arena_string(&catalog->arena, *word));
        if (!is_identifier(name) || is_among(name, " by with none ") ||
            name_list_has(&spec->names, catalog_id(catalog, name)))
            return false;
        VEC_PUSH_IN(&catalog->arena, spec->names, catalog_id(catalog, name));
    }
    return words.count;
}

TargetSpec target_spec_read(Catalog *catalog, const char *owner, const char *text) {
    TargetSpec spec = {.type = TW_OBJECT, .range = TW_FAR};
    const char *form = NULL;
    if (same(text, "direction")) {
        spec.type = TW_DIRECTION;
    } else if (same(text, "cell") || after_prefix(text, "cell ")) {
        spec.type = TW_CELL;
        if (!read_cell(catalog, &spec, text + strlen("cell")))
            form = "'cell [within=N] [with FILTER | without FILTER]'";
    } else if (after_prefix(text, "number ") && strstr(text, "..")) {
        spec.type = TW_INT64;
        if (!read_range(&catalog->arena, &spec, text + strlen("number")))
            form = "'number LEAST..MOST', with whole numbers of 32 bits, the smaller first";
    } else if (same(text, "one of") || after_prefix(text, "one of ")) {
        spec.type = TW_NAME;
        if (!read_names(catalog, &spec, text + strlen("one of")))
            form = "'one of NAME NAME ...', with each name once, and none of them 'by', 'with' or "
                   "'none'";
    } else if (!same(text, "object")) {
        spec.filter = filter_declare(catalog, text);
    }
    if (form)
        catalog_error(catalog, "the ability '%s' has the target '%s'; write %s", owner, text, form);
    return spec;
}

const char *target_values_text(const Catalog *catalog, Arena *arena, const TargetSpec *spec) {
    if (spec->type == TW_INT64)
        return arena_format(arena, "a number from %d to %d", spec->least, spec->most);
    Words names = {0};
    EACH (name, spec->names)
        VEC_PUSH_IN(arena, names, catalog_text(catalog, *name));
    return arena_format(arena, "one of %s", words_joined(arena, &names));
}

tw_value target_value(tw_type type, const tw_target *target) {
    return type == TW_CELL        ? tw_from_cell(target->cell)
           : type == TW_DIRECTION ? target->direction
                                  : target->object;
}

tw_target target_from_value(tw_type type, tw_value value) {
    return (tw_target){type == TW_CELL || type == TW_DIRECTION ? 0 : value,
                       type == TW_CELL ? tw_to_cell(value) : TW_NOWHERE,
                       type == TW_DIRECTION ? (tw_direction)value : 0};
}
