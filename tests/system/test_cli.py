"""The command line, exit statuses, JSON, and the prompt."""

import json
import random
import re
import shutil

from harness import OUTSIDE, ROOT, Case, main, needs_outside


class CommandLine(Case):
    def test_bad_usage_exits_with_2_and_says_what_to_do(self):
        for arguments, cure in (
                (["pley"], "did you mean 'play'"), (["run"], "write: turnwise run GAME"),
                (["run", "dungon"], "did you mean 'dungeon'"),
                (["run", "dungeon", "--sed"], "'seed'"),
                (["run", "dungeon", "---seed=3"], "no flag ---seed=3"),
                (["run", "dungeon", "--see", "3"], "no flag --see;"),
                (["run", "dungeon", "--map", "--json"], "--map takes FILE"),
                (["run", "dungeon", "--json=1"], "--json takes no value"),
                (["run", "dungeon", "--", "--json"], "--json: cannot be read"),
                (["run", "dungeon", "--seed", "x"], "whole number"),
                (["run", "dungeon", "--level", "0"], "from 1"),
                (["run", "dungeon", "--level", "9"], "no level 9"),
                (["run", "dungeon", "absent.tw"], "absent.tw: cannot be read"),
                (["run", "dungeon", "mods"], "mods: cannot be read"),
                (["run", "dungeon", "--mods", "absent"], "no such folder"),
                (["run", "dungeon", "--map", "absent"], "absent: cannot be read"),
                (["run", "dungeon", "--set", "budget"], "SECTION.KEY=VALUE"),
                (["run", "dungeon", "--set", "game.bugdet=1"], "did you mean 'budget'"),
                (["run", "dungeon", "--set", "game.plugins+=lfie"], "did you mean 'life'"),
                (["perft", "dungeon", "deep"], "no depth"),
                (["new", "plugin", "a/b"], "cannot name")):
            done = self.turnwise(*arguments, status=2)
            self.assertIn(cure, done.stderr)
            self.assertEqual(done.stdout, "")
        self.assertIn("--mods DIR", self.turnwise("--help").stdout)
        self.assertRegex(self.turnwise("--version").stdout, r"^turnwise \d+\.\d+\.\d+")

    def test_new_plugin_overwrites_nothing(self):
        source = self.write("zap/zap.c", "mine")
        self.turnwise("new", "plugin", "zap", status=2)
        self.assertEqual(source.read_text(), "mine")

    def test_a_script_stops_at_its_first_failure_and_standard_input_carries_on(self):
        lines = "# a comment\n\nget hero.life.hp\nuse fly\nget hero.life.max # trailing\n"
        done = self.turnwise("run", "dungeon", self.write("s.tw", lines).name, status=1)
        self.assertEqual(done.stdout, "30\n")
        self.assertRegex(done.stderr, "^s.tw:4: no ability is called 'fly'")
        done = self.turnwise("run", "dungeon", stdin=lines, status=1)
        self.assertEqual(done.stdout, "30\n30\n")

    def test_each_command_gets_one_line_of_json(self):
        lines = ["\ufeffget hero.life.hp\r", 'set game.match.title = "a\\"\x1b\\n"', "x" * 2000000,
                 "get game.match.title", "spawn rat 1,1", "find kind=rat at=1,1", "result",
                 "preview set hero.life.hp = 2", 'use "', "get hero.object.inside"]
        done = self.turnwise("run", "dungeon", "--map", ROOT / "config/dungeon/maps/cellar.txt",
                             "--json", stdin="\n".join(lines), status=1)
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        self.assertEqual([reply.get("value", "refused") for reply in replies], [
            30, None, "refused", 'a"\x1b\n', "rat#8", ["rat#8"], {"over": False, "winner": None},
            [{"change": "set", "object": "hero", "field": "life.hp", "old": 30, "new": 2}],
            "refused", None])

    def test_a_game_is_found_by_folder_or_file_and_its_errors_have_lines(self):
        shutil.copytree(ROOT / "config" / "dungeon", self.folder / "my gäme")
        hashes = {self.game(name).do("hash") for name in ("dungeon", "my gäme", "my gäme/game.ini")}
        self.assertEqual(len(hashes), 1)
        self.write("my gäme/maps/cellar.txt", "###\n#@$\n")
        done = self.turnwise("run", "my gäme", "--set", "game.map=maps/cellar.txt", status=2)
        self.assertIn("cellar.txt:2: '$' in column 3", done.stderr)

    def test_an_empty_line_in_a_text_map_starts_another_level(self):
        game = self.game("dungeon", "--map", self.write("two", "; top\n#r#\n\n\n ##\n#@.\n"))
        self.assertEqual(game.do("use move right", "get hero.object.at"), "2,1,1")
        self.assertEqual((game.do("map 0"), game.do("map")), (["#r#"], [" ##", "#.@"]))

    def test_debug_off_bars_edits(self):
        game = self.game("dungeon", "--set", "game.debug=off")
        for line in ("set hero.life.hp = 99", "spawn rat 1,1", "preview delete hero"):
            self.assertIn("debug = off", game.refusal(line))
        game.do("use wait", "undo")

    def test_replay_takes_a_saves_overrides_but_none_that_add_code(self):
        self.turnwise("run", "dungeon", "--save", "a", "--set", "kind.hero.life.hp=5",
                      stdin="use wait")
        self.assertIn("1 command replayed", self.turnwise("replay", "a").stdout)
        self.turnwise("run", "dungeon", "--save", "b", "--set", "game.plugins+=counter")
        self.assertIn("plugin counter, which is missing", self.turnwise("replay", "b").stderr)

    def test_history_is_bounded(self):
        game = self.game("dungeon", "--set", "game.history=3")
        hashes = [game.do(f"set hero.life.hp = {hp}", "hash") for hp in range(1, 10)]
        self.assertIn("only 3", game.refusal("undo 4"))
        self.assertEqual(game.do("undo 3", "hash"), hashes[5])

    def test_with_no_display_it_says_so_and_plays_at_a_prompt(self):
        done = self.turnwise("play", "sokoban", stdin="right\nuse move right\nright\nquit\nhash\n")
        self.assertRegex(done.stderr, "(no display|no window); playing in the terminal")
        self.assertIn("#@ $ .#", done.stdout)
        self.assertRegex(done.stdout, r"(?s)#   @\*#.*Pushes 2\nplayer wins\n$")

    def test_random_play_is_repeatable_previewed_truly_and_undone(self):
        for seed in range(3):
            # A preview knows neither the dice nor what is unseen, so here there is no luck or fog.
            game, twin = (self.game("dungeon", "--seed", seed, "--set", "game.map=maps/cellar.txt",
                                    "--set", "rule.drop_loot.on=none",
                                    "--set", "terrain.rock.parts-=opaque",
                                    "--set", "kind.hero.sight.radius=30") for _ in range(2))
            chooser = random.Random(seed)
            hashes = [game.do("hash")]
            while len(hashes) < 80 and (legal := game.do("legal")):
                move = chooser.choice(legal)
                foreseen = [c for c in game.do(f"preview {move}") if c["change"] == "set"]
                self.assertEqual(game.do("hash"), hashes[-1])
                hashes.append(game.do(move, "hash"))
                self.assertEqual(twin.do(move, "hash"), hashes[-1])
                for change in foreseen:
                    self.assertEqual(game.do(f"get {change['object']}.{change['field']}"),
                                     change["new"])
            for wanted in reversed(hashes[:-1]):
                self.assertEqual(game.do("undo", "hash"), wanted)

    @needs_outside
    def test_no_line_of_inihs_own_samples_is_lost_silently(self):
        """None is a game's, so every entry must draw an error, or lie under a header that does."""
        for sample in sorted((OUTSIDE / "ini").glob("*.ini")):
            shutil.copyfile(sample, self.mods / "sample.ini")
            said = self.turnwise("mods", "dungeon", "--mods", "mods").stdout
            blamed = {int(number) for number in re.findall(r"sample.ini:(\d+):", said)}
            header = None
            for number, line in enumerate(sample.read_text("utf-8-sig").splitlines(), 1):
                header = number if line.strip().startswith("[") else header
                if line.strip() and line.strip()[0] not in ";#":
                    self.assertTrue({number, header} & blamed, f"{sample.name}:{number}")


if __name__ == "__main__":
    main()
