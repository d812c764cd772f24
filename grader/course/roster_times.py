"""Notices where a roster's times and the downloads are of different days.

Moodle gives the work in one file and its time in another, and either may be the fresher. So the folder
remembers the time with which each work was first seen.
"""

from collections.abc import Iterable, Iterator
from datetime import datetime

from grader.course.class_list import Student
from grader.course.contents import Contents
from grader.results import Hold

SHOWN = "%Y-%m-%d %H:%M"


class RosterTimes:
    def __init__(self, contents: Contents, students: Iterable[Student]) -> None:
        roster, rules = contents.roster, contents.rules
        self._is_moodle = bool(roster and roster.system == "moodle")
        self._has_times = bool(roster and any(each.submitted_at for each in roster.entries))
        self._charges = bool(rules and rules.percent(1))
        self.first_seen = dict(contents.decisions.times)
        for student in students:
            known = self.first_seen.get(student.id, {})
            if (time := self._time(student)) and student.work not in known and time not in known.values():
                self.first_seen[student.id] = known | {student.work: time}

    def holds(self, student: Student) -> Iterator[Hold]:
        member, time = student.member, self._time(student)
        first = self.first_seen.get(student.id, {}).get(student.work)
        if member and member.submitted_at and not member.is_draft and not student.hand_in:
            reason = "The roster says that work was handed in, and the folder has none."
            yield Hold(cause="later-work", reason=reason)
        elif time and first and time.timestamp() > first.timestamp():
            reason = f"Moodle has work of {time:{SHOWN}}, and the folder's is of {first:{SHOWN}}."
            yield Hold(cause="later-work", reason=reason)
        elif self._charges and member and member.unread_time and student.hand_in and not student.submitted_at:
            yield Hold(cause="due-time", reason="The roster's time for this work could not be read.")
        elif self._charges and time and time != first:
            yield Hold(cause="old-worksheet", reason="The worksheet gives the time of other work.")
        elif self._charges and self._is_untimed(student):
            yield Hold(cause="old-worksheet", reason="The worksheet gives no time for this work.")

    def _time(self, student: Student) -> datetime | None:
        """The time that Moodle's worksheet gives for work that came without one."""
        is_needed = self._is_moodle and student.hand_in and not student.hand_in.attempt.submitted_at
        return student.submitted_at if is_needed else None

    def _is_untimed(self, student: Student) -> bool:
        is_from_moodle = self._is_moodle and student.hand_in and student.origin.system == "moodle"
        return bool(is_from_moodle and self._has_times and student.member and not student.submitted_at)
