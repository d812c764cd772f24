"""Divides a class among its markers."""

from collections.abc import Collection, Mapping, Sequence
from typing import Literal

from pydantic import Field, ValidationError

from grader.course.folder import Folder
from grader.course.standing import ClassStanding
from grader.errors import InputError
from grader.record import Record
from grader.text import read_text


class Division(Record):
    """division.json."""

    format: Literal[1] = 1
    students: dict[str, list[str]] = Field(default_factory=dict)
    """Each marker's, in the order of their page. A group is there once."""

    def markers_of(self, standing: ClassStanding) -> dict[str, str]:
        """Each student's marker, if they have one."""
        markers = {id: marker for marker, share in self.students.items() for id in share}
        students = (each.student for each in standing.standings)
        return {each.id: markers.get(standing.directory.marked_as(each), "") for each in students}


def read_division(folder: Folder) -> Division:
    path = folder.division
    try:
        return Division.model_validate_json(read_text(path)) if path.exists() else Division()
    except ValidationError as error:
        raise InputError(
            f"{path}: damaged, or from a later Tracemark; delete it to divide afresh."
        ) from error


def divided(
    students: Sequence[str], markers: Sequence[str], old: Division, begun: Mapping[str, Collection[str]]
) -> Division:
    """A share for each marker. `begun` holds the students for whom each has saved anything.

    A student moves only if their marker has left, or to a marker who has just joined. The newcomer takes
    from the ends of the other pages, and nobody who has been begun.
    """
    left = dict.fromkeys(students)
    shares: dict[str, list[str]] = {marker: [] for marker in markers}
    for earlier in (old.students, begun):
        for marker in markers:
            shares[marker] += [student for student in earlier.get(marker, ()) if student in left]
            for student in shares[marker]:
                left.pop(student, None)
    for student in left:
        min(shares.values(), key=len).append(student)
    newcomers = [marker for marker in markers if marker not in old.students]
    spare = {
        marker: [each for each in shares[marker] if each not in begun.get(marker, ())] for marker in markers
    }
    while newcomers and (givers := [marker for marker in markers if spare[marker]]):
        giver = max(givers, key=lambda marker: len(shares[marker]))
        taker = min(newcomers, key=lambda marker: len(shares[marker]))
        if len(shares[giver]) <= len(shares[taker]) + 1:
            break
        shares[giver].remove(student := spare[giver].pop())
        shares[taker].append(student)
    return Division(students=shares)
