"""Campaigns and profiles, played in the manual's example."""

import os
import re
import shutil
import signal

from harness import ROOT, Game, main
from network import Served

EXPEDITION = ROOT / "docs" / "examples" / "expedition"
DEBUG = "--set", "game.debug=on"
WIN = "use attack 2,1 by captain"


class Expedition(Served):
    def mod(self, text):
        self.write("mods/extra.ini", text)

    def open(self, *flags):
        return self.game(EXPEDITION, "--mods", "mods", "--save", "s", *flags)

    def replays(self):
        return self.turnwise("replay", "s", "--game", EXPEDITION, "--mods", "mods").stdout


class Levels(Expedition):
    def check_wet_powder(self, *flags):
        self.write("mods/wet.lua",
                   'tw.listen("carried_in", { hear = function() error("wet powder") end })')
        return self.turnwise("check", EXPEDITION, "--mods", "mods", *flags, status=1).stdout

    def test_check_goes_from_level_to_level_and_so_finds_a_fault_in_carrying(self):
        said = self.check_wet_powder("--matches", 1)
        self.assertRegex(said, r"(?s)wet powder.*level next")
        script = said.split("reproduces it: ")[1].strip()
        self.assertIn("wet powder", self.check_wet_powder("--script", script))

    def test_check_leaves_a_level_early_where_random_play_would_have_nothing_to_carry(self):
        self.mod("[rule ambush]\non = used\ndo = for(side=company) delete it\ndo += end\n")
        self.assertIn("wet powder", self.check_wet_powder("--matches", 30))

    def test_check_carries_the_company_to_a_level_whose_map_has_nobody(self):
        self.mod("[patch level 1]\ncampaign.last = true\n"
                 "[rule slip]\non = used\nif = game.match.level == 4\n"
                 "do = set game.purse.gold = 1 / (game.match.level - 4)\n")
        flags = EXPEDITION, "--mods", "mods"
        said = self.turnwise("check", *flags, "--matches", 4, status=1).stdout
        self.assertRegex(said, r"(?s)by zero.*level 4")
        script = said.split("reproduces it: ")[1].strip()
        again = self.turnwise("check", *flags, "--script", script, status=1)
        self.assertIn("by zero", again.stdout)

    def test_check_tells_of_a_level_at_which_it_made_no_move(self):
        said = self.turnwise("check", EXPEDITION, "--set", "game.keep=kind=trader", "--matches", 2)
        self.assertIn("a match at level 2 had no legal move", said.stdout)
        self.assertNotIn("level 1", said.stdout)

    def test_it_is_played_to_an_ending_with_debug_off_and_replays(self):
        game = self.open()
        self.assertIn("until the level is won", game.refusal("level next"))
        game.do(WIN)
        self.assertIn("only by 'level next'", game.refusal("level 4"))
        game.do("level next")
        self.assertEqual([game.do(f"get {path}") for path in (
            "captain.veteran.kills", "game.purse.gold", "game.campaign.from")], [1, 5, 1])
        self.assertEqual(game.do("count side=company"), 3)
        start = game.do("hash")
        game.do("use buy by captain")
        game.close()
        game = self.open()
        self.assertEqual(game.do("get game.purse.gold"), 0)
        self.assertEqual(game.do("restart", "hash"), start)
        game.do("use buy by captain", "use move 1,1 by captain")
        self.assertEqual(game.do("get game.match.title"), "The pass")
        self.assertIn("nothing to undo", game.refusal("undo"))
        self.assertEqual(game.do("get captain.melee.damage"), 3)
        cells = {str(game.do(f"get {each}.object.at")) for each in game.do("find side=company")}
        self.assertEqual(len(cells), 3)
        game.do(WIN)
        self.assertEqual(game.do("get game.records.endings"), ["pass"])
        self.assertIn("no level follows", game.refusal("level next"))
        game.close()
        self.assertRegex(self.replays(), r"\b5 commands(?!.*skipped)")

    def test_the_manual_quotes_the_example(self):
        blocks = re.findall(r"```ini\n(.*?)```", (ROOT / "docs/campaigns.md").read_text(), re.S)
        self.assertLessEqual(set("".join(blocks).splitlines()),
                             set((EXPEDITION / "game.ini").read_text().splitlines()))
        self.assertTrue(blocks)

    def test_a_rule_in_c_goes_on_and_a_crash_there_is_reproduced_with_what_was_brought(self):
        self.compile("courier", "mods/courier.so")
        self.mod("[patch kind captain]\nabilities += ride, stumble\n")
        game = self.open()
        self.assertEqual(game.do("use ride", "get game.match.level"), 2)
        game.refusal("use stumble")
        self.assertEqual(game.do("count side=company"), 3)
        self.assertEqual(self.reproduce(game.notices[-1]), -signal.SIGABRT)

    def test_what_is_held_goes_along_and_only_references_among_the_kept_survive(self):
        self.mod("[part bond]\nfriend = object\nfoe = object\nall = list of object\n"
                 "[kind bag]\ncarries = gem\n[kind gem]\nname = gem\n"
                 "[patch kind captain]\ncarries = bag\nparts += bond\n"
                 "[patch kind bandit]\nname = thief\n[patch kind game]\nparts += bond\n"
                 "[patch game]\nkeep_parts += bond\n")
        game = self.open(*DEBUG)
        for holder in "captain", "game":
            game.do(f"set {holder}.bond.friend = gem", f"set {holder}.bond.foe = thief",
                    f"set {holder}.bond.all = thief, captain, game")
        game.do("level 4")
        self.assertEqual(game.do("count kind=gem"), 1)
        for holder in "captain", "game":
            self.assertEqual([game.do(f"get {holder}.bond.{field}") for field in (
                "friend", "foe", "all")], ["gem", None, [None, "captain", "game"]])
        self.assertEqual(game.do("get gem.object.inside"), game.do("find kind=bag")[0])

    def test_without_marks_the_kept_replace_their_like_on_a_map_of_any_format(self):
        shutil.copytree(EXPEDITION, self.folder / "own")
        self.write("own/camp.txt", "type octile\nheight 3\nwidth 3\nmap\n...\n.@.\n..@\n")
        self.write("own/pass.txt", "s..@\n")
        self.mod("[part grudge]\nfoe = object\n[patch kind game]\nparts += grudge\n[rule grudge]\n"
                 "on = spawned\nwho = kind=captain\ndo = set game.grudge.foe = self\n"
                 "[patch game]\narrive_at =\nplugins += movingai\n"
                 "[movingai]\nground = grass\n"
                 + "".join(f"{key} = rock\n" for key in ("outside", "trees", "swamp", "water")))
        game = self.game("own", "--mods", "mods", *DEBUG)
        game.do("set captain.veteran.kills = 7", "level next")
        rows = game.do("map")
        self.assertEqual((rows[1][1], rows[2][2], "".join(rows).count("s")), ("#", "#", 2))
        self.assertEqual(game.do("level next", "map"), ["s.s@"])
        self.assertEqual(game.do("get game.grudge.foe"), "captain")
        self.assertEqual(game.do("get captain.veteran.kills"), 7)

    def test_what_was_brought_follows_swaps_and_lies_dormant(self):
        scar = "[part scar]\n{}\n[patch kind soldier]\nparts += scar\nlife.max = {}\n".format
        self.mod(scar("depth = 0", 20))
        game = self.open(*DEBUG)
        game.do("set captain.scar.depth = 4", "set captain.life.max = 30")
        self.mod(scar("depth = 0", 30))
        game.do("reload", "level next", "delete captain")
        self.mod(scar("wide = true\ncut = 0\ncut.was = depth", 40))
        game.do("reload")
        self.mod("")
        game.do("reload", "restart", "level next")
        game.close()
        self.mod(scar("cut = 0", 50))
        game = self.open(*DEBUG)
        game.do("restart")
        self.assertEqual(game.do("get captain.scar.cut"), 4)
        self.assertEqual([game.do(f"get {each}.life.max") for each in game.do("find side=company")],
                         [30, 50, 50])
        game.do("use end_turn")
        game.close()
        self.replays()

    def test_a_secret_stays_one_in_the_next_level_though_its_mod_has_gone(self):
        self.mod("[part plot]\ncode = 0\n[secret plot]\nfrom = all\n[patch game]\n"
                 "plugins += sight\n[patch kind captain]\nparts += plot\n")
        game = self.open(*DEBUG)
        game.do("set captain.plot.code = 4711")
        self.mod("[part plot]\ncode = 0\n[patch game]\nplugins += sight\n")
        game.do("reload", "level next")
        self.assertEqual(game.do("get captain.plot.code"), 4711)
        self.assertNotIn("4711", str(game.do("seen show captain")))

    def test_a_squad_is_not_left_behind_while_the_game_does_not_say_what_to_keep(self):
        self.open().close()
        self.mod("[patch game]\nkeep =\nkeep_parts =\n[patch rule take_the_north_road]\ndo = end\n")
        shutil.copytree(EXPEDITION, self.folder / "expedition")
        ini = self.folder / "expedition/game.ini"
        ini.write_text(ini.read_text().replace("campaign.last = true", ""))
        game = self.game("expedition", "--mods", "mods", "--save", "s", *DEBUG)
        self.assertIn("no longer says what to keep", game.refusal("level next"))

    def test_a_level_that_is_visited_again_replays_each_visit(self):
        game = self.open(*DEBUG)
        for gold in 1, 2, 3:
            game.do(f"set game.purse.gold = {gold}", "level 2", "use end_turn")
        game.close()
        self.assertRegex(self.replays(), r"\b6 commands(?!.*skipped)")

    def test_a_kill_between_a_move_and_its_level_loses_nothing(self):
        game = self.open()
        game.do(WIN, "level next", "use move 1,1 by captain")
        wanted = game.do("hash")
        game.close()
        self.sql("s", "DELETE FROM snapshots WHERE id = (SELECT max(id) FROM snapshots)")
        self.assertEqual(self.open().do("hash"), wanted)

    def test_a_level_that_cannot_start_is_told_once_and_the_match_goes_on(self):
        game = self.open(*DEBUG)
        game.do("set game.campaign.next = 9", "set game.campaign.go = true", "hash", "undo")
        self.assertEqual(game.notices, [
            "the next level cannot start: there is no level 9; they go from 1 to 4"])

    def test_bad_keys_are_told_with_their_place(self):
        self.mod("[patch game]\nkeep_parts += turn\nprofile += diary\nprofile_lowest = purse.gold\n"
                 "[part diary]\nwho = object\n")
        said = self.turnwise("run", EXPEDITION, "--mods", "mods", status=0).stderr
        for words in (":2: the part 'turn' starts afresh", ":3: a profile cannot keep diary.who",
                      ":4: purse.gold is no number of the profile"):
            self.assertIn(words, said)

    def test_a_served_campaign_goes_on_and_outlasts_a_kill(self):
        server = self.serve(EXPEDITION, "--save", "s")
        player = server.seat("player")
        self.assertIn("until the level is won", player.refusal("level next"))
        player.do(WIN)
        self.assertIn("for watching", server.seat("player", server.watch).refusal("level next"))
        player.do("level next", "use buy by captain")
        server.kill()
        player = self.serve(EXPEDITION, "--save", "s").seat("player", server.play)
        self.assertIn("barred", player.refusal("restart seed 1"))
        self.assertEqual(player.do("restart", "get game.purse.gold"), 5)
        player.do("use move 1,1 by captain")
        self.assertEqual(player.do("get game.match.level"), 3)

    def test_a_remote_player_is_not_told_why_a_level_cannot_start(self):
        shutil.copytree(EXPEDITION, self.folder / "own")
        self.write("own/camp.txt", "?\n")
        player = self.serve("own").seat("player")
        player.do(WIN)
        self.assertEqual(player.refusal("level next"),
                         "the level cannot start; whoever runs the server is told why")
        self.assertEqual(player.do("get game.match.level"), 1)


class Profile(Expedition):
    def play(self, save, *flags):
        return Game(self, [EXPEDITION, "--save", save, "--no-supervisor", *flags], verb="play")

    def records(self, game):
        return [game.do(f"get game.records.{name}")
                for name in ("richest", "fewest_losses", "endings")]

    def files(self):
        return list(self.folder.rglob("profile.db"))

    def test_the_best_of_two_games_at_once_outlasts_a_kill_and_replays_hold(self):
        first, second = self.play("s", *DEBUG), self.play("second", *DEBUG)
        first.do("set game.purse.losses = 2", "level 2", "use move 1,3 by soldier@2,2")
        second.do("set game.purse.gold = 40", "set game.purse.losses = 1", "level 3", WIN)
        first.do("set game.turn.winner = player", "set game.records.richest = 1")
        for game in first, second:
            os.kill(game.process.pid, signal.SIGKILL)
            game.process.wait()
        self.assertEqual(self.records(self.play("third")), [45, 1, ["pass", "keep"]])
        self.files()[0].unlink()
        self.assertRegex(self.replays(), r"\b4 commands(?!.*skipped)")
        self.assertEqual(self.files(), [])

    def test_only_a_person_in_play_writes_it(self):
        self.turnwise("run", EXPEDITION, stdin=WIN)
        self.turnwise("arena", EXPEDITION, "--seats", "random", "--matches", 1)
        self.turnwise("play", EXPEDITION, "--seats", "random", "--seed", 1, "--json")
        self.assertEqual(self.files(), [])
        self.play("s").do(f"preview {WIN}")
        self.assertEqual(self.records(self.play("second")), [0, -1, []])

    def test_a_damaged_one_is_left_alone_and_the_save_makes_up_for_it(self):
        self.play("first").close()
        profile, = self.files()
        profile.write_text("Not a database, but somebody's notes.")
        game = self.play("s")
        game.do(WIN)
        game.close()
        self.assertIn("profile.db: cannot be used", game.notices[0])
        self.assertIn("notes", profile.read_text())
        profile.unlink()
        self.play("s").close()
        self.assertEqual(self.records(self.play("second"))[0], 5)


if __name__ == "__main__":
    main()
