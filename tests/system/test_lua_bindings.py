"""Each function of `tw` does what the reference says. Its examples have the usual cases."""

from harness import ROOT, main, only_in_soak
from lua_cases import GAME, LuaCase

HELPERS = """
local function spelt(list) local words = {}
    for i, each in ipairs(list) do words[i] = tostring(each) end return table.concat(words, " ") end
local function the_rat() return tw.find("kind=rat")[1] end
"""


class World(LuaCase):
    def test_each_type_of_field_goes_in_and_comes_out(self):
        (name, _), = self.write_uses("case", ["""
            local bag = hero.bag
            assert(bag.coins == 1 and bag.weight == 0.5 and bag.open == false and bag.note == '')
            assert(not (bag.owner or bag.way or bag.spot or bag.friend) and #bag.marks == 0)
            local values = { coins = 7, weight = -1.25, open = true, note = 'Déjà vu',
                             owner = 'ann', way = 'left', spot = tw.cell(3, 1), friend = hero,
                             colour = 0xff8800 }
            for field, value in pairs(values) do bag[field] = value; assert(bag[field] == value) end
            bag.marks = { 4, 5 }; bag.slots = { 7, 8, 9 }; bag.slots[2] = 0"""])
        game = self.start()
        game.do(f"use {name}")
        for field, text in {"coins": "7", "weight": "-1.25", "open": "true", "note": '"Déjà vu"',
                            "owner": "ann", "way": "left", "spot": "3,1", "friend": "hero",
                            "colour": "#ff8800"}.items():
            game.do(f"expect get hero.bag.{field} == {text}")
        self.assertEqual(game.do("get hero.bag.marks"), [4, 5])
        self.assertEqual(game.do("get hero.bag.slots"), [7, 0, 9])

    def test_marked_words_stay_english_in_a_rule(self):
        self.assert_uses_pass([
            """assert(tw.words("Gold") == "Gold" and tw.plural(1, "a coin", "%d coins") == "a coin")
               assert(tw.plural(2, "a coin", "%d coins"):format(2) == "2 coins")
               assert(tw.as_typed("Gold") == "\\u{2068}Gold\\u{2069}")"""])

    def test_lists(self):
        self.assert_uses_pass([
            """local marks = hero.bag.marks; table.insert(marks, 3); table.insert(marks, 1, 9)
               marks[#marks + 1] = 5; table.sort(marks); assert(spelt(hero.bag.marks) == '3 5 9')
               assert(table.remove(marks, 1) == 3 and table.remove(marks) == 9)
               assert(spelt(hero.bag.marks) == '5' and table.remove(marks)
                   and not table.remove(marks))""",
            """local other = tw.spawn(nil, nil, { ['bag.marks'] = { 1, 2 } }).bag
               other.marks, hero.bag.marks = hero.bag.marks, other.marks
               assert(#other.marks == 0 and spelt(hero.bag.marks) == '1 2')""",
            """local sum = 0; for i, n in pairs(hero.bag.slots) do sum = sum + i * n end
               assert(sum == 14)"""
        ], HELPERS)
        self.assert_uses_fail({
            "local old = hero.bag.marks; hero.bag.marks = { 1 }; table.insert(old, 2)":
                "changed since",
            "hero.bag.slots = { 1 }": "has 3 elements"})

    def test_objects(self):
        self.assert_uses_pass([
            "assert(tw.named 'hero' == hero and tw.named 'game' == tw.game and not tw.named 'bob')",
            "assert(hero.kind == 'hero' and hero.seat == 'player' and hero.title == 'hero')",
            """assert(hero:has('damageable') and hero.damageable.hit_points == 10
                   and not hero.rough)""",
            "hero:remove('bag'); assert(not hero:part('bag') and hero:add('bag').coins == 1)",
            """assert(hero:relation_to(the_rat()) == 'hostile'
                   and hero:relation_to(hero) == 'allied')""",
            "assert(the_rat():matches('hostile within=1', hero) and not hero:matches('kind=rat'))",
            """local rat = tw.spawn('rat', nil, { inside = hero, ['life.hp'] = 3, name = 'pet' })
               assert(rat.cell == hero.cell and not rat.at and rat.life.hp == 3)
               assert(spelt(tw.find('inside', hero)) == 'pet' and not hero:move_to(rat))
               hero:delete(); assert(not rat.alive and tostring(rat) == 'a deleted object')""",
            "hero.at = tw.cell(4, 1); hero.facing = 'up'; assert(tw.cell(4, 1):first() == hero)",
            "assert(tw.declared('part', 'life') and not tw.declared('kind', 'life'))"], HELPERS)
        self.assert_uses_fail({"local _ = hero.lfie": "did you mean 'life'",
                               "local _ = hero.life.hpp": "did you mean 'life.hp'",
                               "hero.bag.coins = 100": "bag.coins cannot hold 100",
                               "tw.spawn('rt')": "did you mean 'rat'",
                               "tw.find('lif')": "did you mean 'life'",
                               "hero:send('heal', { amont = 1 })": "did you mean 'amount'"})

    def test_an_assignment_that_the_game_refuses_ends_the_callback_as_refused(self):
        (name, _), = self.write_uses("case", [
            "hero.bag.coins = 5; pcall(function() hero.at = tw.cell(50, 1) end); error('went on')"])
        game = self.start()
        self.assertEqual(game.refusal(f"use {name}"), "50,1 is off the map")
        self.assertEqual(game.do("get hero.bag.coins"), 1)

    def test_cells(self):
        self.assert_uses_pass([
            "local cell = hero.cell; assert(cell.x == 1 and cell.y == 1 and cell.level == 0)",
            """assert(spelt(tw.directions()) == 'up right down left'
                   and spelt { tw.level_size() } == '7 5')""",
            "assert(tw.turned('up', 1) == 'right' and tw.opposite('left') == 'right')",
            "assert(hero.cell:neighbour('down').terrain == 'mud' and not tw.cell(9, 9).terrain)",
            """assert(tw.cell(1, 2).rough.cost == 2.5 and tw.cell(0, 0):part('solid')
                   and not hero.cell.solid)""",
            """assert(hero.cell:direction_to(tw.cell(5, 1)) == 'right'
                   and hero.cell:distance_to(tw.cell(3, 2)) == 3)""",
            """assert(spelt(tw.cell(0, 0):within(1)) == '0,0 1,0 0,1'
                   and #tw.cell(0, 0):neighbours() == 2)""",
            "assert(spelt(hero.cell:line_to(tw.cell(3, 1))) == '2,1 3,1')",
            "assert(spelt { hero.cell:position() } == '1.0 1.0')",
            "assert(#hero.cell:near(1, 'life') == 2 and #hero.cell:near(1, 'hostile', hero) == 1)",
            """local far = tw.cell(4, 3); assert(not far:recall('player'))
               far:remember('player'); assert(far:recall('player') == 'floor')"""], HELPERS)

    def test_large_objects(self):
        self.write("mods/ogre.ini", "[kind ogre]\nparts = solid\nsize = 2x2\n")
        ogre = "local ogre = tw.spawn('ogre', tw.cell(4, 2));"
        self.assert_uses_pass([
            "assert(tw.space.has_room(tw.cell(4, 2), 'ogre'))",
            "assert(not tw.space.has_room(tw.cell(2, 2), 'ogre'))",
            f"{ogre} assert(ogre.size == '2x2' and spelt(ogre.cells) == '4,2 5,2 4,3 5,3')",
            f"{ogre} assert(spelt {{ hero:distance_to(ogre) }} == '4')",
            f"{ogre} assert(tw.cell(5, 1):distance_to(ogre) == 1)",
            f"{ogre} assert(tw.cell(5, 1):direction_to(ogre) == 'down')",
            f"{ogre} assert(hero:direction_to(ogre) == 'right')",
            f"{ogre} assert(spelt {{ ogre:distance_to(tw.cell(5, 1)) }} == '1')",
            f"{ogre} assert(ogre:direction_to(tw.cell(5, 1)) == 'up')",
            f"{ogre} assert(spelt(ogre:near(3, 'life')) == tostring(the_rat()))",
            f"{ogre} assert(tw.space.can_step(ogre, 'up'))",
            f"{ogre} assert(not tw.space.can_step(ogre, 'left'))",
            f"{ogre} assert(tw.paths.step_toward(ogre, tw.cell(3, 1)) == 'up')",
            "assert(select(2, tw.space.can_step(hero, 'right'))[1] == the_rat())",
            "hero.size = '1x2'; assert(tw.cell(1, 2):first() == hero)"], HELPERS)

    def test_on_hexes_directions_have_their_own_names(self):
        self.assert_uses_pass([
            """local names = tw.directions(); table.sort(names)
               assert(spelt(names) == 'down-left down-right left right up-left up-right')
               for _, way in ipairs(names) do
                   assert(hero.cell:direction_to(hero.cell:neighbour(way)) == way) end"""],
            HELPERS, ("--set", "game.neighbours=6"))

    def test_space_paths_and_sight(self):
        self.assert_uses_pass([
            "assert(tw.space.has_room(tw.cell(1, 2)) and not tw.space.has_room(the_rat().cell))",
            "assert(tw.space.can_step(hero, 'down') and not tw.space.can_step(hero, 'up'))",
            "assert(tw.space.slide(hero, tw.cell(1, 3)) and hero.at.y == 3)",
            """local route = tw.paths.find(hero.cell, tw.cell(2, 2), { blockers = 'solid' })
               assert(spelt(route.cells) == '1,1 1,2 2,2' and route.cost == 3.5
                   and route.first == 'down')""",
            "assert(not tw.paths.find(hero.cell, tw.cell(5, 3), { limit = 3 }))",
            # The cost parses another filter, which must not take the place of the blockers.
            """assert(not tw.paths.find(hero.cell, tw.cell(4, 1), { blockers = 'kind=rat',
                   cost = function(cell, usual) cell:first('bag'); return usual end }))""",
            """assert(tw.paths.find(hero.cell, tw.cell(1, 3), { cost = function(_, usual)
                   return usual and 1 end }).cost == 2)""",
            """local map = tw.paths.distances { tw.cell(5, 1), tw.cell(1, 3) }
               assert(map:cost(tw.cell(3, 1)) == 2 and map:step(tw.cell(3, 1)) == 'right')
               assert(not map:cost(tw.cell(0, 0)))""",
            "assert(tw.sight.is_opaque(tw.cell(3, 2)) and not tw.sight.is_opaque(hero.cell))",
            """assert(tw.sight.is_clear(hero.cell, tw.cell(5, 1))
                   and not tw.sight.sees(hero, tw.cell(4, 3)))""",
            "assert(spelt(tw.sight.line(tw.cell(1, 3), tw.cell(5, 3))) == '2,3 3,3')",
            """assert(#tw.sight.field(hero.cell, 1) == 9
                   and tw.sight.sees(hero, the_rat()))"""], HELPERS)


class Rules(LuaCase):
    def test_using_abilities(self):
        self.assert_uses_pass([
            "assert(hero:can('attack', the_rat()) and not hero:can('move', 'up'))",
            "assert(hero:can_any('attack') and not the_rat():can_any('attack'))",
            """local hp; assert(hero:try('attack', the_rat(), {
                   inspect = function() hp = the_rat().life.hp end }))
               assert(hp == 9 and the_rat().life.hp == 10)""",
            "assert(not hero:try('wait', { inspect = function() return false end }))",
            "assert(hero:ask('strength', { amount = 4 }).amount == 4)",
            "assert(select(2, hero:send('heal', { amount = 0 })).amount == 0)",
            "assert(tw.cause().actor == hero and tw.cause().ability == use.ability)",
            "tw.set_cause { actor = the_rat() }; assert(tw.cause().actor == the_rat())"], HELPERS)

    def test_an_abilitys_other_callbacks(self):
        self.write("mods/kit.lua", """--[[ini
            [patch kind hero]
            abilities += hop, lunge, rest
            ]]
            tw.ability("hop", {
                targets = "cell, direction",
                candidates = function(use)
                    return use.target and { "up" } or { tw.cell(4, 1), tw.cell(5, 1) }
                end,
                use = function(use) use.actor.at, use.actor.facing = table.unpack(use.targets) end,
                refresh = function(use) use.actor.bag.coins = 50 end,
            })
            local function lunge(use) return use.actor:redirect("attack", use.cell:first()) end
            tw.ability("lunge", { targets = "direction", check = lunge, use = lunge })
            tw.ability("rest", { use = function(use) use.actor:refresh("hop") end })
            tw.wrap("attack", { check = function(use)
                return use.params.reach == 1 and use.direction == "right" and use:inner()
            end })""")
        game = self.start()
        self.assertEqual([move for move in game.do("legal") if "hop" in move or "lunge" in move],
                         ["use hop 4,1 up", "use hop 5,1 up", "use lunge right"])
        self.assertEqual(game.do("use lunge right", "get rat@2,1.life.hp"), 9)
        self.assertEqual(game.do("use hop 5,1 up", "get hero.object.facing"), "up")
        self.assertEqual(game.do("use rest", "get hero.bag.coins"), 50)

    def test_targets_that_are_values_and_a_notation(self):
        self.write("mods/bet.lua", """--[[ini
            [patch kind hero]
            abilities = bet, max
            ]]
            tw.ability("bet", {
                targets = "one of red black, number 1..3",
                check = function(use) return use.targets[2] ~= 2 end,
                use = function(use)
                    use.actor.bag.owner, use.actor.bag.coins = table.unpack(use.targets)
                end,
                notation = function(use) return use.target:sub(1, 1) .. use.targets[2] end,
            })
            tw.ability("max", { use = function(use) return use.actor:use("bet", "red", 3) end })""")
        game = self.start()
        self.assertCountEqual(game.do("legal notation"), ["r1", "r3", "b1", "b3", "max"])
        self.assertEqual(game.do("play b1", "get hero.bag.owner"), "black")
        self.assertEqual(game.do("use max", "get hero.bag.coins"), 3)

    def test_shuffling_drawing_and_dealing_cards(self):
        self.write("mods/deck.ini", "[kind deck]\nextends = pile\npile.pack = standard\n")
        body = """
            local deck = tw.spawn('deck'); hero:add('pile', { hand = true })
            local function order() local cards = tw.find('inside', deck)
                table.sort(cards, function(a, b) return a.card.place < b.card.place end)
                return spelt(cards) end
            local before = order(); assert(deck:send('shuffle') and order() ~= before)
            local top = deck.pile.top
            assert(deck:send('draw', { to = hero }) and top.inside == hero and top.card.rank >= 2)
            assert(deck:send('deal', { count = 4 }) and hero.pile.count == 5)
            assert(select(2, deck:send('draw', { to = hero, count = 99 })).count == 47)"""
        self.assert_uses_pass([body], HELPERS, ("--set", "game.plugins+=cards"))

    @only_in_soak
    def test_a_bot_searches_what_a_sampler_has_guessed(self):
        self.write("mods/guess.lua", """--[[ini
            [patch kind hero]
            abilities = fold, dig, pass
            ]]
            tw.part("treasure")
            tw.sampler("guess", { fill = function(seat)
                assert(seat == "player"); tw.game:add("treasure") end })
            tw.ability("fold", { use = function() tw.end_game() end })
            tw.ability("pass", { use = function() tw.end_game() end })
            tw.ability("dig", { use = function(use)
                use.actor.bag.coins = 9; tw.end_game(tw.game.treasure and "player") end })""")
        for seed in range(3):
            game = self.start("--seed", seed, "--seats", "player=mcts:30")
            self.assertEqual(game.do("get hero.bag.coins"), 9)
            self.assertEqual(game.do("count treasure"), 0)

    def test_events_questions_and_watched_fields(self):
        self.assert_uses_pass([
            """assert(hero:ask('price', { coins = 2 }).coins == 6
                   and not hero:ask('price', { coins = 0 }))""",
            "assert(not hero:send('knock', { at = tw.cell(0, 0) }))",
            """local bell = tw.spawn('rat', nil, { inside = hero })
               assert(hero:send('knock') and hero.bag.friend == bell
                   and hero.bag.owner == 'twice')""",
            "assert(tw.spawn(nil, nil, { ['crumple.dents'] = 4 }).fragile.left == 4)",
        ], """tw.question("price", { coins = 0 })
              tw.event("knock", { at = "cell", how = "name = twice" })
              tw.interface("fragile", { shows = "left: int" })
              tw.part("crumple", { dents = 0 }, { implements = "fragile left=dents" })
              tw.listen("price", { hear = function(event)
                  event.coins = event.coins * 3; return event.coins > 0 end })
              tw.listen("knock", { order = -200, hear = function(event) return not event.at end })
              tw.listen("knock", { held = "life", hear = function(event, object, item)
                  object.bag.friend, object.bag.owner = item, event.how end })""")
        self.write("mods/watcher.lua", """tw.watch("life.hp", { hear = function(change, object)
            object.bag.marks = { change.old, change.new } end })""")
        self.assertEqual(self.start().do("set hero.life.hp = 4", "get hero.bag.marks"), [10, 4])

    def test_the_queue(self):
        mark = "tw.queue('mark', {{ owner = hero, args = {{ n = {} }}, {} }})".format
        cases = {
            f"""{mark(1, "when = 'append'")}; {mark(2, "")}; {mark(3, "when = 'urgent'")}""":
                [3, 2, 1],
            "tw.queue('mark', { owner = hero })": [7],
            "tw.queue('ranged', { owner = hero })": [3, -2, 0],
            f"""{mark(1, "cancelled_by = 'alarm'")}; hero:raise('alarm'); {mark(2, "")}
                assert(hero:raised('alarm')); hero:lower('alarm');
                assert(not hero:raised('alarm'))""": [2],
            f"{mark(1, '')}; hero:cancel(); {mark(2, '')}": [2],
            "hero:queue_use('case1', { when = 'append' }); " + mark(1, ""): [1, 7],
            "tw.run_processor('stamp', { only = hero, params = { n = 5 } })": [5],
            "tw.run_phase('dusk', { filter = holders })": [3, 4]}
        uses = self.write_uses("case", list(cases), """
            local function mark(object, args) table.insert(object.bag.marks, args.n) end
            local holders = tw.filter "bag"
            tw.trigger("alarm")
            tw.phase("dusk")
            tw.action("mark", { args = { n = 7 },
                                run = function(act) mark(act.owner, act.args) end })
            tw.action("ranged", {
                args = { a = "int 3..9", b = "int ..-2", c = "int -1..1", d = "list of int 1..2" },
                run = function(act) act.owner.bag.marks = { act.args.a, act.args.b, act.args.c } end
            })
            tw.processor("stamp", { phase = "dusk", filter = "life", params = { n = 3 },
                                    each = mark })
            tw.processor("again", { phase = "dusk", filter = "life", params = { n = 4 },
                                    each = mark, after = "stamp" })""")
        game = self.start()
        for (name, _), marks in zip(uses, cases.values()):
            self.assertEqual(game.do(f"use {name}", "get hero.bag.marks"), marks, name)
            game.do("undo")

    def test_a_turn_order_with_sealed_moves_and_a_shared_win(self):
        self.write("mods/duel.lua", """--[[ini
            [game]
            seats = player, rival
            turns = duel
            [patch kind rat]
            seat = rival
            abilities = wait
            ]]
            tw.turn_order("duel", {
                sealed = true,
                allows = function() return tw.cause().ability == "wait", "stand still" end,
                charge = function(actor, cost) tw.set_score(actor.seat, 10 * cost) end,
                next = function(actor)
                    for _, seat in ipairs(tw.seats()) do
                        assert(not tw.has_won(seat))
                        if actor then tw.share_win(seat) else tw.give_sealed_turn(seat) end
                    end
                end,
            })
            tw.turn_order("rival_first", { next = function() tw.give_turn("rival") end })
            tw.listen("moved", { hear = function() tw.queue_turn_order() end })""")
        game = self.start()
        self.assertEqual(game.refusal("use move down"), "stand still")
        self.assertEqual(game.do("use wait", "use wait", "get game.turn.scores"), [10, 10])
        self.assertEqual(game.do("get game.turn.winner"), "player")
        game = self.start("--set", "game.turns=rival_first")
        self.assertEqual(game.do("set game.turn.seat = player", "set hero.object.at = 1,3",
                                 "get game.turn.seat"), "rival")

    def test_a_renamed_field_keeps_its_value_and_a_secret_part_is_hidden(self):
        source = "--[[ini\n[patch kind rat]\nparts += mood\n]]\ntw.part('mood', %s)\n"
        self.write("mods/mood.lua", source % "{ anger = 0 }")
        game = self.start()
        self.assertEqual(game.do("set rat@2,1.mood.anger = 4", "seen count mood"), 1)
        self.write("mods/mood.lua", source % ("{ rage = { type = 0, was = 'anger' } }, "
                                              "{ secret_from = 'others' }"))
        game.reload()
        self.assertEqual(game.do("get rat@2,1.mood.rage"), 4)
        self.assertEqual(game.do("seen count mood"), 0)

    def test_a_map_formats_error_has_the_maps_line(self):
        self.write("mods/rows.lua", """tw.map_format("rows", { load = function(text)
            if text:find("^rows") then tw.at_line(2); error("a row is short") end
            return false end })""")
        self.assertEqual(self.start().do("count life"), 2)
        said = self.turnwise("run", GAME, "--mods", "mods",
                             "--map", self.write("m.txt", "rows\n.\n"), status=2).stderr
        self.assertRegex(said, "m.txt:2: mods/rows.lua:2: a row is short")


class View(LuaCase):
    @only_in_soak
    def test_a_view_calls_behaviours_and_panels(self):
        source = """--[[ini
            [visual hero]
            glyph = @
            on.wobble = sway reach=2
            [sound thud]
            file = thud.wav
            ]]
            tw.cue_name("wobble")
            tw.listen("used", { hear = function(_, actor)
                tw.cue("wobble", { object = actor, to = tw.cell(5, 1), amount = 6 })
            end })
            tw.behaviour("sway", {
                duration = 100, params = { reach = 1 }, state = { frames = 0 },
                frame = function(frame)
                    frame.state.frames = frame.state.frames + 1
                    frame.pose.x = frame.pose.x + math.sin(frame.time) ^ 1.5 * math.random()
                    tw.draw { x = 1, y = 1, height = frame.pose.height + 1, text = frame.amount }
                    tw.play_sound("thud")
                    tw.done(0.5 + frame.pose.way_x + frame.pose.way_y + frame.pose.way_height)
                    if frame.state.frames == 2 then
                        tell(("%d %s %d"):format(frame.params.reach, frame.to, frame.amount))
                    end
                end,
            })
            tw.panel("offers", { place = "bottom", params = { label = "text = Do" },
                draw = function(screen)
                    for _, offer in ipairs(tw.listed("offers")) do tw.show(offer) end
                    say(screen.params.label)
                end,
            })
            tw.panel("sign", { place = "board", draw = function(screen)
                tw.draw_figure { text = screen.title, width = 80, height = screen.line_height }
            end })
            tw.panel("hush", { place = "music", draw = function(screen)
                tw.set_music(screen.controller and screen.music or nil)
            end })"""
        self.write("mods/thud.wav", (ROOT / "config/sandbox/art/hit.wav").read_bytes())

        def check(status, **functions):
            """Only an error gets out of the process in which `check` plays."""
            self.write("mods/show.lua", source + "".join(
                f"\n{name} = {functions.get(name, 'type')}" for name in ("tell", "say")))
            return self.turnwise("check", "mods/show.lua", "--game", GAME, "--matches", 1,
                                 status=status).stdout

        check(0)
        self.assertRegex(check(1, tell="error"),
                         r"show.lua:21: plugin 'show', behaviour 'sway': 2 5,1 6")
        self.assertRegex(check(1, say="error"), r"show.lua:28: plugin 'show', panel 'offers': Do")


class Errors(LuaCase):
    def test_a_mistake_in_a_file_has_its_line(self):
        self.assert_loads_fail({
            "\nlocal x = = 1": "unexpected symbol",
            "local s = 'open": "unfinished string",
            "#!/usr/bin/env lua\nerror('stop')": "stop",
            "tw.ability('a', { chek = print })": "cannot have 'chek'; it takes actor, candidates",
            "tw.ability('b', { use = 3 })": "use must be a function",
            "tw.ability('two words', {})": "must be one word",
            "\n\ntw.ability('c', { actor = 'lfie' })": "did you mean 'life'",
            "\ntw.listen('dmage', { hear = print })": "did you mean 'damage'",
            "tw.part('d', { n = 'number' })": "is no type",
            "tw.part('e', { 'hp' })": "the key of a field",
            "tw.part('g', { items = {} })": "the field 'items' cannot hold a table",
            "tw:part('h')": "call it with '.' in place of ':'",
            "math.randomseed(1)": "the sandbox leaves that out",
            "require 'bad0'": "a script that lies loose among the mods has none",
            "x = a .. b .. = 1": "unexpected symbol near '='",
            "tw.panel('f', { place = 'left', draw = print })": "one of side, top"})

    def test_a_mistake_in_play_has_its_cure(self):
        self.assert_uses_fail({
            "hero.send('heal', {})": "call it with ':' in place of '.'",
            "tw.paths:find()": "call it with '.' in place of ':'",
            "hero.life.hp = '3'": "convert it with tonumber",
            "os.time()": "the sandbox leaves that out",
            "print('to ' .. use.item)": "attempt to concatenate a nil value ('use.item')",
            "hero.life.hpp = 1": "': no field is called 'life.hpp'",
            "hero:use('attack')": "target 1 of the ability 'attack' is missing",
            "tw.cue('boom')": "': no behaviour is called 'boom'",
            "tw.show {}": "': this function cannot be called"})

    def test_a_misspelt_mark_of_ini_is_refused(self):
        self.write("mods/spaced.lua", "--[[ INI\n[patch kind hero]\n]]\n")
        self.assertRegex(self.turnwise("mods", GAME, "--mods", "mods").stdout,
                         r"refused mods/spaced.lua:1: .*write '--\[\[ini'")

    def test_an_error_in_play_begins_with_the_failing_line(self):
        self.write("mods/big/big.lua", "--[[ini\n[patch kind hero]\nabilities += big\n]]\n"
                   "tw.ability('big', { use = require 'lib.hurt' })\n")
        self.write("mods/big/lib/hurt.lua", "return function(use)\n  use.actor:send 'hael'\nend\n")
        self.assertEqual(self.start().refusal("use big"),
                         "mods/big/lib/hurt.lua:2: plugin 'big', use of 'big': no event is called "
                         "'hael'; did you mean 'heal'?\n  at lib/hurt.lua:2")

    def test_an_error_in_a_module_has_a_traceback(self):
        self.write("mods/big/big.lua", "\nrequire 'first'\n")
        self.write("mods/big/first.lua", "\n\nrequire 'first'\n")
        self.assertRegex(self.turnwise("mods", GAME, "--mods", "mods").stdout,
                         r"big/first.lua:3: .*itself\?\n +at first.lua:3\n +at big.lua:2")

    def test_a_traceback_goes_through_the_host_and_other_mods(self):
        self.write("mods/deaf.lua", "local function strain(event)\n    return event.amount.x\nend\n"
                   "tw.listen('heal', { hear = function(event) strain(event) end })\n")
        (name, place), = self.write_uses("case", ["hero:send('heal')"])
        self.assertEqual(self.start().refusal(f"use {name}"),
                         "mods/deaf.lua:2: plugin 'deaf', listener 'deaf': "
                         "attempt to index a number value (field 'amount')\n"
                         f"  at deaf.lua:2, in strain\n  at deaf.lua:4\n  at {place}")


if __name__ == "__main__":
    main(supervised=False)
