"""Each cause for which a mark is held, with the step that releases it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from grader.results import Held, Result


class Cause(NamedTuple):
    title: str
    step: str
    """`DIR` stands for the graded folder."""
    is_confirmable: bool = True
    """False where there is no number to confirm, or it is known to be wrong."""
    is_about_number: bool = True
    """Whether an override of the total settles it. It does not settle whose work this is."""


def _confirm(cause: str, means: str) -> str:
    return f"`tracemark confirm DIR {cause}` {means}."


REVIEW = "`tracemark review DIR --serve`"
CAUSES = {
    "grader-fault": Cause("The grader failed", "Mend the cause, and run `tracemark grade` again.", False),
    "not-graded": Cause("The work has no result for this assignment", "Grade its download again.", False),
    "assignment-changed": Cause(
        "The assignment's tasks or points have changed",
        "Run `tracemark grade` again. Or " + _confirm("assignment-changed", "keeps the marks as they are"),
    ),
    "unmatched": Cause(
        "Work could not be matched to a student",
        "Say whose the work is with `tracemark confirm DIR unmatched WORK --as STUDENT`. If it belongs to "
        "nobody else, " + _confirm("unmatched", "leaves it as it is, and gives the absent their 0"),
        is_about_number=False,
    ),
    "stray-work": Cause(
        "Work in the download belongs to no student",
        "Put it in a folder under its student's id, and grade that. If it is nobody's, "
        + _confirm("stray-work", "gives the absent their 0"),
    ),
    "groups-unknown": Cause(
        "The download seems to be of groups",
        "Run `tracemark grade` again with `--groups FILE`. If there are no groups, "
        + _confirm("groups-unknown", "gives the absent their 0"),
    ),
    "unclear-id": Cause(
        "An id may be another student's",
        "Correct the id. If it is right, " + _confirm("unclear-id", "keeps the marks as they are"),
        is_about_number=False,
    ),
    "empty-resubmission": Cause(
        "Later work has nothing to grade", _confirm("empty-resubmission", "keeps the earlier work's mark")
    ),
    "draft": Cause("The work is a draft", _confirm("draft", "counts it as handed in")),
    "later-work": Cause(
        "The course system has work that the folder lacks",
        "Download the submissions again, and grade them. If there is no new work, "
        + _confirm("later-work", "keeps the marks as they are"),
    ),
    "old-worksheet": Cause(
        "Moodle's worksheet is older than the work",
        "Download the grading worksheet again, and give it to `tracemark grade` as `--roster`. Or "
        + _confirm("old-worksheet", "keeps the marks as they are"),
    ),
    "due-time": Cause(
        "The late penalty is in doubt",
        "Mend the roster's time, give one in the policy's `[extensions]`, or grade the download again. Or "
        + _confirm("due-time", "keeps the penalty as it is"),
    ),
    "other-work": Cause(
        "A mark by hand or an override was made for other work",
        "Mark the work again, or change or delete the row. Or " + _confirm("other-work", "lets it stand"),
    ),
    "two-saves": Cause(
        "Two files in `marks/` look like two saves of one",
        "Delete the older file. If they are not, " + _confirm("two-saves", "counts both"),
    ),
    "marks-conflict": Cause(
        "Marks by hand conflict",
        f"Choose the right one in {REVIEW}, or delete a typed row that is wrong.",
        False,
    ),
    "repeated-adjustment": Cause(
        "Two adjustments may be the same one",
        f"Remove one in {REVIEW}. If both are meant, " + _confirm("repeated-adjustment", "counts both"),
    ),
    "teammates-differ": Cause(
        "Teammates have different marks by hand for one work",
        f"Mark the group once in {REVIEW}. If that is meant, " + _confirm("teammates-differ", "keeps them"),
    ),
    "unmarked": Cause(
        "A marker has not finished", f"Mark the work in {REVIEW}, or put the saved files in `marks/`.", False
    ),
    "other-secret": Cause(
        "The sheet was issued under another secret",
        "Grade it into another folder with that secret, and override the total here.",
        False,
    ),
    "sheet-unknown": Cause(
        "It is not known which sheet was answered",
        "Put the sheet's code with the answers, and grade again. Or "
        + _confirm("sheet-unknown", "keeps the mark as it is"),
    ),
    **{
        cause: Cause(title, "Override the total. Or " + _confirm(cause, "keeps the mark as it is"))
        for cause, title in {
            "unknown-edition": "The work is of an unknown edition",
            "missing-from-edition": "The work's edition lacks a task",
            "tampering": "The work tampers with the grader",
            "copied-judge": "The work copies the grader's code",
        }.items()
    },
}


def cause_named(name: str) -> Cause:
    """An author's checker may give a cause of its own."""
    return CAUSES.get(name) or Cause(name, _confirm(name, "keeps the mark as it is"))


def held_by_cause(results: Iterable[Result], markers: Mapping[str, str]) -> list[Held]:
    """The held marks, with the commonest cause first. `markers` gives each student's marker."""
    causes: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        for hold in result.holds:
            marker = markers.get(result.student) if hold.cause == "unmarked" else ""
            reason = f"Waiting for {marker}. {hold.reason}" if marker else hold.reason
            causes[hold.cause][reason].append(result.student)
    held = [Held(cause_named(name).title, cause_named(name).step, each) for name, each in causes.items()]
    return sorted(held, key=lambda each: -len(each.students))
