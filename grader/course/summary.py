"""What a command did to a graded folder, and how it is put to the instructor."""

import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import mean, median

from grader.course.by_hand.division import read_division
from grader.course.hand_ins import HandIn
from grader.course.holds import held_by_cause
from grader.course.standing import ClassStanding
from grader.text import first_few, number, plural

MOST_NAMED = 10
MOST_REASONS = 5


@dataclass(frozen=True)
class Settled:
    standing: ClassStanding
    old_scores: dict[str, float | None]
    """Of the students whose files were written again."""
    unwritten: dict[str, str]
    """Why a student has no report."""
    marked: frozenset[str] = frozenset()
    """The hand-ins that were run or read, rather than found unchanged."""

    @property
    def faults(self) -> dict[str, str]:
        """By student, what went wrong in the grader."""
        holds = ((each.student.id, hold) for each in self.standing.standings for hold in each.result.holds)
        return self.unwritten | {id: hold.reason for id, hold in holds if hold.cause == "grader-fault"}


def summary_lines(outcome: Settled) -> Iterator[str]:
    scheme, standings = outcome.standing.contents.scheme, outcome.standing.standings
    present = [each.result for each in standings if each.student.hand_in]
    marked = sum(each.student.hand_in.student in outcome.marked for each in standings if each.student.hand_in)
    counts = {
        "graded now": marked,
        "unchanged": len(present) - marked,
        "not handed in": len(standings) - len(present),
    }
    parts = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    yield f"{scheme.title}: {plural(len(standings), 'student')} ({parts})."
    if scores := [each.score for each in present if each.score is not None]:
        top = scheme.max_score
        average, middle, full = mean(scores), median(scores), sum(score >= top for score in scores)
        yield f"Mean {average:.1f} and median {middle:.1f} of {number(top)}; {full:,} with full marks."
    yield from move_lines(outcome)
    if removed := [each.id for each in outcome.standing.removed]:
        yield f"Taken out, so not in the gradebook: {first_few(removed, MOST_NAMED)}."
    if flagged := [each.student.id for each in standings if each.result.flags and not each.result.holds]:
        yield f"Flagged for you on the class page: {first_few(flagged, MOST_NAMED)}."
    yield from outcome.standing.notices
    yield from hold_lines(outcome.standing)


def hold_lines(standing: ClassStanding) -> Iterator[str]:
    """Why marks are held, and the step that releases them."""
    folder, results = standing.contents.folder, [each.result for each in standing.standings]
    for held in held_by_cause(results, read_division(folder).markers_of(standing)):
        yield f"HELD, {plural(len(held.students), 'mark')}. {held.title}:"
        for reason, students in list(held.reasons.items())[:MOST_REASONS]:
            yield f"  {first_few(students, MOST_NAMED)}: {reason}"
        if len(held.reasons) > MOST_REASONS:
            yield "  The class page lists the rest."
        yield f"  To release: {held.step.replace('DIR', shlex.quote(str(folder.path)))}"


def move_lines(outcome: Settled) -> Iterator[str]:
    old, results = outcome.old_scores, (each.result for each in outcome.standing.standings)
    if moved := [each for each in results if old.get(each.student, each.score) != each.score]:
        yield f"{plural(len(moved), 'mark')} moved:"
        yield from (f"  {one.student}: {_mark(old[one.student])} -> {_mark(one.score)}" for one in moved)
    elif old:
        yield "No mark moved."


def fault_lines(outcome: Settled) -> Iterator[str]:
    faults = outcome.faults
    yield (
        f"The grader failed on {plural(len(faults), 'submission')}, which the next run will try again. "
        "No zero was given."
    )
    yield from (f"  {student}: {fault}" for student, fault in list(faults.items())[:MOST_NAMED])
    if len(faults) > MOST_NAMED:
        yield "  The class page lists the rest."


def sandbox_warnings(standing: ClassStanding) -> list[str]:
    exposed = [each for each in _counted(standing) if each.missing_layers]
    gaps = " ".join(dict.fromkeys(gap for each in exposed for gap in each.missing_layers))
    return [f"{plural(len(exposed), 'submission')} ran without full confinement. {gaps}"] if exposed else []


def confinement_of(standing: ClassStanding) -> list[str]:
    """The layers that were active for every submission that ran."""
    seen = {
        tuple(each.result.confinement)
        for each in _counted(standing)
        if each.result and (each.result.confinement or each.missing_layers)
    }
    return [layer for layer in min(seen, default=()) if all(layer in layers for layers in seen)]


def _counted(standing: ClassStanding) -> list[HandIn]:
    hand_ins = filter(None, (each.student.hand_in for each in standing.standings))
    return list({each.student: each for each in hand_ins}.values())


def _mark(score: float | None) -> str:
    return "no mark" if score is None else number(score)
