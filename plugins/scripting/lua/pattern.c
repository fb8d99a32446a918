#include "pattern.h"

#include "budget.h"
#include "call.h"

enum { DEEPEST = 200 };

static bool between(uint8_t c, int first, int last) { return c >= first && c <= last; }

/* Of a class such as %a, in ASCII whatever the locale is. Any other character stands for itself. */
static bool class_has(uint8_t name, uint8_t c) {
    const bool letter = between(c | 0x20, 'a', 'z'), digit = between(c, '0', '9');
    bool has;
    switch (between(name, 'A', 'Z') ? name | 0x20 : name) {
    case 'a': has = letter; break;
    case 'c': has = c < ' ' || c == 0x7f; break;
    case 'd': has = digit; break;
    case 'g': has = between(c, '!', '~'); break;
    case 'l': has = between(c, 'a', 'z'); break;
    case 'p': has = between(c, '!', '~') && !letter && !digit; break;
    case 's': has = c == ' ' || between(c, '\t', '\r'); break;
    case 'u': has = between(c, 'A', 'Z'); break;
    case 'w': has = letter || digit; break;
    case 'x': has = digit || between(c | 0x20, 'a', 'f'); break;
    default: return name == c;
    }
    return has != between(name, 'A', 'Z');
}

/* A piece of a pattern that stands for one character: itself, ".", a class or a set. */
typedef struct Item {
    const char *start, *end;
} Item;

static Item read_item(const Matcher *matcher, const char *start) {
    const char *at = start, *end = matcher->pattern_end;
    if (*start == '%' && ++at == end)
        raise_error(matcher->L, "malformed pattern (ends with '%%')");
    if (*start == '[') {
        const char *first = start + (start[1] == '^' ? 2 : 1);
        for (at = first; at < end && (*at != ']' || at == first);)
            at += *at == '%' ? 2 : 1;
        if (at >= end)
            raise_error(matcher->L, "malformed pattern (missing ']')");
    }
    charge(matcher->L, (uint64_t)(at - start) / 4);
    return (Item){start, at + 1};
}

static bool item_has(const Matcher *matcher, Item item, char character) {
    const uint8_t c = (uint8_t)character, *at = (const uint8_t *)item.start;
    charge(matcher->L, 1 + (uint64_t)(item.end - item.start) / 4);
    if (*at != '[')
        return *at == '.' || (*at == '%' ? class_has(at[1], c) : *at == c);
    const bool negated = *++at == '^';
    const uint8_t *close = (const uint8_t *)item.end - 1;
    for (at += negated; at < close;) {
        const bool is_class = *at == '%', is_range = !is_class && at[1] == '-' && at + 2 < close;
        if (is_class ? class_has(at[1], c) : between(c, *at, at[is_range ? 2 : 0]))
            return !negated;
        at += is_class ? 2 : is_range ? 3 : 1;
    }
    return negated;
}

static bool item_takes(const Matcher *matcher, Item item, const char *at) {
    return at < matcher->text_end && item_has(matcher, item, *at);
}

/* Each of the functions below returns the end of what it matches in the text from `at`, or null. */
static const char *match(Matcher *matcher, const char *at, const char *pattern);

/* An item that is followed by one of "*+?-", and then the rest of the pattern. */
static const char *match_repeated(Matcher *matcher, const char *at, Item item) {
    const char repeat = *item.end, *rest = item.end + 1, *end;
    if (repeat == '-') {
        while (!(end = match(matcher, at, rest)) && item_takes(matcher, item, at))
            at++;
        return end;
    }
    ptrdiff_t count = 0;
    while ((repeat != '?' || !count) && item_takes(matcher, item, at + count))
        count++;
    for (; count >= (repeat == '+'); count--)
        if ((end = match(matcher, at + count, rest)))
            return end;
    return NULL;
}

/* A "(" or a "()", and then the rest. */
static const char *match_opening(Matcher *matcher, const char *at, const char *pattern) {
    const bool is_position = pattern[1] == ')';
    if (matcher->capture_count == MOST_CAPTURES)
        raise_error(matcher->L, "too many captures");
    matcher->captures[matcher->capture_count++] =
        (Capture){at, is_position ? at : NULL, is_position};
    const char *end = match(matcher, at, pattern + 1 + is_position);
    matcher->capture_count -= !end;
    return end;
}

/* A ")", and then the rest. */
static const char *match_closing(Matcher *matcher, const char *at, const char *pattern) {
    int open = matcher->capture_count - 1;
    while (open >= 0 && matcher->captures[open].end)
        open--;
    if (open < 0)
        raise_error(matcher->L, "invalid pattern capture");
    matcher->captures[open].end = at;
    const char *end = match(matcher, at, pattern + 1);
    matcher->captures[open].end = end ? at : NULL;
    return end;
}

/* The two characters after a "%b". */
static const char *match_balanced(const Matcher *matcher, const char *at, const char *pair) {
    if (matcher->pattern_end - pair < 2)
        raise_error(matcher->L, "malformed pattern (missing arguments to '%%b')");
    if (at == matcher->text_end || *at != pair[0])
        return NULL;
    for (size_t open = 1; ++at < matcher->text_end; charge(matcher->L, 1)) {
        if (*at != pair[1])
            open += *at == pair[0];
        else if (!--open)
            return at + 1;
    }
    return NULL;
}

/* A Lua string ends with a zero, which is what a frontier takes to be on either side of it. */
static const char *match_frontier(const Matcher *matcher, const char *at, Item set) {
    const bool was_in = item_has(matcher, set, (char)(at == matcher->text ? 0 : at[-1]));
    return !was_in && item_has(matcher, set, *at) ? at : NULL;
}

static const char *match_capture(const Matcher *matcher, const char *at, int index) {
    if (index < 0 || index >= matcher->capture_count || !matcher->captures[index].end)
        raise_error(matcher->L, "invalid capture index %%%d in pattern", index + 1);
    const Capture *capture = &matcher->captures[index];
    const ptrdiff_t length = capture->end - capture->start;
    charge(matcher->L, (uint64_t)length / BYTES_PER_STEP);
    return !capture->is_position && length <= matcher->text_end - at &&
                   !memcmp(capture->start, at, (size_t)length)
               ? at + length
               : NULL;
}

static const char *match_sequence(Matcher *matcher, const char *at, const char *pattern) {
    while (at && pattern < matcher->pattern_end) {
        const char escaped = (char)(*pattern == '%' ? pattern[1] : 0);
        charge(matcher->L, 1);
        if (*pattern == '(' || *pattern == ')')
            return (*pattern == '(' ? match_opening : match_closing)(matcher, at, pattern);
        if (*pattern == '$' && pattern + 1 == matcher->pattern_end)
            return at == matcher->text_end ? at : NULL;
        if (escaped == 'b') {
            at = match_balanced(matcher, at, pattern + 2);
            pattern += 4;
        } else if (escaped == 'f') {
            if (pattern[2] != '[')
                raise_error(matcher->L, "missing '[' after '%%f' in pattern");
            const Item set = read_item(matcher, pattern + 2);
            at = match_frontier(matcher, at, set);
            pattern = set.end;
        } else if (between((uint8_t)escaped, '0', '9')) {
            at = match_capture(matcher, at, escaped - '1');
            pattern += 2;
        } else {
            const Item item = read_item(matcher, pattern);
            if (*item.end && strchr("*+?-", *item.end))
                return match_repeated(matcher, at, item);
            at = item_takes(matcher, item, at) ? at + 1 : NULL;
            pattern = item.end;
        }
    }
    return at;
}

/* All the rest of the pattern. */
static const char *match(Matcher *matcher, const char *at, const char *pattern) {
    if (++matcher->depth > DEEPEST)
        raise_error(matcher->L, "pattern too complex");
    at = match_sequence(matcher, at, pattern);
    matcher->depth--;
    return at;
}

void matcher_init(Matcher *matcher, lua_State *L, bool may_anchor) {
    size_t length;
    matcher->L = L;
    matcher->text = luaL_checklstring(L, 1, &length);
    matcher->text_end = matcher->text + length;
    matcher->pattern = luaL_checklstring(L, 2, &length);
    matcher->pattern_end = matcher->pattern + length;
    matcher->anchored = may_anchor && *matcher->pattern == '^';
    matcher->pattern += matcher->anchored;
    matcher->start = matcher->end = NULL;
}

bool matcher_search(Matcher *matcher, const char *from) {
    for (; from <= matcher->text_end; from++) {
        matcher->depth = matcher->capture_count = 0;
        charge(matcher->L, 1);
        const char *end = match(matcher, from, matcher->pattern);
        if (end && end != matcher->end) {
            matcher->start = from;
            matcher->end = end;
            return true;
        }
        if (matcher->anchored)
            break;
    }
    return false;
}

void matcher_push(const Matcher *matcher, int index) {
    const Capture whole = {matcher->start, matcher->end, false};
    if (index && index >= matcher->capture_count)
        raise_error(matcher->L, "invalid capture index %%%d in replacement string", index + 1);
    const Capture *capture = matcher->capture_count ? &matcher->captures[index] : &whole;
    if (!capture->end)
        raise_error(matcher->L, "unfinished capture");
    if (capture->is_position)
        lua_pushinteger(matcher->L, capture->start - matcher->text + 1);
    else
        lua_pushlstring(matcher->L, capture->start, (size_t)(capture->end - capture->start));
}
