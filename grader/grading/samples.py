"""Submissions whose right marks are known: the reference, its variants, the mistakes and the starter."""

from collections.abc import Mapping
from dataclasses import replace

from grader.assignment import solutions
from grader.assignment.settings import Assignment
from grader.grading.affected_tasks import affected_tasks
from grader.grading.planning import make_plan
from grader.submission import Sample, Submission


def samples(assignment: Assignment, secret: str, reference: str = "") -> list[Sample]:
    """Every sample. `reference` is the one of several that follows the conventions, where it is known."""
    if not assignment.questions:
        return _code_samples(assignment, secret, reference) if assignment.code_tasks else []
    from grader.kinds.worksheet import samples as worksheet

    written = worksheet.samples(assignment, secret)
    if not assignment.code_tasks:
        return written
    code = _code_samples(assignment, secret, reference)
    found = [
        _with_files(each, worksheet.right_answers(assignment, secret, each.submission.student))
        for each in code[:-1]
    ]
    names = {each.submission.student for each in code}
    found += [
        _with_files(each, code[0].submission.files)
        for each in written
        if each.submission.student not in names
    ]
    return [*found, _with_files(code[-1], written[-1].submission.files)]


def _with_files(sample: Sample, files: Mapping[str, bytes]) -> Sample:
    return replace(sample, submission=replace(sample.submission, files={**sample.submission.files, **files}))


def _code_samples(assignment: Assignment, secret: str, reference: str) -> list[Sample]:
    """The reference first, and the starter last."""
    model = solutions.reference_files(assignment, reference or _reference_in_force(assignment, secret))
    found = [Sample(Submission("reference", model), "reference")]
    for name, files in solutions.variant_files(assignment).items():
        found.append(
            Sample(Submission(name, files), "variant", tasks=solutions.attempted_tasks(assignment, files))
        )
    for planted in solutions.planted_mistakes(assignment):
        files = solutions.appended(assignment, model, planted.source)
        affects = affected_tasks(assignment, model, planted.source)
        found.append(Sample(Submission(planted.path.stem, files), "mistake", planted.id, affects=affects))
    return [*found, Sample(Submission("starter", untouched_files(assignment)), "starter")]


def untouched_files(assignment: Assignment) -> solutions.Files:
    """The starter, if the assignment has one."""
    has_starter = (
        "starter" in assignment.model_fields_set or (assignment.folder / assignment.starter).exists()
    )
    return solutions.starter_files(assignment) if has_starter else {}


def _reference_in_force(assignment: Assignment, secret: str) -> str:
    first, *others = solutions.references(assignment)
    return make_plan(assignment, secret).key.reference if others else first
