"""Files that are still being written, and paths that change under a running game."""

import ctypes
import os
import select
import shutil
import time
import unittest

from harness import PATIENCE, SANITIZED, main, preloading
from modding import SETTINGS, USER_MODS, Case, hit_points

IN_CLOSE_NOWRITE = 0x10
# The first half is a good file by itself.
HALVES = b"[patch kind hero]\nlife.max = 4", b"4\n"


class Watching(Case):
    small_dungeon = True

    def begin(self, name, first):
        """A file that has its first part and is still open."""
        file = self.write(name, b"").open("wb", buffering=0)
        self.addCleanup(file.close)
        file.write(first)
        return file

    def finish_late(self, file, rest):
        """Once the game has met the first part alone, and closed the file again."""
        libc = ctypes.CDLL(None)
        with open(libc.inotify_init1(os.O_CLOEXEC), "rb", buffering=0) as events:
            libc.inotify_add_watch(events.fileno(), os.fsencode(file.name), IN_CLOSE_NOWRITE)
            self.assertTrue(select.select([events], [], [], PATIENCE)[0], "it is not waited for")
        file.write(rest)
        file.close()

    def comes_to(self, game, value, question="get hero.life.max", never=None):
        def has_come():
            self.assertNotEqual(answer := game.do(question), never, game.notices)
            return answer == value
        self.wait_for(has_come)


class Writers(Watching):
    def test_the_watcher_reads_other_files_and_leaves_the_open_one(self):
        for name in "mods/old.ini", "mods/new.ini", "mods/folder/mod.ini", SETTINGS:
            with self.subTest(name):
                self.write("mods/old.ini", "[patch kind hero]\nmelee.damage = 3\n")
                game = self.dungeon()
                game.do("hash")
                file = self.begin(name, HALVES[0])
                self.write("mods/other.ini", "[kind marker]\n")
                game.do("spawn marker 2,2")
                self.assertEqual(game.do("get hero.life.max"), 30)
                file.write(HALVES[1])
                file.close()
                self.comes_to(game, 44, never=4)
                self.assertEqual(len(game.notices), 2, game.notices)
                game.close()
                for each in name, "mods/other.ini":
                    (self.folder / each).unlink()

    def test_one_that_is_renamed_into_place_while_open(self):
        self.write("mods/m.ini", hit_points(40))
        game = self.dungeon()
        game.do("hash")
        file = self.begin("draft", HALVES[0])
        (self.folder / "draft").rename(self.mods / "m.ini")
        self.assertEqual(game.do("get hero.life.max"), 40)
        file.write(HALVES[1])
        file.close()
        self.comes_to(game, 44, never=4)

    def test_one_that_is_emptied_and_closed_before_it_is_written(self):
        self.write("mods/m.ini", hit_points(40))
        game = self.dungeon()
        game.do("hash")
        began = time.monotonic()
        self.write("mods/m.ini", "")
        answer = game.do("get hero.life.max")
        self.assertIn(answer, (40,) if time.monotonic() - began < 1 else (40, 30))
        self.comes_to(game, 30)

    def test_reload_waits_for_the_writer_and_then_says_that_it_gave_up(self):
        self.write("mods/m.ini", hit_points(40))
        game = self.dungeon()
        game.do("hash")
        file = self.begin("mods/m.ini", HALVES[0])
        self.assertIn("mods/m.ini is still being written", game.reload())
        self.assertEqual(game.do("get hero.life.max"), 40)
        game.send("reload")
        self.finish_late(file, HALVES[1])
        game.reply()
        self.comes_to(game, 44, never=4)

    def test_the_start_waits_for_ini_files_and_plugins(self):
        plugin = self.build("pouch")
        for name, first, rest in (
                ("mods/m.ini", *HALVES), (SETTINGS, *HALVES),
                ("mods/pouch.so", plugin[:5000], plugin[5000:])):
            with self.subTest(name):
                self.write("mods/m.ini", hit_points(44))
                file = self.begin(name, first)
                game = self.dungeon()
                self.finish_late(file, rest)
                self.assertEqual((game.do("get hero.life.max"), game.notices), (44, []))

    def test_the_games_own_file_and_its_map(self):
        self.turnwise("new", "game", "yard")
        whole = self.game("yard").do("hash")
        for name in "yard/game.ini", "yard/look.ini", "yard/map.txt":
            with self.subTest(name):
                text = (self.folder / name).read_bytes()
                file = self.begin(name, text[:len(text) // 2])
                game = self.game("yard")
                self.finish_late(file, text[len(text) // 2:])
                self.assertEqual((game.do("hash"), game.notices), (whole, []))

    def test_what_is_never_finished_is_refused_with_the_cause(self):
        self.begin("mods/m.ini", HALVES[0])
        self.begin("open.txt", b"#@.#\n")
        game = self.dungeon()
        self.assertIn("open.txt: is still being written",
                      self.turnwise("run", "dungeon", "--map", "open.txt", status=2).stderr)
        self.assertEqual(game.do("get hero.life.max"), 30)
        self.assertRegex(game.notices[0], "refused m.ini: .* is still being written")

    def test_a_wait_for_a_tileset_is_no_hang_of_the_plugin_that_reads_it(self):
        self.write("m.tmx", '<map orientation="orthogonal" width="1" height="1" tilewidth="16" '
                   'tileheight="16"><tileset firstgid="1" source="t.tsx"/><layer name="g" '
                   'width="1" height="1"><data encoding="csv">1</data></layer></map>')
        self.begin("t.tsx", b'<tileset name="t" ')
        said = self.turnwise("run", "sandbox", "--map", "m.tmx", status=2).stderr
        self.assertIn("t.tsx: is still being written", said)
        self.assertNotIn("hang", said)

    def test_a_c_file_is_not_compiled_by_halves(self):
        self.turnwise("new", "plugin", "zap")
        text = (self.folder / "zap/zap.c").read_bytes()
        file = self.begin("zap/zap.c", text[:len(text) // 2])
        game = self.game("dungeon", "--mods", "zap", "--dev")
        self.finish_late(file, text[len(text) // 2:])
        self.assertEqual((game.do("use zap", "get hero.zap.uses"), game.notices), (1, []))

    @unittest.skipIf(SANITIZED, "a sanitizer must be the first library to load")
    def test_where_the_system_does_not_tell_of_writers_a_file_must_lie_still(self):
        self.env.update(preloading(self.env, "no_leases"))
        self.write("mods/m.ini", hit_points(40))
        game = self.dungeon()
        self.assertEqual(game.do("get hero.life.max"), 40)
        began = time.monotonic()
        self.write("mods/m.ini", hit_points(50))
        self.comes_to(game, 50)
        self.assertGreater(time.monotonic() - began, 1)


class Paths(Watching):
    def follows(self, game, *names):
        """Each file is written in turn, and is taken up with no `reload`."""
        for name in names:
            number = game.do("get hero.life.max") + 1
            self.write(name, hit_points(number))
            self.comes_to(game, number)

    def point(self, link, target):
        (self.folder / "link").symlink_to(target)
        (self.folder / "link").rename(self.folder / link)

    def test_links_to_a_file_whatever_it_is_called(self):
        self.write("work/first", hit_points(40))
        self.point("work/middle", "first")
        self.point("mods/m.ini", "../work/middle")
        game = self.dungeon()
        self.follows(game, "work/first")
        self.write("other/second", hit_points(50))
        self.point("work/middle", self.folder / "other/second")
        self.comes_to(game, 50)
        self.follows(game, "other/second")

    def test_a_link_that_leads_nowhere_yet(self):
        self.point("mods/m.ini", "../far/away/m.ini")
        self.point("mods/loop.ini", "loop.ini")
        game = self.dungeon()
        self.follows(game, "far/away/m.ini")
        self.assertIn("mods/m.ini is not loaded; it is a link that leads nowhere", game.notices[1])

    def test_a_link_to_a_mods_folder_that_comes_later(self):
        game = self.dungeon()
        game.do("hash")
        self.write("work/mod.ini", hit_points(40))
        (self.mods / "tough").symlink_to("../work")
        self.comes_to(game, 40)
        self.follows(game, "work/mod.ini")

    def test_a_linked_plugin(self):
        self.install("pouch", folder="out")
        self.point("mods/pouch.so", "../out/pouch.so")
        game = self.dungeon()
        game.do("hash")
        self.install("pouch", "STEP=7", folder="out")
        game.do("hash")
        self.assertRegex(game.notices[0], "swapped plugin pouch")

    def test_a_hard_link(self):
        os.link(self.write("work/m.ini", hit_points(40)), self.mods / "m.ini")
        self.follows(self.dungeon(), "work/m.ini")

    def test_folders_that_do_not_exist_at_the_start(self):
        self.follows(self.dungeon(), f"{USER_MODS}/tough/mod.ini", SETTINGS)

    def test_a_folder_that_is_replaced_or_one_above_it(self):
        self.write("top/mods/m.ini", hit_points(40))
        game = self.game("dungeon", "--mods", "top/mods")
        game.do("hash")
        (self.folder / "top").rename(self.folder / "old")
        self.follows(game, "top/mods/m.ini", "top/mods/m.ini")
        shutil.rmtree(self.folder / "top")
        self.comes_to(game, 30)
        self.follows(game, "top/mods/n.ini")


if __name__ == "__main__":
    main()
