"""The fuzz targets, run once on their seeds and on every input that ever broke one."""

import subprocess
import sys

from harness import BUILD, PATIENCE, ROOT, Case, main

sys.path.insert(0, str(ROOT / "tests" / "fuzz"))

import seeds  # noqa: E402

# The share of a target's seeds that it must take, if not all: these are cut from other games, and
# some name what the target's game lacks. A section or a rule is taken once a match with it starts.
SHARES = {"ini": 0.5, "rules": 0.5, "filters": 0.65}


class Targets(Case):
    def verdicts(self, name, files):
        done = subprocess.run([BUILD / "fuzz", f"--target={name}", *files], cwd=self.folder,
                              env=self.env, capture_output=True, text=True, errors="replace",
                              timeout=PATIENCE)
        self.assertEqual(done.returncode, 0, done.stdout[-2500:] + done.stderr[-4000:])
        verdicts = [line.rpartition(": ")[2] for line in done.stdout.splitlines()]
        self.assertEqual(len(verdicts), len(files))
        return verdicts

    def assert_most_are_taken(self, name, verdicts):
        self.assertGreaterEqual(verdicts.count("taken"), SHARES.get(name, 1) * len(verdicts))

    def test_seeds_get_past_each_parser_and_rubbish_does_not(self):
        rubbish = self.write("rubbish", "{?\n")
        for target in seeds.TARGETS:
            name = target.__name__
            with self.subTest(name):
                files = seeds.write(self.folder / name, target)
                findings = sorted((ROOT / "tests" / "fuzz" / "findings" / name).glob("*"))
                refusal, *verdicts = self.verdicts(name, [rubbish, *files, *findings])
                self.assertEqual(refusal, "refused")
                self.assert_most_are_taken(name, verdicts[:len(files)])
                with self.assertRaises(AssertionError, msg="nine parts of rubbish in ten pass"):
                    self.assert_most_are_taken(name, ["taken", *9 * [refusal]])


if __name__ == "__main__":
    main()
