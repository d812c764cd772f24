"""What the instructor can decide about a graded folder: to release held marks, or to take students out."""

from collections.abc import Callable, Sequence

from grader.course.class_list import Student
from grader.course.contents import read_contents
from grader.course.decisions import Decisions, write_decisions
from grader.course.folder import Folder
from grader.course.graded import opened, settle
from grader.course.holds import cause_named
from grader.course.standing import ClassStanding, class_standing
from grader.course.summary import Settled
from grader.errors import InputError
from grader.text import listing


def decide(folder: Folder, decision: Callable[[ClassStanding], Decisions]) -> Settled:
    with opened(folder) as record:
        write_decisions(folder, decision(class_standing(read_contents(folder, record))))
        return settle(folder, record)


def confirming(standing: ClassStanding, cause: str, typed: Sequence[str]) -> Decisions:
    """Releases the holds of one cause: those of the students named, or else all."""
    held = [(each, hold) for each in standing.standings for hold in each.result.holds]
    if cause not in (causes := dict.fromkeys(hold.cause for _, hold in held)):
        others = (
            f"The causes are {listing(f'`{each}`' for each in causes)}." if causes else "None is held at all."
        )
        raise InputError(f"{standing.contents.folder.path}: no mark is held for `{cause}`. {others}")
    if not cause_named(cause).is_confirmable:
        raise InputError(f"`{cause}` has no mark to confirm. {cause_named(cause).step}")
    chosen = {student.id for student in _named(standing, typed)}
    held = [
        (each, hold)
        for each, hold in held
        if hold.cause == cause and (each.student.id in chosen or not typed)
    ]
    if spare := chosen - {each.student.id for each, _ in held}:
        raise InputError(
            f"The mark of {listing(sorted(spare))} is not held for `{cause}`; nothing was changed."
        )
    added = {each.key_of(hold): f"{each.student.id}, {hold.cause}: {hold.reason}" for each, hold in held}
    return standing.decisions.model_copy(update={"confirmed": standing.decisions.confirmed | added})


def giving(standing: ClassStanding, work: str, owner: str) -> Decisions:
    """Says whose a hand-in is. It may be said again, to mend a slip."""
    hand_ins = standing.contents.hand_ins
    id = work if work in hand_ins else work.removeprefix("unmatched-")
    if id not in hand_ins:
        id = next((each.hand_in.student for each in _named(standing, [work]) if each.hand_in), "")
    members = [each.member for each in _named(standing, [owner]) if each.member]
    if not id or len(members) != 1:
        problem = f"--as: `{owner}` is not one student on the roster" if id else f"`{work}` has no work"
        raise InputError(f"{problem}; nothing was changed.")
    return standing.decisions.model_copy(
        update={"owners": standing.decisions.owners | {id: members[0].student}}
    )


def removing(standing: ClassStanding, typed: Sequence[str], undoes: bool) -> Decisions:
    named = {each.id: each.member.student if each.member else "" for each in _named(standing, typed)}
    removed = standing.decisions.removed | named
    if undoes:
        listed = set(filter(None, named.values()))
        removed = {id: member for id, member in removed.items() if id not in named and member not in listed}
    return standing.decisions.model_copy(update={"removed": removed})


def _named(standing: ClassStanding, typed: Sequence[str]) -> list[Student]:
    for id in typed:
        if not standing.directory.named(id):
            hint = f"; did you mean `{near.id}`?" if (near := standing.directory.nearest(id)) else "."
            raise InputError(f"{standing.contents.folder.path}: nobody has the id `{id}`{hint}")
    return [student for id in typed for student in standing.directory.named(id)]
