"""Warns of cases on which a submission that is right but slow may run for minutes."""

from grader.grading.marker import Plan
from grader.kinds.registry import kind_of

SLOW_SECONDS = 120


def slow_case_warnings(plan: Plan) -> list[str]:
    """A sentence for each task that has such a case, about its slowest."""
    if plan.key is None:
        return []
    warnings = []
    for task in plan.assignment.tasks:
        kind, key = kind_of(task, plan.assignment), plan.key.tasks[task.id]
        allowed = [(kind.seconds(case.content), case.family) for case in (*key.public, *key.hidden)]
        seconds, family = max(allowed)
        seconds *= plan.assignment.limits.time
        if seconds >= SLOW_SECONDS:
            warnings.append(
                f"a case of `{task.id}` ({family}) lets one submission run for {seconds / 60:,.0f} minutes. "
                "Make the case smaller, or lower `limits.time`."
            )
    return warnings
