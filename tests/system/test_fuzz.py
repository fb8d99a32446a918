"""The fuzz targets, run once on their seeds and on every input that ever broke one."""

import subprocess
import sys

from harness import BUILD, PATIENCE, ROOT, Case, main

sys.path.insert(0, str(ROOT / "tests" / "fuzz"))

import seeds  # noqa: E402


class Targets(Case):
    def verdicts(self, name, files):
        done = subprocess.run([BUILD / "fuzz", f"--target={name}", *files], cwd=self.folder,
                              env=self.env, capture_output=True, text=True, errors="replace",
                              timeout=PATIENCE)
        self.assertEqual(done.returncode, 0, done.stdout[-2500:] + done.stderr[-4000:])
        verdicts = [line.rpartition(": ")[2] for line in done.stdout.splitlines()]
        self.assertEqual(len(verdicts), len(files))
        return verdicts

    def test_seeds_get_past_each_parser_and_rubbish_does_not(self):
        """Many sections and rules name things that the small game lacks."""
        for target in seeds.TARGETS:
            name = target.__name__
            with self.subTest(name):
                files = seeds.write(self.folder / name, target)
                findings = sorted((ROOT / "tests" / "fuzz" / "findings" / name).glob("*"))
                rubbish, *verdicts = self.verdicts(
                    name, [self.write("rubbish", "{?\n"), *files, *findings])
                self.assertEqual(rubbish, "refused")
                share = 0.1 if name in ("ini", "rules", "filters") else 1
                self.assertGreaterEqual(verdicts[:len(files)].count("taken"), share * len(files))


if __name__ == "__main__":
    main()
