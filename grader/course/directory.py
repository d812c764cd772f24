"""Finds the students whom a typed id stands for."""

from collections import defaultdict
from difflib import SequenceMatcher, get_close_matches

from grader.course.class_list import ClassList, Student
from grader.course.lateness import composed
from grader.course.matching import loose, owners_of, squashed


class Directory:
    def __init__(self, listed: ClassList) -> None:
        everyone = [*listed.removed, *listed.students]
        self._students = {composed(each.id): each for each in everyone}
        ids = {key: each.origin.ids for key, each in self._students.items()}
        self._owners = owners_of(ids) | {key: key for key in self._students}
        self._loosely = owners_of({key: map(loose, (key, *own)) for key, own in ids.items()})
        self._groups = {squashed(name): team for name, team in listed.groups.items()}
        self._members = defaultdict(list)
        for student in everyone:
            self._members[student.origin.team].append(student)

    def named(self, typed: str) -> list[Student]:
        """The student who alone has this id, or else the members of the group that has it."""
        key = self._owners.get(composed(typed)) or self._loosely.get(loose(typed))
        return [self._students[key]] if key else self.group_named(typed)

    def group_named(self, typed: str) -> list[Student]:
        team = self._groups.get(squashed(typed))
        return self._members[team] if team else []

    def teammates(self, student: Student) -> list[Student]:
        """Those who have one work with this student, the student included."""
        team = self._members[student.origin.team] if student.origin.team and student.hand_in else [student]
        return [each for each in team if each.work == student.work]

    def marked_as(self, student: Student) -> str:
        """The id under which markers know the work. A group's is marked once."""
        return min(each.marked_as for each in self.teammates(student))

    def nearest(self, typed: str) -> Student | None:
        """The student whose id is nearer than any other's to one that is nobody's, if it is near."""
        near = get_close_matches(typed, self._owners, n=2, cutoff=0.8)
        if len(near) == 2 and len({SequenceMatcher(None, each, typed).ratio() for each in near}) == 1:
            return None
        return self._students[self._owners[near[0]]] if near else None
