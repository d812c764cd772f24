"""The figures, and each target beside what was measured, in Markdown."""

import os
import platform
from collections.abc import Iterable, Iterator

from tests.benchmarks.figures import SCALE, Figures
from tests.benchmarks.measuring import Usage

Row = tuple[str, ...]


def markdown(figures: Figures) -> str:
    setting = (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}; {figures.cases:,} calls per submission."
    )
    costs = table(
        ("What", "CPU, s", "Wall, s", "Peak memory, MB", "CPU against a right one"), cost_rows(figures)
    )
    targets = table(("What", "Measured", "Target", "Verdict"), target_rows(figures))
    return "\n\n".join([setting, costs, targets])


def cost_rows(figures: Figures) -> Iterator[Row]:
    per_submission = {
        "the floor": figures.floor,
        "Tracemark, right": figures.right,
        "Tracemark, with a mistake": figures.mistake,
        "pytest": figures.pytest,
        "check50": figures.check50,
        "otter-grader": figures.otter,
    }
    for what, usage in per_submission.items():
        ratio = f"{usage.cpu / figures.right.cpu:.2f}×" if usage else ""
        yield f"one submission: {what}", *cells(usage, "not installed"), ratio
    commands = {
        "a class of 1": figures.alone,
        f"a class of {figures.size:,}, one worker": figures.one_worker,
        f"a class of {figures.size:,}, two workers": figures.two_workers,
        "the same again, with nothing changed": figures.again,
        f"a class of {SCALE * figures.size:,}, two workers": figures.scaled,
        "`python -c pass`": figures.bare,
        "`tracemark --help`": figures.help,
        "`tracemark check search`": figures.check,
    }
    for what, usage in commands.items():
        yield what, *cells(usage, "needs `--scale`"), ""


def cells(usage: Usage | None, if_absent: str) -> Row:
    if usage is None:
        return if_absent, "", ""
    seconds = (f"{each:.3f}" if each < 10 else f"{each:.1f}" for each in (usage.cpu, usage.wall))
    return *seconds, f"{usage.megabytes:.0f}" if usage.megabytes else ""


def target_rows(figures: Figures) -> list[Row]:
    right, first, scaled, bare = figures.right, figures.two_workers, figures.scaled, figures.bare
    large = f"{SCALE * figures.size:,} submissions"
    return [
        at_most(3, "a right submission against the floor, CPU", right.cpu / figures.floor.cpu),
        at_least(5, "pytest against a right submission, CPU", figures.pytest.cpu / right.cpu),
        at_most(3, "a submission with a mistake against a right one, CPU", figures.mistake.cpu / right.cpu),
        at_least(1.8, "the speed of two workers against one", figures.one_worker.wall / first.wall),
        at_most(5, "grading again against the first run, wall", 100 * figures.again.wall / first.wall, "%"),
        at_most(11, f"{large} against {figures.size:,}, wall", scaled and scaled.wall / first.wall),
        at_most(500, f"the grader's own memory for {large}", scaled and scaled.own_megabytes, " MB"),
        at_most(20, "`tracemark --help` against a bare start, wall", figures.help.wall / bare.wall),
        at_most(50, "`tracemark check search` against a bare start, wall", figures.check.wall / bare.wall),
    ]


def at_most(limit: float, what: str, found: float | None, unit: str = "×") -> Row:
    if found is None:
        return what, "needs `--scale`", f"at most {limit}{unit}", "not measured"
    return what, f"{found:.3g}{unit}", f"at most {limit}{unit}", verdict(0 < found <= limit)


def at_least(limit: float, what: str, found: float) -> Row:
    return what, f"{found:.3g}×", f"at least {limit}×", verdict(found >= limit)


def verdict(met: bool) -> str:
    return "met" if met else "**not met**"


def table(header: Row, rows: Iterable[Row]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ("---",) * len(header), *rows])
