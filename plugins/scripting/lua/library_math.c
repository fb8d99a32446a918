/* The library `math`, and `^`. IEEE 754 fixes the results of arithmetic and of sqrt, but not those
 * of sin, log or pow, which differ in their last bits between C libraries. */
#include "call.h"
#include "library.h"
#include "values.h"

#include <math.h>

enum { FRACTIONS = 1 << 30 }; /* that math.random() chooses among */

static bool only_draws(lua_State *L) {
    return call_of(L)->sort == CALL_BEHAVIOUR || call_of(L)->sort == CALL_PANEL;
}

lua_Number power(lua_State *L, lua_Number base, lua_Number exponent) {
    if (exponent == 0.5)
        return sqrt(base);
    if (exponent == floor(exponent) && fabs(exponent) <= INT32_MAX) {
        lua_Number product = 1;
        for (uint32_t rest = (uint32_t)fabs(exponent); rest; rest >>= 1, base *= base)
            product *= rest & 1 ? base : 1;
        return exponent < 0 ? 1 / product : product;
    }
    if (!only_draws(L))
        raise_error(L, "this power differs between machines; outside a behaviour or a panel, an "
                       "exponent must be a whole number or 0.5");
    return pow(base, exponent);
}

static int inexact(lua_State *L) {
    if (!only_draws(L))
        raise_error(L, "this function of math differs between machines, so only a behaviour or a "
                       "panel may call it; rules have arithmetic and math.sqrt");
    return call_original(L);
}

int roll_dice(lua_State *L, tw_dice dice) {
    const int count = lua_gettop(L);
    if (script_of(L)->loading || call_of(L)->sort == CALL_COST)
        raise_error(L, "dice are part of the game, and cannot be rolled here");
    if (count > 2)
        raise_error(L, "wrong number of arguments");
    const tw_value low =
        count == 2 ? to_integer(L, 1, "a roll's least", INT32_MIN, INT32_MAX) : count;
    const tw_value high =
        count ? to_integer(L, count, "a roll's most", low, INT32_MAX) : FRACTIONS - 1;
    const tw_value roll =
        call_of(L)->sort == CALL_BEHAVIOUR
            ? low + (tw_value)((double)tw_scatter(host_of(L)) * (double)(high - low + 1))
            : tw_roll(host_of(L), dice, (int32_t)low, (int32_t)high);
    call_check(L);
    if (count)
        lua_pushinteger(L, roll);
    else
        lua_pushnumber(L, (lua_Number)roll / FRACTIONS);
    return 1;
}

static int math_random(lua_State *L) { return roll_dice(L, script_of(L)->dice); }

const LibraryEntry math_library[] = {
    {"abs", NULL},    {"acos", inexact},    {"asin", inexact}, {"atan", inexact},
    {"ceil", NULL},   {"cos", inexact},     {"deg", NULL},     {"exp", inexact},
    {"floor", NULL},  {"fmod", NULL},       {"huge", NULL},    {"log", inexact},
    {"max", NULL},    {"maxinteger", NULL}, {"min", NULL},     {"mininteger", NULL},
    {"modf", NULL},   {"pi", NULL},         {"rad", NULL},     {"random", math_random},
    {"sin", inexact}, {"sqrt", NULL},       {"tan", inexact},  {"tointeger", NULL},
    {"type", NULL},   {"ult", NULL},        {NULL, NULL}};
