"""Brings a graded folder of format 1 to format 2.

Format 1 kept only each student's finished result and files. The judge's own result is worked back from
that, and class.json is written last, so an upgrade that is cut short begins again.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from grader.assignment.settings import Assignment, Deduction
from grader.course.by_hand.log import read_log
from grader.course.decisions import Decisions, write_decisions
from grader.course.folder import Batch, ClassRecord, Folder, checksum, content_of, write_if_changed
from grader.course.hand_ins import HandIn, Store, attempt_of, brief, work_of
from grader.course.input_files import course_files, located, relative
from grader.course.matching import loose
from grader.course.overrides import read_overrides
from grader.course.policy import NO_TIME, ONLY_MARKED
from grader.course.scheme import Part, Scheme, scheme_of
from grader.course.standing import override_key
from grader.course.student_files import Ledger, Written, write_ledger
from grader.course.tables import as_text, csv_text
from grader.errors import InputError
from grader.results import Result, TaskResult, total_of
from grader.storage import unsealed
from grader.submission import Submission

OUTDATED = "The work has changed since this override was made"
CANVAS_PREFIX = re.compile(r"(.*?)(_LATE|_late)?_\d+_(\d+_)?")
GIVE_TIMES = ("gradescope", "blackboard", "brightspace")


def old_secret_check(folder: Folder) -> str:
    """Format 1 kept it in its cache, which may have gone."""
    stored = unsealed(content_of(folder.ledger) or b"") or content_of(folder.private / "ledger.json")
    with suppress(ValueError, KeyError, TypeError):
        return str(json.loads(stored or b"")["secret_check"])
    return ""


def upgrade(folder: Folder, old: ClassRecord, assignment: Assignment | None) -> ClassRecord:
    """Rewrites a locked folder, and returns its new record."""
    store, results, hand_ins, digests = Store(folder), [], [], {}
    for result in _results(folder, old):
        results.append(brief(result))
        if result.handed_in:
            files = folder.kept_source(result.student)
            submission = _submission(result, files, assignment.documents if assignment else ())
            hand_ins.append(_hand_in(store, result, submission))
            if files or submission.refusal:
                digests[result.student] = (
                    replace(submission, student=result.student).digest(),
                    work_of(submission),
                )
    copies = Counter((each.attempt.origin.team, each.attempt.work) for each in hand_ins)
    for each in hand_ins:
        is_shared = bool(each.attempt.origin.team) and copies[each.attempt.origin.team, each.attempt.work] > 1
        store.write(
            each.model_copy(update={"attempts": [each.attempt.model_copy(update={"is_shared": is_shared})]})
        )
    now = {"format": 2, "scheme": _scheme(old, results, assignment), "secret_check": old_secret_check(folder)}
    now["downloads"] = [Batch(students=[each.student for each in hand_ins])]
    record = old.model_copy(update=now | dict(_lost_lists(folder, old, results)))
    write_decisions(folder, _decisions(folder, record, results, digests))
    folder.write_record(record)
    write_ledger(folder, Ledger(students={each.student: Written(score=each.score) for each in results}))
    (folder.private / "ledger.json").unlink(missing_ok=True)
    return record


def _results(folder: Folder, record: ClassRecord) -> Iterator[Result]:
    for student in record.students:
        try:
            yield Result.model_validate_json(folder.result(student).read_bytes())
        except (FileNotFoundError, ValidationError) as error:
            if record.finished:
                raise InputError(
                    f"{folder.result(student)}: missing or damaged. Restore it, or take `{student}` out of "
                    f"{folder.record} and grade their work again."
                ) from error


def _submission(result: Result, files: dict[str, bytes], documents: Sequence[str]) -> Submission:
    """What the download gave, as nearly as the result tells."""
    origin, (notes, flags) = replace(result.origin, disputed=False), result.intake_remarks
    refusals = (each.failure.fact for each in result.tasks if each.failure and each.failure.code == "refused")
    canvas = CANVAS_PREFIX.fullmatch(origin.prefix) if origin.system == "canvas" else None
    when = result.lateness.submitted_at if result.lateness else None
    if when and origin.system != "gradescope":  # the roster gave it, or it had no zone of its own
        when = when.replace(tzinfo=None) if origin.system in GIVE_TIMES else None
    return Submission(
        result.student.removeprefix("unmatched-") if result.origin.disputed else result.student,
        {name: content for name, content in files.items() if name not in documents},
        name=canvas[1] if canvas and not origin.team and not origin.is_anonymous else result.name,
        notes=tuple(result.notes[:notes]),
        flags=tuple(result.flags[:flags]),
        refusal=next(refusals, ""),
        submitted_at=when,
        marked_late=ONLY_MARKED in result.flags or bool(canvas and canvas[2]),
        origin=origin,
        documents={name: content for name, content in files.items() if name in documents},
    )


def _hand_in(store: Store, result: Result, submission: Submission) -> HandIn:
    judged = _judged(result)
    whole = judged.model_dump_json().encode() + b"\n"
    store.keep_result(submission.student, whole)
    attempt = attempt_of(submission, 0, needs_files=bool(submission.files))
    hand_in = HandIn(
        format=1,
        student=submission.student,
        attempts=[attempt],
        result=brief(judged),
        result_checksum=checksum(whole),
    )
    told: dict[str, object] = {"time_is_lost": result.origin.system in GIVE_TIMES and not result.lateness}
    if submission.files or submission.documents or submission.refusal:
        store.keep_files(submission)
    else:
        has_files = any(not each.failure or each.failure.code != "no-file" for each in result.tasks)
        told |= {"work": hand_in.stand_in, "is_gradable": has_files}
    return hand_in.model_copy(update={"attempts": [attempt.model_copy(update=told)]})


def _judged(result: Result) -> Result:
    """The result without what intake, markers and the policy added."""
    notes, flags = result.intake_remarks
    added = {
        NO_TIME,
        ONLY_MARKED,
        *(flag for task in result.tasks if task.by_hand for flag in task.by_hand.flags),
    }
    tasks = list(map(_automatic, result.tasks))
    return result.model_copy(
        update={
            "tasks": tasks,
            "score": total_of(tasks),
            "raw_score": total_of(tasks),
            "lateness": None,
            "overrides": [],
            "notes": result.notes[notes:],
            "flags": [
                each for each in result.flags[flags:] if each not in added and not each.startswith(OUTDATED)
            ],
            "intake_remarks": (0, 0),
        }
    )


def _automatic(task: TaskResult) -> TaskResult:
    if task.by_hand is None:
        return task
    before = {"score": task.by_hand.automatic_score, "status": task.by_hand.automatic_status, "by_hand": None}
    return task.model_copy(update=before)


def _scheme(record: ClassRecord, results: list[Result], assignment: Assignment | None) -> Scheme:
    """The assignment's, unless it has gone or changed. Then what the results tell of it."""
    tasks = results[0].tasks if results else []
    if assignment and (
        not tasks or scheme_of(assignment).points == {task.id: task.max_score for task in tasks}
    ):
        return scheme_of(assignment)
    parts = []
    for task in tasks:
        marked = [each for result in results for each in result.tasks if each.id == task.id]
        remarks = (remark for each in marked if each.by_hand for remark in each.by_hand.remarks)
        rubric = {
            each.rubric: Deduction(points=-each.adjustment, text=each.text) for each in remarks if each.rubric
        }
        is_by_hand = any(_automatic(each).status == "pending" for each in marked)
        parts.append(
            Part(id=task.id, title=task.title, points=task.max_score, is_by_hand=is_by_hand, rubric=rubric)
        )
    return Scheme(name=record.assignment, title=results[0].title if results else "", tasks=parts)


def _lost_lists(folder: Folder, record: ClassRecord, results: list[Result]) -> Iterator[tuple[str, str]]:
    """Writes the roster and the groups again from the results, where their files have gone."""
    listed = [each for each in results if not each.origin.disputed]
    tables: dict[str, list[tuple[str, ...]]] = {
        "roster": [
            ("student", "name", "user id"),
            *((each.student, as_text(each.name), next(iter(each.origin.ids), "")) for each in listed),
        ],
        "groups": [("student", "group"), *((each.student, as_text(each.origin.team)) for each in listed)],
    }
    for option, rows in tables.items():
        if (named := getattr(record, option)) and not located(folder, named).exists():
            write_if_changed(path := folder.private / f"{option}.csv", csv_text(rows).encode())
            yield option, relative(path, folder.path)


def _decisions(
    folder: Folder, record: ClassRecord, results: list[Result], digests: dict[str, tuple[str, str]]
) -> Decisions:
    """Keeps in doubt each row that was made for earlier work. `digests` has each work's old and new one."""
    assert record.scheme is not None
    paths, made_for = course_files(folder, record).paths, {}
    known = {loose(id): each for each in results for id in (*each.origin.ids, each.student)}
    for id, overrides in (
        read_overrides(paths["overrides"], record.scheme).items() if "overrides" in paths else ()
    ):
        if (result := known.get(loose(id))) and (
            doubts := [f for f in result.flags if f.startswith(OUTDATED)]
        ):
            stored = {(each.task, each.score, each.reason) for each in result.overrides}
            for each in overrides:
                is_doubted = any(f": it sets {each.task or 'the total'} to " in flag for flag in doubts)
                if is_doubted and (each.task, each.score, each.reason) in stored:
                    made_for[override_key(id, each)] = ["earlier"]
    for entry in read_log(folder, record.scheme).entries:
        if not entry.work and (result := known.get(loose(entry.student))) and result.student in digests:
            task = next((each for each in result.tasks if each.id == entry.task), None)
            for remark in task.by_hand.remarks if task and task.by_hand else ():
                is_mark = entry.kind == "mark" and (
                    remark.rubric in entry.rubric or remark.mark == entry.points is not None
                )
                is_comment = entry.kind == "comment" and (remark.adjustment, remark.text) == (
                    entry.adjustment,
                    entry.comment,
                )
                if (is_mark or is_comment) and remark.work != f"w{digests[result.student][0][:12]}":
                    made_for[entry.id] = [remark.work]
    return Decisions(made_for=made_for, old_works={f"w{old[:12]}": new for old, new in digests.values()})
