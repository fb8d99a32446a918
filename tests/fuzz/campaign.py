"""campaign.py [TARGET] [SECONDS]: fuzzes one target, or each, for so much CPU time."""

import os
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import seeds
from harness import BUILD, environment

WORK = BUILD / "campaign"
QUICK = "malloc_context_size=0:quarantine_size_mb=16"
LONGEST = {"filters": 256, "rules": 1024, "commands": 1024, "server": 1024, "ini": 2048,
           "client": 16384}


def cpu_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def fuzz(name: str, seconds: int) -> bool:
    """Prints a line of figures, and returns whether it found nothing."""
    corpus, log = WORK / "corpus" / name, WORK / f"{name}.log"
    corpus.mkdir(parents=True, exist_ok=True)
    kept = [path for path in [Path(__file__).resolve().parent / "findings" / name] if path.is_dir()]
    with log.open("w") as out:
        fuzzer = subprocess.Popen(
            [BUILD / "fuzz", f"--target={name}", f"-dict={WORK}/words", "-timeout=60",
             f"-max_len={LONGEST.get(name, 8192)}", "-close_fd_mask=2", "-print_final_stats=1",
             f"-artifact_prefix={WORK}/{name}-", corpus, WORK / "seeds" / name, *kept],
            cwd=WORK, stdout=out, stderr=out, env={**environment(WORK), "ASAN_OPTIONS": QUICK})
    used = 0.0
    while fuzzer.poll() is None:
        used = cpu_seconds(fuzzer.pid)
        if used >= seconds:
            fuzzer.send_signal(signal.SIGUSR1)  # it ends after the input in hand
        time.sleep(0.5)
    text = log.read_text(errors="replace")
    runs, edges = (([0] + re.findall(pattern, text))[-1]
                   for pattern in (r"number_of_executed_units: (\d+)", r" cov: (\d+)"))
    clean = fuzzer.returncode == 0
    print(f"{name:9}{used:6.0f} s{runs:>10} runs{edges:>7} edges  "
          f"{'nothing found' if clean else f'FAILED: see {log}'}", flush=True)
    return clean


def main(words: list[str]) -> int:
    seconds = int(words.pop()) if words and words[-1].isdigit() else 300
    targets = {target.__name__: target for target in seeds.TARGETS}
    if len(words) > 1 or (words and words[0] not in targets):
        print(f"write: ./run fuzz [{'|'.join(targets)}] [SECONDS]", file=sys.stderr)
        return 2
    WORK.mkdir(exist_ok=True)
    (WORK / "words").write_text(seeds.words())
    names = words or list(targets)
    for name in names:
        seeds.write(WORK / "seeds" / name, targets[name])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(lambda name: fuzz(name, seconds), names))
    return 0 if all(clean) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
