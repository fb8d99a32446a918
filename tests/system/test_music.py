"""What reaches SDL's `disk` audio driver. Each piece is one steady level, by which it is known."""

import array
import itertools
import wave

from controller import WithController
from harness import main, only_in_soak
from network import Served

RATE = 44100
LENGTH = RATE // 20  # of each file, in samples
LEVELS = {"theme": 4000, "march": -8000, "drums": 12000, "jingle": -16000, "step": 640}

MUSIC = """
[patch game]
plugins += screens
[music theme]
file = theme.wav
fade = 300
[music march]
file = march.wav
fade = 0
[music drums]
file = drums.wav
volume = 50
fade = 0
[music jingle]
file = jingle.wav
loop = no
fade = 0
[sound step]
file = step.wav
[screen title]
music = theme
[screen rest]
music = jingle
[patch view]
music = march
[patch keys]
pad-y = use fireball 6,1
pad-lb = view open rest
"""

DANGER = """tw.panel("danger", { place = "music", draw = function(screen)
    if screen.music == "march" and tw.named("goblin").life.hp < 9 then tw.set_music("drums") end
end })"""


class Music(WithController, Served):
    def setUp(self):
        super().setUp()
        for name, level in LEVELS.items():
            with wave.open(str(self.mods / f"{name}.wav"), "wb") as file:
                file.setparams((2, 2, RATE, 0, "NONE", ""))
                file.writeframes(array.array("h", [level] * 2 * LENGTH).tobytes())
        self.write("mods/music.ini", MUSIC)

    def listen(self, *arguments, **more):
        self.runs, self.read = [], 0
        (self.folder / "heard").write_bytes(b"")
        self.play(*arguments, "--mods", "mods", SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="heard",
                  SDL_DISKAUDIODELAY="5", **more)

    def hear(self, level, length=3 * LENGTH):
        """Waits for a level to last so long, and returns each before it with its length."""
        def place():
            with open(self.folder / "heard", "rb") as file:
                file.seek(self.read)
                more = file.read()
            self.read += len(more) // 4 * 4
            for value, run in itertools.groupby(array.array("h", more[:len(more) // 4 * 4])[::2]):
                if not self.runs or self.runs[-1][0] != value:
                    self.runs.append([value, 0])
                self.runs[-1][1] += len(list(run))
            return [i for i, run in enumerate(self.runs) if run[0] == level and run[1] >= length]
        found = self.wait_for(place)[0]
        before, self.runs = self.runs[:found], self.runs[found + 1:]
        return before

    def assert_fade(self, runs, start, end):
        """That the levels between go one way, for about 300 ms."""
        steps = [run for run in runs if min(start, end) < run[0] < max(start, end)]
        levels = [level for level, _ in steps]
        self.assertEqual(levels, sorted(levels, reverse=start > end))
        self.assertGreater(len(levels), 8)
        self.assertAlmostEqual(sum(length for _, length in steps) / RATE, 0.3, delta=0.06)

    def test_it_loops_fades_and_follows_screens_a_plugin_and_undo(self):
        self.write("mods/danger.lua", DANGER)
        self.listen("yard", "--set", "view.speed=1000")
        self.assert_fade(self.hear(4000), 0, 4000)
        self.pad.press("a")
        self.assert_fade(self.hear(-8000), 4000, 0)
        for button, level in ("y", 6000), ("lt", -8000), ("rt", 6000):
            self.pad.press(button)
            self.hear(level)
        self.pad.press("lb")
        self.hear(-16000, LENGTH)
        self.assertNotIn(-16000, [level for level, _ in self.hear(0, 10 * LENGTH)])
        self.pad.press("b")
        self.hear(6000)
        self.quit()
        self.assertEqual(self.said().count("cannot"), 0)

    def test_music_and_effects_each_obey_their_own_volume(self):
        self.write("mods/steps.ini", "[patch visual hero]\non.slide += sound step")
        self.listen("yard", "--seed", 1)
        self.hear(-8000)
        for slider, music, step in ("down", -6000, 640), ("down down", -6000, 480):
            self.pad.press(f"start up up up a {slider} left left left left left b b")
            self.hear(music)
            self.pad.press("right")
            self.hear(music + step, LENGTH)

    @only_in_soak
    def test_a_level_has_its_own_after_a_restart_a_load_and_for_a_client(self):
        self.write("mods/levels.ini", "[level 1]\nmap = one.txt\n[level 2]\nmap = one.txt\n"
                   "music = drums\n[level 3]\nmap = one.txt\nmusic = none\n"
                   "[patch keys]\npad-rb = level next\npad-x = restart")
        self.write("mods/one.txt", "@.\n")
        self.listen("yard", "--seed", 1, "--save", "s")
        self.hear(-8000)
        self.pad.press("rb x")
        self.hear(6000)
        self.quit()
        self.listen("yard", "--save", "s")
        self.hear(6000)
        self.pad.press("rb")
        self.hear(0, 10 * LENGTH)
        self.quit()
        server = self.serve("yard", "--mods", "mods", "--level", 2, "--seed", 1)
        self.listen(server.address, "--token", server.play["player"], "--game", "yard",
                    verb="join")
        self.hear(6000)

    @only_in_soak
    def test_a_plugin_cannot_hear_through_the_fog(self):
        self.write("mods/music.ini", MUSIC[MUSIC.index("[music theme]"):MUSIC.index("[screen")] +
                   "[patch view]\nmusic = march\n[patch keys]\npad-y = view reveal")
        self.write("mods/danger.lua", DANGER.replace('tw.named("goblin").life.hp < 9',
                                                     '#tw.find("kind=rat") > 0'))
        self.listen("dungeon", "--seed", 1)
        self.assertNotIn(6000, [level for level, _ in self.hear(-8000)])
        self.pad.press("y")
        self.hear(6000)

    def test_check_names_a_missing_file_and_music_is_not_in_the_hash(self):
        hashes = [self.game("yard", "--seed", 1, "--mods", "mods", "--set", f"view.music={name}")
                  .do("use wait", "hash") for name in ("march", "none")]
        self.assertEqual(*hashes)
        self.assertIn("did you mean 'march'", self.turnwise(
            "run", "yard", "--mods", "mods", "--set", "view.music=marsh", status=2).stderr)
        (self.mods / "theme.wav").unlink()
        self.assertRegex(self.check(), r"music.ini:4: there is no file .*theme.wav")

    def check(self):
        return self.turnwise("check", "yard", "--mods", "mods", "--matches", 1, status=1).stdout

    @only_in_soak
    def test_play_goes_on_with_a_bad_file_or_no_device(self):
        self.play("yard", "--mods", "mods", "--seed", 1)
        self.quit()
        self.assertEqual(self.said(), "")
        self.write("mods/march.wav", b"RIFF....WAVE" + bytes(64))
        self.listen("yard", "--seed", 1)
        self.pad.press("lb")
        self.hear(-16000, LENGTH)
        self.pad.press("b")
        self.quit()
        self.assertRegex(self.said(), r"music.ini:7: the music .*march.wav cannot be played: \w")
        self.assertEqual(self.said().count("cannot"), 1)


if __name__ == "__main__":
    main(supervised=False)
