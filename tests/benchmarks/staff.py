"""What the staff wait for once a class is graded: `export`, `term` and the served page."""

import csv
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from tests.benchmarks.measuring import Usage, measure

CHANGES = 40


@dataclass(frozen=True)
class Staff:
    export: Usage
    term: Usage
    opening: list[float]
    storing: list[float]
    """Seconds, in Chromium. Both are empty without it."""


def staff_figures(tracemark: Path, graded: Path) -> Staff:
    """Each command follows a new override, so it has a report and the class's files to write."""
    with (graded / "gradebook.csv").open(newline="") as file:
        students = [row["student"] for row in csv.DictReader(file)]
    theirs, term = graded.with_name("canvas.csv"), graded.with_name("term.toml")
    rows = "".join(f"Student {number},{number},{id},A,\n" for number, id in enumerate(students, 1))
    theirs.write_text(f"Student,ID,SIS Login ID,Section,search (1)\nPoints Possible,,,,100\n{rows}")
    term.write_text(f'categories = [{{ name = "All", assignments = ["{graded.name}"] }}]')
    usages = []
    for command in (("export", graded, "--out", graded.with_name("upload.csv")), ("term", term)):
        (graded / "overrides.csv").write_text(f"student,score,reason\n{students[0]},1,{command[0]}\n")
        usages.append(measure([tracemark, *command, "--gradebook", theirs], watch_memory=False))
    return Staff(*usages, *_served(tracemark, graded))


def _served(tracemark: Path, graded: Path) -> tuple[list[float], list[float]]:
    """One marker has the whole class, and comments while the gradebook is being rewritten."""
    from playwright.sync_api import sync_playwright

    opening, storing = [], []
    if not (chromium := shutil.which("chromium")):
        return opening, storing
    command = [tracemark, "review", graded, "--serve", "--port", "0"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        sync_playwright() as playwright,
    ):
        try:
            link = server.stdout.readline().split()[-1]
            page = playwright.chromium.launch(executable_path=chromium).new_page()
            for _ in range(5):
                start = time.perf_counter()
                page.goto(link)
                page.wait_for_selector("#work table")
                opening.append(time.perf_counter() - start)
            for number in range(CHANGES):
                page.fill("#comment [name=comment]", f"Comment {number}")
                storing.append(page.evaluate(UNTIL_STORED) / 1000)
                page.keyboard.press("j")
                page.wait_for_timeout(250)
        finally:
            server.send_signal(signal.SIGTERM)
    return opening, storing


UNTIL_STORED = """async () => {
    const start = performance.now();
    document.getElementById("comment").requestSubmit();
    const status = document.getElementById("status");
    while (!status.textContent.startsWith("✓")) await new Promise((go) => setTimeout(go, 2));
    return performance.now() - start;
}"""
