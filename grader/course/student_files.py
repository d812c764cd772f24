"""From a raw result to the two files that a student's folder holds."""

from dataclasses import replace

from pydantic import ValidationError

from grader.course.by_hand.merging import with_marks, work_of
from grader.course.lateness import composed
from grader.course.ledger import Entry, checksum, packed
from grader.course.overrides import checked_against_work
from grader.course.policy import final_task_scores
from grader.course.workers.work import ClassSetup, Graded, Order
from grader.grading.marker import Plan, faulty_result, result_of
from grader.report.student import student_page
from grader.report.summary import summarise
from grader.results import Failure, Marking, Result, TaskResult
from grader.submission import Submission

NOT_HANDED_IN = Failure(code="not-handed-in", fact="Nothing was handed in.")


def bare(submission: Submission) -> Submission:
    """The submission without the remarks from intake. `finished` adds them in each run."""
    return replace(submission, notes=(), flags=())


def parsed_result(stored: bytes | None) -> Result | None:
    try:
        return Result.model_validate_json(stored) if stored else None
    except ValidationError:
        return None


def reusable(order: Order) -> Result | None:
    result = parsed_result(order.stored)
    if result and result.fingerprint == order.fingerprint and not result.has_fault:
        return result
    return None


def absent_result(plan: Plan, order: Order) -> Result:
    tasks = [
        TaskResult(
            id=task.id,
            title=task.title,
            score=0,
            max_score=task.points,
            status="missing",
            failure=NOT_HANDED_IN,
        )
        for task in plan.assignment.tasks
    ]
    result = result_of(plan, bare(order.submission), Marking(tasks))
    return result.model_copy(update={"handed_in": False, "fingerprint": order.fingerprint})


def faulted(setup: ClassSetup, order: Order, cause: str) -> Graded:
    return finished(setup, order, faulty_result(setup.plan, bare(order.submission), cause))


def finished(setup: ClassSetup, order: Order, result: Result, missing_layers: tuple[str, ...] = ()) -> Graded:
    """The student's two files, after the policy.

    `result` is either a bare submission's, or one that was finished before.
    """
    submission, rows = order.submission, setup.policy.marks.get(composed(order.submission.student), ())
    marked = with_marks(_with_intake(result, submission), submission, rows, order.earlier_remarks)
    final = setup.policy.apply(marked, submission)
    if final.overrides or result.overrides:
        final = checked_against_work(final, order.submission.digest(), order.earlier_overrides)
    stored = final.model_dump_json().encode() + b"\n"
    report = student_page(final).encode(errors="backslashreplace")
    entry = Entry(
        student=final.student,
        name=final.name,
        handed_in=order.handed_in,
        score=final.score,
        raw_score=final.raw_score,
        penalty=final.lateness.penalty if final.lateness else 0,
        task_scores=final_task_scores(final),
        fault=_fault(final),
        work=work_of(submission),
        flagged=bool(final.flags),
        confinement=tuple(final.confinement),
        missing_layers=missing_layers,
        summary=packed(summarise(final)),
        fingerprint=order.fingerprint,
        stamp=order.stamp,
        result_checksum=checksum(stored),
        report_checksum=checksum(report),
    )
    return Graded(entry, stored, report)


def _with_intake(result: Result, submission: Submission) -> Result:
    old_notes, old_flags = result.intake_remarks
    return result.model_copy(
        update={
            "name": submission.name,
            "origin": submission.origin,
            "notes": [*submission.notes, *result.notes[old_notes:]],
            "flags": [*submission.flags, *result.flags[old_flags:]],
            "intake_remarks": (len(submission.notes), len(submission.flags)),
        }
    )


def _fault(result: Result) -> str:
    if not result.has_fault:
        return ""
    return " ".join(result.flags[result.intake_remarks[1] :]) or "A task could not be marked."
