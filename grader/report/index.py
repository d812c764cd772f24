"""index.html: the class, for its instructor."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import lru_cache
from urllib.parse import quote

from markupsafe import Markup

from grader.report import tallies
from grader.report.pages import STATUSES, environment, macros
from grader.report.summary import Summary
from grader.results import Held, Status


def class_page(
    title: str,
    summaries: Sequence[Summary],
    notices: Sequence[str],
    held: Sequence[Held] = (),
    links: Mapping[str, str] | None = None,
) -> str:
    """The instructor's page.

    `notices` are what needs a human and belongs to no one student. `links` are the staff's other pages.
    """
    students = sorted(summaries, key=lambda summary: summary.student)
    concerns, mistakes = tallies.concerns(students), tallies.mistakes(students)
    unnamed, rates = tallies.unnamed_failures(students), tallies.pass_rates(students)
    by_id = {one.student: one for one in students}
    holds = set[str]().union(*(each.students for each in held))
    views = {
        "Held": [one for one in students if one.student in holds],
        "Needs a human": [student for group in concerns for student in group.students],
        "Below full marks": [one for one in students if one.score is not None and one.score < one.max_score],
        "To be marked by hand": [
            one for one in students if any(task.status == "pending" for task in one.tasks)
        ],
        "Late": [one for one in students if one.lateness and (one.lateness.days or one.lateness.penalty)],
        "Overridden": [one for one in students if one.overrides],
        "Not handed in": [one for one in students if not one.handed_in],
        **{f"Mistake: {group.title}": group.students for group in mistakes},
        **{f"Group {place}: {group.title}": group.students for place, group in enumerate(unnamed, 1)},
    }
    views = {label: members for label, members in views.items() if members}
    return (
        environment()
        .get_template("index.html.j2")
        .render(
            title=title,
            students=students,
            summaries_of=lambda ids: [by_id[id] for id in ids],
            notices=notices,
            held=held,
            holds=holds,
            pages=links or {},
            marks=tallies.marks(students),
            rates=rates,
            concerns=concerns,
            mistakes=mistakes,
            unnamed=unnamed,
            views=list(views),
            mistake_views={group.title: list(views).index(f"Mistake: {group.title}") for group in mistakes},
            memberships=_memberships(list(views.values())),
            flagged={one.student for one in views.get("Needs a human", [])},
            address=_address,
            task_cells=lambda summary: _task_cells(_outcomes(summary, list(rates))),
        )
    )


def _memberships(views: list[list[Summary]]) -> dict[str, str]:
    """For each student, the numbers of the filters that they pass."""
    numbers = defaultdict(list)
    for index, members in enumerate(views):
        for summary in members:
            numbers[summary.student].append(str(index))
    return {student: " ".join(found) for student, found in numbers.items()}


def _address(summary: Summary) -> str:
    return f"students/{quote(summary.student, safe='', errors='surrogateescape')}/report.html"


Outcomes = tuple[tuple[Status, float | None] | None, ...]


def _outcomes(summary: Summary, columns: list[str]) -> Outcomes:
    found = {task.id: (task.status, task.score) for task in summary.tasks}
    return tuple(map(found.get, columns))


@lru_cache(maxsize=1024)
def _task_cells(outcomes: Outcomes) -> Markup:
    return Markup(macros("class_parts.html.j2").task_cells(outcomes, STATUSES))
