"""From the mark for the work to the final one: overrides, and the late penalty."""

from collections.abc import Sequence

from grader.course.lateness import LateRules, Timing
from grader.results import Lateness, Override, Result

NO_TIME = "The download does not say when this was handed in, so no late penalty was taken."
ONLY_MARKED = (
    "Marked late, with no time: charged `marked_late_days` of the policy, unless it has an extension."
)


def with_policy(
    result: Result, overrides: Sequence[Override], rules: LateRules | None, timing: Timing
) -> Result:
    """The result with its final score. A task's override comes before the penalty, and the total's after."""
    result = result.model_copy(update={"overrides": list(overrides)})
    scores = final_task_scores(result).values()
    earned = None if None in scores else round(sum(score or 0.0 for score in scores), 6)
    lateness = _lateness(result, rules, timing, earned or 0.0)
    total = next((override.score for override in overrides if not override.task), None)
    if lateness and lateness.penalty and total is not None:
        note = "The total was set by hand, so no penalty was taken from it."
        lateness = lateness.model_copy(update={"penalty": 0.0, "note": note})
    if total is None and earned is not None:
        total = round(earned - lateness.penalty, 6) if lateness else earned
    flags = result.flags
    if lateness and lateness.submitted_at is None:
        flags = [*flags, ONLY_MARKED if timing.marked_late else NO_TIME]
    return result.model_copy(update={"score": total, "lateness": lateness, "flags": flags})


def _lateness(result: Result, rules: LateRules | None, timing: Timing, earned: float) -> Lateness | None:
    if rules is None or not result.handed_in:
        return None
    if lateness := rules.lateness(timing, earned, result.max_score):
        return lateness
    # Canvas marks late work, so there no mark means on time.
    return None if result.origin.system == "canvas" else Lateness(note=NO_TIME)


def final_task_scores(result: Result) -> dict[str, float | None]:
    """By task id, after overrides and before any late penalty."""
    by_hand = {override.task: override.score for override in result.overrides}
    return {task.id: by_hand.get(task.id, task.score) for task in result.tasks}
