"""Prints the figure for one row of `./run bench`, from the dungeon's exported page."""

import gzip
import statistics
import sys

from exported_page import Page, PageCase

RUNS = 5
# The time from the start of the navigation until the game takes input.
WHEN_READY = """addEventListener("DOMContentLoaded", () =>
    window.whenReady = turnwise.ready.then(() => performance.now()))"""


def page_size(case):
    """In kB: each file that the page asks for, gzipped as a server would send it."""
    page = case.page("dungeon")
    paths = {case.site / url.removeprefix(case.server.url).partition("?")[0]
             for url in page.requests if url.startswith(case.server.url)}
    return sum(len(gzip.compress((path / "index.html" if path.is_dir() else path).read_bytes(), 6))
               for path in paths) / 1000


def page_ready(case):
    """In ms, each time with nothing cached or stored."""
    times = []
    for _ in range(RUNS):
        page = Page(case)
        page.before_each_page(WHEN_READY)
        times.append(page.open(case.export("dungeon") + "?seed=1").evaluate("whenReady"))
        page.close()
    return statistics.median(times)


def page_frame(case):
    """In ms: nine frames in ten take no longer while the hero walks, with no graphics card."""
    page = case.page("dungeon")
    first = page.evaluate("frameTimes.length", in_worker=True)
    while len(times := page.evaluate("frameTimes", in_worker=True)[first:]) < 300:
        for key in "ArrowLeft", "ArrowRight":
            page.press(key)
            page.settle()
    return statistics.quantiles(times, n=10)[-1]


if __name__ == "__main__":
    measure = {"page_size": page_size, "page_ready": page_ready, "page_frame": page_frame}
    try:
        PageCase.setUpClass()
        case = PageCase()
        case.setUp()
        case.addClassCleanup(case.doCleanups)
        print(measure[sys.argv[1]](case))
    finally:
        PageCase.doClassCleanups()
