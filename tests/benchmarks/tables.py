"""The figures, and each target beside what was measured, in Markdown."""

import os
import platform
from collections.abc import Iterable, Iterator
from statistics import median

from tests.benchmarks.figures import OTHERS, SCALE, Figures
from tests.benchmarks.measuring import Usage

Row = tuple[str, ...]

LABELS = {
    "floor": "the floor",
    "right": "Tracemark, right",
    "mistake": "Tracemark, with a mistake",
    "pytest": "pytest with pytest-timeout",
    "check50": "check50",
    "otter": "otter-grader",
    **{name: f"`tracemark check {name}`, on the reference" for name in ("search", *OTHERS)},
}


def markdown(figures: Figures) -> str:
    setting = (
        f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, "
        f"Python {platform.python_version()}; {figures.cases:,} calls per submission."
    )
    costs = ("CPU, s", "Wall, s", "Memory, MB")
    each = [(label, *cells(figures.each[name], "not installed")) for name, label in LABELS.items()]
    tables = [
        table(("One submission", *costs), each),
        table(("One command", *costs), command_rows(figures)),
        table(("Ratio", "Measured", "Target", "Met"), target_rows(figures)),
    ]
    return "\n\n".join([setting, *tables])


def command_rows(figures: Figures) -> Iterator[Row]:
    commands = {
        f"a class of {figures.size:,}, one worker": figures.one_worker,
        f"a class of {figures.size:,}, two workers": figures.two_workers,
        "the same again, with nothing changed": figures.again,
        "`export` of that class": figures.staff.export,
        "`term` of that class": figures.staff.term,
        f"a class of {SCALE * figures.size:,}, two workers": figures.scaled,
        "`python -c pass`": figures.bare,
        "`tracemark --help`": figures.help,
    }
    for what, usage in commands.items():
        yield what, *cells([usage] if usage else [], "needs `--scale`")


def spread(values: list[float]) -> str:
    """The median, and the range if there are several."""
    middle, least, most = (
        f"{each:.3g}" if each < 100 else f"{each:,.0f}" for each in (median(values), min(values), max(values))
    )
    return f"{middle} ({least} to {most})" if len(values) > 1 else middle


def cells(usages: list[Usage], if_absent: str) -> Row:
    if not usages:
        return if_absent, "", ""
    megabytes = max(each.megabytes for each in usages)
    cpu, wall = spread([each.cpu for each in usages]), spread([each.wall for each in usages])
    return cpu, wall, f"{megabytes:.0f}" if megabytes else ""


def target_rows(figures: Figures) -> list[Row]:
    def ratios(above: str, below: str) -> list[float]:
        return [
            one.cpu / other.cpu for one, other in zip(figures.each[above], figures.each[below], strict=True)
        ]

    first, scaled = figures.two_workers, [figures.scaled] if figures.scaled else []
    large = f"{SCALE * figures.size:,}"
    return [
        at_most(2.5, "a right submission against the floor, CPU", ratios("right", "floor")),
        at_least(5, "pytest against a right submission, CPU", ratios("pytest", "right")),
        at_most(3.5, "a mistake against a right submission, CPU", ratios("mistake", "right")),
        at_least(1.8, "the speed of two workers against one", [figures.one_worker.wall / first.wall]),
        at_most(5, "grading again, in per cent of the first run", [100 * figures.again.wall / first.wall]),
        at_most(5, "`export`, CPU seconds", [figures.staff.export.cpu]),
        at_most(5, "`term`, CPU seconds", [figures.staff.term.cpu]),
        at_most(2, "opening the served page, seconds", figures.staff.opening, "Chromium"),
        at_most(0.2, "storing a change, seconds", figures.staff.storing, "Chromium"),
        at_most(11, f"{large} against {figures.size:,}, wall", [each.wall / first.wall for each in scaled]),
        at_most(500, f"the grader's own memory for {large}, MB", [each.own_megabytes for each in scaled]),
    ]


def at_most(limit: float, what: str, found: list[float], needs: str = "`--scale`") -> Row:
    if not found:
        return what, f"needs {needs}", f"at most {limit}", "not measured"
    return what, spread(found), f"at most {limit}", verdict(0 < median(found) <= limit)


def at_least(limit: float, what: str, found: list[float]) -> Row:
    return what, spread(found), f"at least {limit}", verdict(median(found) >= limit)


def verdict(met: bool) -> str:
    return "yes" if met else "**no**"


def table(header: Row, rows: Iterable[Row]) -> str:
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ("---",) * len(header), *rows])
