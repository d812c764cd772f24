"""What a run of `grade` did, and how it is put to the instructor."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import mean, median

from grader.assignment.settings import Assignment
from grader.course.folder import Folder
from grader.course.ledger import Entry
from grader.text import first_few, number, plural

MOST_NAMED = 10


@dataclass(frozen=True)
class RunSummary:
    assignment: Assignment
    folder: Folder
    entries: list[Entry]
    marked: int
    """How many submissions were run or read, rather than found unchanged."""
    old_scores: dict[str, float | None]
    left: list[str]
    """Students of the last run who are not in this one."""
    notices: list[str]

    @property
    def faults(self) -> list[Entry]:
        return [entry for entry in self.entries if entry.fault]


def summary_lines(outcome: RunSummary) -> Iterator[str]:
    entries = outcome.entries
    present = [entry for entry in entries if entry.handed_in]
    counts = {
        "graded now": outcome.marked,
        "unchanged": len(present) - outcome.marked,
        "not handed in": len(entries) - len(present),
    }
    parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    yield f"{outcome.assignment.title}: {plural(len(entries), 'student')} ({parts})."
    if scores := [entry.score for entry in present if entry.score is not None]:
        top = outcome.assignment.max_score
        average, middle, full = mean(scores), median(scores), sum(score >= top for score in scores)
        yield f"Mean {average:.1f} and median {middle:.1f} of {number(top)}; {full:,} with full marks."
    if pending := [entry for entry in present if entry.score is None and not entry.fault]:
        yield f"{len(pending):,} still to be marked by hand, so with no total. See `tracemark review`."
    yield from _moves(outcome)
    if outcome.left:
        yield f"No longer in the class, so not in the gradebook: {first_few(outcome.left, MOST_NAMED)}."
    if flagged := [entry.student for entry in entries if entry.flagged and not entry.fault]:
        yield f"Flagged for you on the class page: {first_few(flagged, MOST_NAMED)}."
    yield from outcome.notices


def fault_lines(outcome: RunSummary) -> Iterator[str]:
    faults = outcome.faults
    yield (
        f"The grader failed on {plural(len(faults), 'submission')}, which the next run will try again. "
        "No zero was given."
    )
    yield from (f"  {entry.student}: {entry.fault}" for entry in faults[:MOST_NAMED])
    if len(faults) > MOST_NAMED:
        yield "  The class page lists the rest."


def sandbox_warnings(entries: Sequence[Entry]) -> list[str]:
    exposed = [entry for entry in entries if entry.missing_layers]
    gaps = " ".join(dict.fromkeys(gap for entry in exposed for gap in entry.missing_layers))
    return [f"{plural(len(exposed), 'submission')} ran without full confinement. {gaps}"] if exposed else []


def confinement_of(entries: Sequence[Entry]) -> list[str]:
    """The layers that were active for every submission that ran."""
    seen = {entry.confinement for entry in entries if entry.confinement or entry.missing_layers}
    return [layer for layer in min(seen, default=()) if all(layer in layers for layers in seen)]


def _moves(outcome: RunSummary) -> Iterator[str]:
    old = outcome.old_scores
    moved = [entry for entry in outcome.entries if old.get(entry.student, entry.score) != entry.score]
    if moved:
        yield f"{plural(len(moved), 'mark')} moved:"
        yield from (f"  {one.student}: {_mark(old[one.student])} -> {_mark(one.score)}" for one in moved)
    elif old:
        yield "No mark moved."


def _mark(score: float | None) -> str:
    return "no mark" if score is None else number(score)
