"""Submissions whose right marks are known: the reference, its variants, the mistakes and the starter."""

from grader.assignment import solutions
from grader.assignment.affected import affected_tasks
from grader.assignment.settings import Assignment
from grader.submission import Sample, Submission


def samples(assignment: Assignment, secret: str, reference: str = "") -> list[Sample]:
    """`reference` is the one of several that follows the conventions, where the caller knows it."""
    if assignment.is_written:
        from grader.questions.samples import samples as written_samples

        return written_samples(assignment, secret)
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
    return [*found, Sample(Submission("starter", solutions.starter_files(assignment)), "starter")]


def _reference_in_force(assignment: Assignment, secret: str) -> str:
    from grader.grading.planning import make_plan

    first, *others = solutions.references(assignment)
    key = make_plan(assignment, secret).key if others else None
    return key.reference if key else first
