"""Works out each student's standing from all that the folder holds. Every command and page starts here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime

from grader.course.by_hand.entries import Entry
from grader.course.by_hand.merging import with_marks
from grader.course.class_list import Student, class_list
from grader.course.contents import Contents
from grader.course.decisions import Decisions, digest
from grader.course.directory import Directory
from grader.course.holds import cause_named
from grader.course.lateness import Timing
from grader.course.policy import final_task_scores, with_policy
from grader.course.roster_times import RosterTimes
from grader.course.scheme import Scheme
from grader.errors import InputError
from grader.results import Failure, Hold, Override, Result, Status, TaskResult, total_of
from grader.text import listing, number

NOT_HANDED_IN = Failure(code="not-handed-in", fact="Nothing was handed in.")


@dataclass(frozen=True)
class Standing:
    student: Student
    result: Result
    """Without pictures. The mark is final if this has no holds, and it has a score only then."""
    entries: list[Entry]
    """All that markers have said of the work."""

    def key_of(self, hold: Hold) -> str:
        """What is confirmed: other work, or another reason, is held afresh."""
        return digest(self.student.id, self.student.work, hold.cause, hold.reason)


@dataclass(frozen=True)
class ClassStanding:
    contents: Contents
    standings: list[Standing]
    """In order of id."""
    removed: list[Student]
    directory: Directory
    notices: list[str]
    typed_notices: list[str]
    """Those of the notices that are about a row which was typed, and not applied."""
    decisions: Decisions
    """The folder's, with the work that each new row was made for."""


def class_standing(contents: Contents) -> ClassStanding:
    listed = class_list(
        contents.hand_ins, contents.downloads, contents.roster, contents.groups, contents.decisions
    )
    typed = _Typed(contents, Directory(listed))
    times = RosterTimes(contents, listed.students)
    for student in listed.students:
        student.holds += times.holds(student)
    standings = [_standing(contents, student, typed.of[student.id]) for student in listed.students]
    standings = _with_teams_compared(standings, typed.directory)
    notices = [
        *contents.files.notices,
        *(notice for batch in contents.downloads for notice in batch.notices),
        *listed.notices,
        *typed.notices,
    ]
    return ClassStanding(
        contents,
        [_final_or_held(each, contents.decisions) for each in standings],
        listed.removed,
        typed.directory,
        list(dict.fromkeys(notices)),
        list(dict.fromkeys(typed.notices)),
        contents.decisions.model_copy(update={"made_for": typed.made_for, "times": times.first_seen}),
    )


@dataclass
class _Own:
    """What people have typed or marked for one student."""

    extension: datetime | int | None = None
    overrides: dict[str, Override] = field(default_factory=dict)
    entries: list[Entry] = field(default_factory=list)
    holds: list[Hold] = field(default_factory=list)


def override_key(typed_id: str, override: Override) -> str:
    return digest(typed_id, override.task, override.score, override.reason)


class _Typed:
    """Gives each extension, override and mark by hand to the students that it is for."""

    def __init__(self, contents: Contents, directory: Directory) -> None:
        self.directory = directory
        self.of: dict[str, _Own] = defaultdict(_Own)
        self.made_for = dict(contents.decisions.made_for)
        self.notices: list[str] = []
        self._contents = contents
        self._found: dict[tuple[str, str], list[Student]] = {}
        self._give_extensions()
        self._give_overrides()
        self._give_entries()

    def _give_extensions(self) -> None:
        for id, extension in self._contents.rules.extensions.items() if self._contents.rules else ():
            for student in self._named("extension", id):
                if self.of[student.id].extension not in (None, extension):
                    raise _given_twice("extensions", id, student)
                self.of[student.id].extension = extension

    def _give_overrides(self) -> None:
        for id, overrides in self._contents.overrides.items():
            students = self._named("override", id)
            for override, student in ((one, student) for one in overrides for student in students):
                work = self._work(override_key(id, override), student, students)
                tied = override.model_copy(update={"work": work})
                earlier = self.of[student.id].overrides.setdefault(override.task, tied)
                if (earlier.score, earlier.reason) != (override.score, override.reason):
                    raise _given_twice("overrides", id, student)

    def _give_entries(self) -> None:
        log, renamed = self._contents.log, self._contents.decisions.old_works
        borrowed = defaultdict(list)
        for entry in log.entries:
            if entry.task not in self._contents.scheme.points:
                self.notices.append(
                    f"The marks by hand for `{entry.task}` were not applied: no task has that id."
                )
                continue
            named = self._named("marking", entry.student)
            team = {each.id: each for student in named for each in self.directory.teammates(student)}
            for student in team.values():
                work = renamed.get(entry.work, entry.work) or self._work(entry.id, student, named)
                tied = entry if work == entry.work else entry.model_copy(update={"work": work})
                if entry.id not in log.personal or any(student is each for each in named):
                    self.of[student.id].entries.append(tied)
                elif entry.kind == "mark":
                    borrowed[student.id, entry.task].append(tied)
        for (id, task), marks in borrowed.items():  # a group is marked once, unless each member was
            if not any(each.kind == "mark" and each.task == task for each in self.of[id].entries):
                self.of[id].entries += marks
        for id, files in log.saved_twice.items():
            for student in (
                each for one in self.directory.named(id) for each in self.directory.teammates(one)
            ):
                self.of[student.id].holds.append(Hold(cause="two-saves", reason=f"{files} differ here."))

    def _work(self, key: str, student: Student, everyone: Sequence[Student]) -> str:
        """The work that a typed row was made for: what stood when it was first read."""
        works = self.made_for.setdefault(key, sorted({each.work for each in everyone}))
        is_same = student.work in works or (student.hand_in and student.hand_in.stand_in in works)
        return student.work if is_same else works[0]

    def _named(self, what: str, id: str) -> list[Student]:
        """Those whom the id names. Anyone else whom it may have been meant for is held."""
        if (what, id) in self._found:
            return self._found[what, id]
        students = self._found[what, id] = self.directory.named(id)
        group = self.directory.group_named(id)
        if not students:
            near = self.directory.nearest(id)
            hint = f"; did you mean `{near.id}`?" if near else "."
            self.notices.append(f"The {what} for `{id}` was not applied: nobody has that id{hint}")
            doubted, reason = (
                [near] if near else [],
                f"The {what} for `{id}`, which is nobody's id, may be theirs.",
            )
        elif group and not any(students[0] is each for each in group):
            doubted, reason = [*students, *group], f"The {what} for `{id}` names both a student and a group."
        else:
            doubted, reason = [], ""
        for student in doubted:
            self.of[student.id].holds.append(Hold(cause="unclear-id", reason=reason))
        return students


def _given_twice(what: str, given: str, student: Student) -> InputError:
    return InputError(
        f"The {what} name the student {student.id} under two ids, and disagree; "
        f"keep the line for `{given}` or the other one."
    )


def _standing(contents: Contents, student: Student, own: _Own) -> Standing:
    """The student's result with every reason to hold it, before any is released."""
    judged = judged_result(contents.scheme, student)
    marked, task_holds = with_marks(judged, contents.scheme, own.entries, contents.log.sources)
    attempt, member = student.hand_in and student.hand_in.attempt, student.member
    timing = Timing(
        student.submitted_at,
        bool(attempt and attempt.marked_late),
        own.extension,
        member.due if member else None,
    )
    result = with_policy(marked, list(own.overrides.values()), contents.rules, timing)
    set_anew = {task for task, override in own.overrides.items() if override.work == student.work}
    holds = [
        *judged.holds,
        *student.holds,
        *own.holds,
        *(hold for task, found in task_holds.items() if task not in set_anew for hold in found),
        *_outdated_overrides(marked, own, student.work),
        *_doubts_of_time(contents, student, result, own),
    ]
    if contents.is_outdated:
        holds.append(Hold(cause="assignment-changed", reason="This was graded before the change."))
    holds += _missing_scores(result, holds)
    if "" in set_anew:
        holds = [hold for hold in holds if not cause_named(hold.cause).is_about_number]
    return Standing(student, result.model_copy(update={"holds": list(dict.fromkeys(holds))}), own.entries)


def judged_result(scheme: Scheme, student: Student) -> Result:
    """What the judge said of the work, as this student's."""
    hand_in = student.hand_in
    if hand_in is None:
        result = _blank(scheme, 0, "missing", NOT_HANDED_IN).model_copy(update={"handed_in": False})
    elif hand_in.result and {task.id: task.max_score for task in hand_in.result.tasks} == scheme.points:
        result = hand_in.result
    else:
        hold = Hold(cause="not-graded", reason="The folder does not have this work's files.")
        result = _blank(scheme, None, "pending", None).model_copy(update={"holds": [hold]})
    notes, flags = (hand_in.attempt.notes, hand_in.attempt.flags) if hand_in else ((), ())
    return result.model_copy(
        update={
            "student": student.id,
            "name": student.name,
            "origin": student.origin,
            "work": student.work,
            "notes": [*notes, *student.flags, *result.notes],
            "flags": [*flags, *student.flags, *result.flags],
            "intake_remarks": (len(notes) + len(student.flags), len(flags) + len(student.flags)),
        }
    )


def _blank(scheme: Scheme, score: float | None, status: Status, failure: Failure | None) -> Result:
    tasks = [
        TaskResult(
            id=task.id, title=task.title, score=score, max_score=task.points, status=status, failure=failure
        )
        for task in scheme.tasks
    ]
    return Result(
        assignment=scheme.name,
        title=scheme.title,
        student="",
        score=total_of(tasks),
        raw_score=total_of(tasks),
        max_score=scheme.max_score,
        tasks=tasks,
    )


def _outdated_overrides(marked: Result, own: _Own, work: str) -> Iterator[Hold]:
    earned = {"": marked.raw_score} | {task.id: task.score for task in marked.tasks}
    for task, override in own.overrides.items():
        if override.work != work:
            score = earned[task]
            now = "" if score is None else f", and the work now earns {number(score)}"
            sets = f"sets {f'`{task}`' if task else 'the total'} to {number(override.score)}"
            yield Hold(cause="other-work", reason=f"The work has changed since an override. It {sets}{now}.")


def _doubts_of_time(contents: Contents, student: Student, result: Result, own: _Own) -> Iterator[Hold]:
    unclear = student.member and student.member.unclear_due
    if unclear and own.extension is None and result.lateness and result.lateness.penalty:
        yield Hold(cause="due-time", reason=f"The work is late, unless `{unclear}` is an extension.")
    if (
        contents.rules
        and student.hand_in
        and student.hand_in.attempt.time_is_lost
        and not student.submitted_at
    ):
        yield Hold(cause="due-time", reason="This was graded with no policy, and its time was not kept.")


def _missing_scores(result: Result, holds: Sequence[Hold]) -> Iterator[Hold]:
    scores = final_task_scores(result)
    blank = [task for task in result.tasks if scores[task.id] is None]
    if any(task.status == "error" for task in blank):
        cause = " ".join(result.flags[result.intake_remarks[1] :]) or "A task could not be marked."
        yield Hold(cause="grader-fault", reason=cause)
    elif blank and not any(hold.cause in ("marks-conflict", "not-graded") for hold in holds):
        yield Hold(cause="unmarked", reason=f"There is no mark for {listing(f'`{t.id}`' for t in blank)}.")


def _with_teams_compared(standings: list[Standing], directory: Directory) -> list[Standing]:
    """Holds teammates whose one work was marked twice, with two results."""
    marks = {
        each.student.id: tuple(
            task.score for task in each.result.tasks if task.by_hand and task.by_hand.automatic_score is None
        )
        for each in standings
    }
    compared = []
    for each in standings:
        team = {one.id: marks[one.id] for one in directory.teammates(each.student) if one.id in marks}
        known = {
            id: sum(score or 0 for score in scores)
            for id, scores in team.items()
            if scores and None not in scores
        }
        if len(set(known.values())) > 1:
            told = listing(f"{number(points)} for {id}" for id, points in known.items())
            hold = Hold(cause="teammates-differ", reason=f"The marks by hand are {told}.")
            each = replace(each, result=each.result.model_copy(update={"holds": [*each.result.holds, hold]}))
        compared.append(each)
    return compared


def _final_or_held(standing: Standing, decisions: Decisions) -> Standing:
    result = standing.result
    if not result.holds:
        return standing
    holds = [hold for hold in result.holds if standing.key_of(hold) not in decisions.confirmed]
    totals = {"score": None, "raw_score": None} if holds else {}
    return replace(standing, result=result.model_copy(update={"holds": holds, **totals}))
