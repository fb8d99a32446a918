"""A Lua mod can keep no state of its own, and gives the same results everywhere."""

import subprocess

from harness import ROOT, SOAK, main, only_in_soak
from lua_cases import GAME, LuaCase

KEPT = """
count = 0
local plain = { n = 0, inner = { n = 0 }, list = { 3, 1, 2 } }
local Class = { n = 0 }; Class.__index = Class
local instance = setmetatable({}, Class)
local hidden = setmetatable({}, { __metatable = false, __index = { box = {} } })
local by_key = { [{}] = true }
local lazy = setmetatable({}, { __index = function(self) return self end })
local weak = setmetatable({ {} }, { __mode = "v" })
local reveal = (function() local box = {}; return function() return box end end)()
local words = ("a b c"):gmatch("%a")
local keys = pairs { 1, 2, 3 }
local corner = tw.cell(1, 1)
"""
FROZEN = "outlive"


class Writes(LuaCase):
    def test_a_write_to_what_outlives_the_call_is_an_error_at_its_line(self):
        self.assert_uses_fail({
            "count = count + 1": "the global 'count'",
            "fresh = 1": "the global 'fresh'",
            "function fresh() end": "the global 'fresh'",
            "_G.count = 1": "the global 'count'",
            "rawset(_ENV, 'count', 1)": "the global 'count'",
            "corner.x = 2": "a cell is a value",
            "use.memo = 1": "attempt to index",
            "hero.memo = 1": "cannot be assigned to",
            **dict.fromkeys([
                "plain.n = 1", "plain.n = nil", "plain.fresh = 1", "plain.inner.n = 1",
                "rawget(plain, 'inner').n = 1", "select(2, next(plain)).n = 1",
                "for _, each in pairs(plain) do each.n = 1 end",
                "rawset(plain, 'n', 1)", "table.insert(plain.list, 4)", "table.remove(plain.list)",
                "table.sort(plain.list)", "table.move({ 9 }, 1, 1, 1, plain.list)",
                "setmetatable(plain, {})", "setmetatable(instance, nil)",
                "instance.n = 1", "Class.n = 1", "getmetatable(instance).n = 1",
                "getmetatable(setmetatable({}, Class)).n = 1",
                "setmetatable({}, { __newindex = plain }).n = 1",
                "hidden.box.n = 1", "lazy.anything.n = 1", "rawset(lazy.anything, 'n', 1)",
                "weak[1].n = 1", "reveal().n = 1", "words()", "keys()",
                "string.memo = 1", "math.pi = 3", "tw.memo = 1", "tw.paths.memo = 1",
                "table.insert(table, 1)"], FROZEN)}, KEPT)

    def test_the_strings_methods_are_frozen_even_if_the_global_is_gone(self):
        self.assert_uses_fail({"('').box.n = 1": FROZEN}, "string.box = {}; string = nil")

    def test_a_modules_table_is_frozen(self):
        self.write("mods/big/big.lua", "--[[ini\n[patch kind hero]\nabilities += big\n]]\n"
                   "local tally = require 'lib.tally'\nassert(tally == require 'lib.tally')\n"
                   "tw.ability('big', { use = function() tally.add() end })\n")
        self.write("mods/big/lib/tally.lua", "local tally = { n = 0 }\nfunction tally.add()\n"
                   "    tally.n = tally.n + 1\nend\nreturn tally\n")
        self.assertRegex(self.start().refusal("use big"),
                         r"lib/tally.lua:3: .*\n  at lib/tally.lua:3, in add\n  at big.lua:7$")

    def test_a_write_to_an_upvalue_is_refused_as_the_mod_loads(self):
        bump = "function() n = n + 1 end"
        self.assert_loads_fail({f"local n = 0\n{source}": "the upvalue" for source in (
            f"tw.action('a0', {{ run = {bump} }})",
            f"bump = {bump}",
            f"local bump = {bump}; function call() bump() end",
            f"box = {{ {{ {bump} }} }}",
            f"box = {{ [{bump}] = 1 }}",
            f"box = setmetatable({{}}, {{ __index = {bump}, __metatable = false }})",
            f"string.bump = {bump}; string = nil",
            f"function make() return function() return {bump} end end",
            f"bump = (function() local n = 0; return {bump} end)()",
            "function reset() _ENV = {} end",
            "local function once() once = nil end; call = once",
            "function far()" + "\n" * 300 + "print(1.5, 1 << 40, 'text');" * 99 + " n = 1 end")})

    def test_what_does_not_outlive_the_call_may_change(self):
        self.assert_uses_pass([
            "local n = 0; local function bump() n = n + 1 end bump(); assert(n == 1)",
            "local own = setmetatable({}, Class); own.n = own.n + 1; assert(own.n == 1)",
            "assert(getmetatable(setmetatable({}, Class)) == Class and instance.n == 0)",
            "assert(getmetatable(instance) == Class and getmetatable(hidden) == false)",
            "Class.__index = Class; assert(lazy.anything == lazy and declared == 2)",
            "assert(not pcall(function() plain.n = 1 end) and plain.n == 0)",
            "assert(#plain.list == 3 and rawlen(plain.list) == 3)",
            """assert(table.concat(plain.list) == '312'
                   and select('#', table.unpack(plain.list)) == 3)""",
            "assert(tostring(sum + sum) == 'sum' and sum() == 1 and #sum == 7 and sum < sum)",
            "assert(corner == hero.cell and ({ [corner] = 1 })[hero.cell])",
        ], KEPT + """local counted = 0; for _ = 1, 2 do (function() counted = counted + 1 end)() end
            declared = counted
            local sum = setmetatable({}, { __add = function(a) return a end, __lt = rawequal,
                __tostring = function() return "sum" end, __call = function() return 1 end,
                __len = function() return 7 end })""")

    @only_in_soak
    def test_the_collector_cannot_be_watched(self):
        self.assert_uses_pass([f"""{weak}; for _ = 1, 20000 do local _ = {{}} end
                                   assert(weak[1])""" for weak in (
            "local weak = setmetatable({ {} }, { __mode = 'v' })",
            "local weak = setmetatable({ {} }, {}); getmetatable(weak).__mode = 'v'",
            "assert(weak[1])")], KEPT)


class Sameness(LuaCase):
    def test_keys_come_in_a_fixed_order(self):
        listed = """local seen = {}; for key in %s do seen[#seen + 1] = tostring(key) end
                    assert(table.concat(seen, ' ') ==
                           '-1 0.5 2 10 B a ab false true 2,1 1,2 game hero')"""
        mixed = """{ [hero] = 1, [tw.game] = 1, [tw.cell(1, 2)] = 1, [tw.cell(2, 1)] = 1,
                     [true] = 1, [false] = 1, ab = 1, a = 1, B = 1,
                     [10] = 1, [2] = 1, [0.5] = 1, [-1] = 1 }"""
        self.assert_uses_pass([
            listed % f"pairs({mixed})", listed % f"next, {mixed}",
            """local t = { a = 1, b = 2, c = 3 }; for k in pairs(t) do t.b = nil;
               assert(k ~= 'b') end""",
            "local t = { a = 1, b = 2 }; for k in next, t do t[k] = nil end assert(not next(t))"])
        self.assert_uses_fail(dict.fromkeys(
            ["pairs { [{}] = 1 }", "next { [print] = 1, a = 1 }", "pairs(by_key)"],
            "no fixed order"), KEPT)

    def test_the_length_of_a_table_with_holes_depends_only_on_its_entries(self):
        self.assert_uses_pass(["""
            local made = { 1, 2, nil, nil, nil, nil, nil, 8 }
            local grown = {}; grown[8] = 8; grown[1] = 1; grown[2] = 2
            for _, t in ipairs { made, grown } do
                assert(#t == 2 and rawlen(t) == 2 and select('#', table.unpack(t)) == 2)
                assert(table.concat(t) == '12'); table.insert(t, 3); assert(t[3] == 3)
            end"""])

    def test_sorting_keeps_the_order_of_equals(self):
        self.assert_uses_pass(["""
            local t = {}; for i = 1, 300 do t[i] = i end
            table.sort(t, function(a, b) return a % 3 < b % 3 end)
            for i = 1, 100 do assert(t[i] == 3 * i and t[100 + i] == 3 * i - 2) end"""])

    def test_no_address_shows(self):
        self.assert_uses_pass([
            "assert(tostring({}) == 'table' and tostring(print) == 'function')",
            "assert(tostring(use) == 'Use' and tostring(hero.life) == 'Part')",
            "assert(('%s %s %s'):format({}, function() end, hero) == 'table function hero')",
            "assert(tostring(setmetatable({}, { __name = 'x' })) == 'table')",
            "assert(tostring(0 / 0) == tostring(-(0 / 0)))",
            "assert(('%f'):format(0 / 0) == ('%f'):format(-(0 / 0)))"])
        self.assert_uses_fail({"('%p'):format({})": "'%p'", "('%%%-20p'):format('')": "'%p'",
                               "error({})": "other than a string",
                               "hero.bag.note = {}": "must be a string"})

    def test_the_sign_of_not_a_number_never_shows(self):
        self.assert_uses_pass([
            f"for _, n in ipairs {{ 0 / 0, -(0 / 0) }} do assert({text} == 'nan') end"
            for text in ("n .. ''", "'' .. n", "'' .. -n * 2 .. ''", "({ n })[1] .. ''",
                         "(function(...) return ... .. '' end)(n)", "string.rep(n, 1)",
                         "(''):rep(2, n)", "string.lower(n)", "string.format(n)",
                         "string.match(n, '.*')", "('x'):gsub('x', n)",
                         "table.concat({ '', '' }, n)", "utf8.char(utf8.codepoint(n, 1, -1))")])

    def test_only_exact_arithmetic_reaches_the_rules(self):
        self.assert_uses_pass(["assert(2^10 == 1024 and 2^-2 == 0.25 and 9^0.5 == 3)",
                               "assert(-2^2 == -4 and 2^3^2 == 512 and math.sqrt(16) == 4)"])
        self.assert_uses_fail(dict.fromkeys(
            ["local _ = 2^0.3", "local _ = '2'^'0.3'",
             *(f"math.{name}(0.5)" for name in "sin cos tan asin acos atan exp log".split())],
            "differs between machines"))
        self.assert_loads_fail({"kept = math.sin(1)": "differs", "kept = 10^0.1": "differs",
                                "kept = math.random(6)": "cannot be rolled here",
                                "math.randomseed(1)": "randomseed"})

    def test_no_fraction_enters_the_world(self):
        self.assert_uses_pass(["hero.bag.coins = 8 / 2; assert(tostring(hero.bag.coins) == '4')",
                               "hero.bag.weight = 0.1; assert(hero.bag.weight == 6554 / 65536)"])
        self.assert_uses_fail({
            **dict.fromkeys(["hero.bag.coins = 7 / 2", "hero.bag.coins = 0 / 0",
                             "hero.bag.coins = '3'", "hero.bag.marks = { 1.5 }", "tw.cell(0.5, 0)",
                             "hero:send('heal', { amount = 1.5 })", "tw.set_score('player', 0.5)"],
                            "must be a whole number"),
            "hero.bag.weight = 0 / 0": "must be between",
            "hero.bag.weight = 1e9": "must be between"})

    def test_dice_are_the_engines(self):
        self.write_uses("case", ["hero.bag.marks = { math.random(1000), math.random(5, 1000), "
                                 "math.floor(math.random() * 1000) }"])
        first, second, other = (self.start("--seed", seed) for seed in (1, 1, 2))
        rolls = first.do("use case0", "get hero.bag.marks")
        self.assertEqual(first.do("undo", "use case0", "get hero.bag.marks"), rolls)
        self.assertNotEqual(first.do("use case0", "get hero.bag.marks"), rolls)
        self.assertEqual(second.do("use case0", "get hero.bag.marks"), rolls)
        self.assertNotEqual(other.do("use case0", "get hero.bag.marks"), rolls)

    def test_the_library_agrees_with_luas_own(self):
        """What the plugin does for itself, against the interpreter."""
        source = (ROOT / "tests" / "lua" / "library.lua").read_text()
        for seed in range(1, 200 if SOAK else 2):
            script = self.write("mods/library.lua", source.replace("SEED = 1", f"SEED = {seed}"))
            wanted = subprocess.run(["lua5.4", script], capture_output=True, text=True, check=True)
            said = self.turnwise("run", GAME, "--mods", "mods").stderr.splitlines()
            lines = wanted.stdout.splitlines()
            self.assertGreater(len(lines), 1000)
            self.assertEqual([line.partition(": ")[2] for line in said[:len(lines)]], lines)


if __name__ == "__main__":
    main(supervised=False)
