"""A Lua mod can reach nothing but the game, and cannot hang or crash it."""

import collections
import re

from harness import BUILD, HANG_SECONDS, ROOT, SOAK, main, only_in_soak
from lua_cases import GAME, LuaCase

# So that each endless loop is stopped after 50,000 instructions, and not 4,000,000.
SMALL = ("--set", "game.budget=500")
SPENT = "went over its budget"

LIBRARY = """_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal
    rawget rawlen rawset require select setmetatable string table tonumber tostring tw type
    utf8 xpcall"""


class Reach(LuaCase):
    def test_the_globals_are_these_and_no_others(self):
        self.assert_uses_pass([
            f"""local names = {{}}; for name in pairs(_G) do names[#names + 1] = name end
                assert(table.concat(names, " ") == "{LIBRARY}")""",
            "assert(not (io or os or debug or package or coroutine or collectgarbage or warn))",
            "assert(not (load or loadfile or dofile or string.dump or ('').dump or string.pack))",
            "assert(_ENV == _G and not getmetatable(_G))",
            "assert(not getmetatable('') and not getmetatable(hero) and not getmetatable(use))",
            "assert(not getmetatable(hero.life) and not getmetatable(hero.cell))"])

    def test_require_finds_only_the_mods_own_modules(self):
        self.write("secret.lua", "return 1\n")
        self.write("mods/other/other.lua", "require 'helper'\n")
        self.write("mods/other/helper.lua", "return 1\n")
        self.assert_loads_fail({f"require '{name}'": "there is no module" for name in (
            "os", "io", "debug", "secret", "../secret", self.folder / "secret", "other.helper",
            "helper", "bad0", "lpeg", "")})

    def test_bytecode_is_not_loaded(self):
        self.write("mods/compiled.lua", "\x1bLuaT\n")
        self.assertRegex(self.turnwise("mods", GAME, "--mods", "mods").stdout,
                         "refused mods/compiled.lua: .*binary chunk")

    def test_a_file_that_is_nested_too_deep_is_refused(self):
        self.write("mods/deep.lua", "local x = " + "(" * 500 + "1" + ")" * 500)
        self.assertIn("refused mods/deep.lua", self.turnwise("mods", GAME, "--mods", "mods").stdout)

    def test_one_mod_cannot_change_what_another_has(self):
        self.write("mods/before.lua", "string.upper = nil; table.concat = nil; tw.game = nil\n"
                                      "shared = 1; function string.evil() end\n")
        self.assert_uses_pass(["assert(('a'):upper() == 'A' and table.concat{ 1 } == '1')",
                               "assert(tw.game and not shared and not ('').evil)"])

    def test_a_mod_cannot_replace_what_others_take_for_a_struct(self):
        self.assert_loads_fail({
            "tw.part('life', { hp = 'int8' }, { replaces = true })": "cannot have 'replaces'",
            "tw.action('step', { replaces = true, run = print })": "cannot have 'replaces'",
            "tw.action('a', { args = { n = 'int[4]' }, run = print })": "only a part",
            "tw.part('big', { n = 'int64[9000]' })": "over the limit",
            "tw.part('huge', { n = 'int[4294967297]' })": "is no type",
            "tw.part('odd', { n = 'int[-1]' })": "is no type"})

    def test_nothing_that_stands_for_something_can_be_forged(self):
        self.assert_uses_fail({
            "hero.bag.friend = 1 << 32": "must be an object",
            "hero.bag.friend = hero.cell": "must be an object",
            "hero.bag.spot = { x = 1, y = 1 }": "must be a cell",
            "hero.bag.owner = 7": "must be a name",
            "hero.bag.way = 9": "must be a direction",
            "hero.bag.marks = 1 << 40": "must be a list",
            "hero.delete(hero.life)": "Object expected",
            "hero.delete(setmetatable({}, { __name = 'Object' }))": "is a method",
            "use.inner(hero)": "Use expected",
            "pairs(hero.bag.marks)(hero, 0)": "List expected",
            "setmetatable(hero, {})": "table expected",
            "rawset(hero, 'x', 1)": "table expected",
            "hero:add('object')": "has no struct",
            "hero:raise('life')": "trigger",
            "tw.queue('move')": "this mod has no action"})

    def test_a_call_at_the_wrong_time_is_an_error(self):
        self.assert_uses_fail({
            "tw.part('late')": "belongs at the top of the file",
            "require 'late'": "require is for loading",
            "tw.show {}": "cannot be called from this sort of callback",
            "tw.draw {}": "cannot be called from this sort of callback",
            "tw.done(0.5)": "is for a behaviour",
            "tw.at_line(1)": "cannot be called from this sort of callback",
            "use:inner()": "wrapper",
            "hero:try('wait', { inspect = function() hero.life.hp = 1 end })": "may only read",
            "hero:try('wait', { inspect = function() math.random(6) end })": "may only read",
            "hero:ask('damage', {})": "is no question",
            """tw.paths.find(hero.cell, tw.cell(5, 3), { cost = function(cell)
                   cell.terrain = 'wall' end })""": "may only read"})
        self.assert_loads_fail({source: "while a mod loads" for source in (
            "tw.find 'life'", "local turn = tw.game.turn", "tw.game.side = 'x'", "tw.spawn()",
            "local wall = tw.cell(0, 0).solid", "tostring(tw.game)")})

    def test_huge_and_odd_values_are_errors(self):
        self.assert_uses_fail({
            "tw.cell(1 << 40, 0)": "must be from",
            "tw.add_level(1 << 30, 1 << 30)": SPENT,
            "tw.add_level(40000, 1)": "a level cannot be",
            "tw.cell(-5, -5).terrain = 'wall'": "off the grid",
            "hero.bag.slots[4] = 1": "must be from 1 to 3",
            "hero.bag.marks[1 << 32 | 1] = 1": "must be from 1 to 1",
            "hero.bag.marks = setmetatable({}, { __len = function() return 1 << 30 end })": SPENT,
            "hero:use('move', 'up', 'up', 'up', 'up', 'up')": "has no target 2",
            "hero.bag.note = 'a\\0b'": "must be UTF-8",
            "hero.bag.note = '\\xff'": "must be UTF-8",
            "hero.bag.note = '\\27[2J'": "no control characters",
            "hero.bag.owner = ('x'):rep(200)": "must be one word",
            "tw.find(('life '):rep(1000))": "over the limit",
            "error('\\27[2J\\xff')": ": ?[2J?",
            "error('%s%n%n')": ": %s%n%n",
            "error(setmetatable({}, { __tostring = function() while true do end end }))":
                "other than a string",
            "tw.game:delete()": "cannot be deleted"})

    def test_a_refusal_is_no_format_and_is_cut_between_characters(self):
        self.write_uses("case", ["return false, '%s%n%999999d'", "return false, ('€'):rep(999)"])
        game = self.start()
        self.assertEqual(game.refusal("use case0"), "%s%n%999999d")
        self.assertEqual(game.refusal("use case1"), 169 * "€" + "...")

    def test_a_part_that_is_kept_past_its_object_is_harmless(self):
        self.assert_uses_pass([
            """local rat = tw.spawn('rat'); local life = rat.life; rat:delete()
               for _ = 1, 300 do tw.spawn('rat') end
               life.hp = 3; assert(life.hp == 0 and not rat.alive and not rat.life)""",
            """local ghost; hero:try('wait', { inspect = function() ghost = hero.life end })
               assert(ghost.hp == 10)"""])

    def test_an_error_deep_in_the_host_unwinds_only_lua(self):
        top = """tw.event("echo", { depth = 0 })
                 tw.listen("echo", { hear = function(event, object)
                     if event.depth == 0 then error("at the bottom") end
                     pcall(object.send, object, "echo", { depth = event.depth - 1 })
                 end })"""
        self.assert_uses_fail({"hero.bag.coins = 7; hero:send('echo', { depth = 3 })": "the bottom",
                               "pcall(hero.send, hero, 'echo', { depth = 2 })": "the bottom"}, top)
        game = self.start()
        self.write_uses("case", ["hero:send('echo', { depth = 100 })"], top)
        game.reload()
        self.assertRegex(game.refusal("use case0"), "over 64 deep|stack overflow")
        game.do("use wait")


class Chance(LuaCase):
    @only_in_soak
    def test_calls_at_random_neither_crash_nor_leave_a_trace(self):
        source = (ROOT / "tests" / "lua" / "monkey.lua").read_text()
        methods = map("/".join, re.findall(r"@field (\w+) fun\(self: (Object|Cell)",
                                           (BUILD / "lua" / "turnwise.lua").read_text()))
        self.write("mods/monkey.lua", source.replace('"METHODS"', repr(" ".join(methods))))
        game = self.start(*SMALL)
        before = game.do("hash")
        outcomes = collections.Counter()
        for seed in range(9999):
            outcomes[passed := game.ask(f"use flail {seed}")["ok"]] += 1
            self.assertEqual(game.do(*["undo"] * passed, "hash"), before, seed)
        self.assertEqual(game.notices, [])
        self.assertGreater(min(outcomes[True], outcomes[False]), 10)


class Budget(LuaCase):
    def test_no_loop_gets_round_it(self):
        forever = "function() while true do end end"
        self.assert_uses_fail(dict.fromkeys([
            "while true do end",
            "::again:: goto again",
            "local function again() return again() end again()",
            f"while true do pcall({forever}) end",
            f"while true do xpcall({forever}, {forever}) end",
            f"xpcall(error, {forever}); while true do end",
            f"pcall(pcall, pcall, {forever})",
            f"local _ <close> = setmetatable({{}}, {{ __close = {forever} }}); while true do end",
            """local function spin() local mt = { __close = spin }
                   local _ <close> = setmetatable({}, mt); local _ <close> = setmetatable({}, mt)
                   while true do end end spin()""",
            f"table.sort({{ 1, 2 }}, {forever})",
            f"('a'):gsub('a', {forever})",
            f"tostring(setmetatable({{}}, {{ __tostring = {forever} }}))",
            f"hero:try('wait', {{ inspect = {forever} }})",
            f"tw.paths.find(hero.cell, tw.cell(5, 3), {{ cost = {forever} }})",
            "while true do hero:send('heal') end",
            "while true do hero:try('wait') end",
            "for _ in ipairs(setmetatable({}, { __index = type })) do end",
        ], SPENT), flags=SMALL)

    def test_no_function_in_c_gets_round_it(self):
        endless = "setmetatable({}, { __len = function() return 1 << 30 end, __index = type })"
        self.assert_uses_fail(dict.fromkeys([
            "('a'):rep(40):find(('a*'):rep(40) .. 'b')",
            "('a'):rep(40):match(('a-'):rep(40) .. 'b')",
            "('a'):rep(40):gsub(('a?'):rep(40) .. ('a'):rep(40) .. 'b', '')",
            "('a'):rep(40):gmatch(('(a*)'):rep(20) .. 'b')()",
            "('('):rep(10000):find('%b()')",
            "('a'):rep(10000):find(('a'):rep(5000) .. 'b', 1, true)",
            "('a'):rep(1000):find('[' .. ('b'):rep(10000) .. ']')",
            "(''):rep(math.maxinteger)",
            "table.move({}, 1, math.maxinteger, 1)",
            "table.move({}, math.mininteger, math.maxinteger, 1)",
            "table.unpack({}, 1, 1 << 40)",
            "table.concat({}, '', 1, math.maxinteger)",
            f"table.concat({endless})",
            f"table.insert({endless}, 1, 0)",
            f"table.remove({endless}, 1)",
            f"table.sort({endless})",
            "local t = {}; for i = 1, 1000 do t[i] = i end for _ in next, t do end",
            "local s = ('a'):rep(10000); for _ = 1, 100 do utf8.len(s) end",
            "local s = ('1'):rep(10000); for _ = 1, 100 do tonumber(s) end",
            "local s = ('a'):rep(10000); for _ = 1, 100 do s:byte(1, -1) end",
            # These two would take a few thousand instructions, if each counted as one.
            """local a, b = ('a'):rep(1000):rep(1000), ('a'):rep(1000):rep(1000)
               for _ = 1, 1000 do local _ = a == b end""",
            """local function copy(...) for _ = 1, 1000 do select('#', ...) end end
               copy(table.unpack({}, 1, 10000))""",
        ], SPENT), flags=SMALL)

    def test_a_long_chain_of_tables_does_not_get_round_it(self):
        """Each would take under 20,000 steps, if a step through the chain counted as one."""
        chain = "local t = {}; for i = 1, 300 do t[i] = {} end for i = %s do %s end "
        self.assert_uses_fail(dict.fromkeys([
            chain % (order, f"setmetatable(t[i], {{ {key} = t[i + 1] }})") + work
            for order in ("1, 299", "299, 1, -1") for key, work in (
                ("__index", "for _ = 1, 3000 do local _ = t[1].x end"),
                ("__index", "table.move(t[1], 1, 9000, 1, {})"),
                ("__newindex", "for _ = 1, 3000 do t[1].x = nil end"))], SPENT), flags=SMALL)
        self.assert_uses_pass(["""local class = {}
                                  for _ = 1, 2000 do setmetatable({}, { __index = class }) end"""],
                              flags=SMALL)

    @only_in_soak
    def test_what_is_slow_in_another_way_is_stopped_as_a_hang_with_its_line(self):
        (name, place), = self.write_uses("case", ["""
            for _ = 1, 5000 do end
            local t = {}; setmetatable(t, { __call = t }); t()"""])
        self.assertRegex(self.start("--timeout", HANG_SECONDS).refusal(f"use {name}"),
                         f"a hang .* in its ability '{name}', near {place}$")

    def test_memory(self):
        self.assert_uses_fail({
            "local s = 'x'; while true do s = s .. s end": "over 1 MiB",
            "pcall(function() local s = 'x'; while true do s = s .. s end end)": "over 1 MiB",
            "pcall(string.rep, 'x', 1 << 40)": "over 1 MiB",
            "('x'):rep(2000):gsub('.', ('y'):rep(2000))": "over 1 MiB",
            "local _ = ('x'):rep(1000):rep(1000) .. ('x'):rep(1000):rep(1000)": "over 1 MiB",
            "local s = ('x'):rep(1000):rep(1000); table.concat({ s, s })": "over 1 MiB",
            "local s = ('x'):rep(1000):rep(1000); ('%s%s'):format(s, s)": "over 1 MiB",
            "setmetatable({}, { __gc = function() while true do end end })": "cannot have __gc",
            **({"while true do local _ = {} end": "64 MiB",
                "local s = ('x'):rep(1000):rep(1000); for i = 1, 70 do local _ = s .. i end":
                    "64 MiB",
                "local function deeper() return 1 + deeper() end deeper()": "stack overflow",
                "local t = {}; for i = 1, math.huge do t[i] = i end": "4,000,000",
                "local t = {}; for i = 1, math.huge do t['k' .. i] = i end": "4,000,000",
                "local t = {}; while true do t[#t + 1] = { table.unpack({}, 1, 60000) } end": SPENT}
               if SOAK else {})})

    def test_a_listener_that_runs_out_frees_nothing_that_its_sender_has_given_the_host(self):
        """A sanitizer sees the difference, as the host writes the amended fields back."""
        self.assert_uses_fail({"hero:send('heal', { amount = 1 })": "over 1 MiB"}, """
            tw.listen("heal", { order = -1, hear = function()
                local s = "x"; while true do s = s .. s end end })""")

    def test_recursion_through_c_stays_within_the_stack(self):
        self.assert_uses_fail(dict.fromkeys([
            "local function deeper() ('a'):gsub('a', deeper) end deeper()",
            "local function deeper() table.sort({ 1, 2 }, deeper) end deeper()",
            """local function deeper()
                   tw.paths.find(hero.cell, tw.cell(5, 3), { cost = deeper }) end deeper()""",
        ], "stack overflow"))

    def test_a_finaliser_that_is_added_later_never_runs(self):
        self.assert_uses_pass(["""local mt = {}; setmetatable({}, mt)
                                  mt.__gc = function() while true do end end
                                  for _ = 1, 10000 do local _ = {} end"""])

    @only_in_soak
    def test_loading_has_one_too(self):
        self.assert_loads_fail({"while true do pcall(table.move, {}, 1, 1 << 40, 1) end": SPENT,
                                "local s = 'x'; while true do s = s .. s end": "over 1 MiB",
                                "while true do tw.filter('life') end": SPENT,
                                "while true do end": SPENT})

    def test_a_command_cannot_spread_its_work_over_many_calls(self):
        top = """tw.action("spin", { run = function()
                     for _ = 1, 10000 do end tw.queue("spin") end })
                 tw.ability("slow", { check = function() for _ = 1, 10000 do end end })"""
        self.write("mods/slow.ini", "[patch kind hero]\nabilities += slow\n")
        self.write_uses("case", ["tw.queue('spin')",
                                 "for _ = 1, 10 do hero:queue_use('slow') end"], top)
        game = self.start(*SMALL)
        for name in ("case0", "case1"):
            self.assertRegex(game.refusal(f"use {name}"), rf"(?s){SPENT}.*at case.lua:[67]")
        for _ in range(10):  # no command has to pay for these checks
            self.assertIn("use slow", game.do("legal"))

    @only_in_soak
    def test_a_check_that_no_command_pays_for_is_stopped_too(self):
        self.write("mods/stuck.lua", "--[[ini\n[patch kind hero]\nabilities += stuck\n]]\n"
                   "tw.ability('stuck', { check = function() while true do end end })\n")
        self.assertRegex(self.start().refusal("legal"), "stuck.lua:5: .*4,000,000 instructions")

    @only_in_soak
    def test_it_runs_out_at_the_same_point_whatever_ran_before(self):
        """Each loop says how far it got, by the line of its last call to `print`."""
        loops = ["""for i = 1, math.huge do local t = { [tostring(i)] = {}, ('x'):rep(900) }
                        for _ in pairs(t) do local _ = hero.life.hp, tw.cell(i, 0) end
                        print(i) end""",
                 "local s = ('x'):rep(999):rep(999); for i = 1, 99 do print(i, (s .. i):len()) end"]
        self.write_uses("case", [*loops, """local t = {}; for i = 1, 5000 do
                                                t[tostring(i)] = tw.cell(i, 0) end"""])
        ends = set()
        for before in ([], ["use case2", "use wait", "use case2"]):
            game = self.start("--set", "game.budget=3000")
            for _ in range(2):
                game.do("hash", *before)
                said = len(game.stderr())
                errors = tuple(game.refusal(f"use case{i}") for i in range(len(loops)))
                ends.add((errors, tuple(re.findall(r"case.lua:\d+: \d+", game.stderr()[said:]))))
        self.assertEqual(len(ends), 1)
        self.assertGreater(len(ends.pop()[1]), 100)


if __name__ == "__main__":
    main()
