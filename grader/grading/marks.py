"""Turns outcomes into checks and a score."""

from collections import Counter
from collections.abc import Mapping

from grader.grading.attempts import Attempt
from grader.results import CheckResult

TITLES = {
    "edge-cases": "Handles the edge cases",
    "reopening": "Stays optimal when the heuristic is admissible but not consistent",
}


def check_results(attempt: Attempt, titles: Mapping[str, str]) -> list[CheckResult]:
    """A check earns its share only if it holds on every case that it covers."""
    kind, weights = attempt.judge.kind, attempt.judge.key.weights
    share = kind.task.points / sum(weights.values())
    failed = Counter(check for outcome in attempt.failures for check in outcome.failed)
    if attempt.runs[0].load_stop:
        failed.update(weights.keys() - failed.keys())
    groups = Counter(outcome.case.checks for outcome in attempt.outcomes)
    known = {**TITLES, **kind.checks, **titles}
    return [
        CheckResult(
            id=check,
            title=known.get(check, check.replace("-", " ").capitalize()),
            passed=not failed[check],
            score=0.0 if failed[check] else round(weight * share, 4),
            max_score=round(weight * share, 4),
            cases=max(failed[check], sum(count for checks, count in groups.items() if check in checks)),
            failed_cases=failed[check],
        )
        for check, weight in weights.items()
    ]


def score_of(checks: list[CheckResult], points: float) -> float:
    """Exactly the task's points where nothing was lost, however the shares were rounded."""
    if all(check.passed or not check.max_score for check in checks):
        return points
    return round(sum(check.score for check in checks), 4)
