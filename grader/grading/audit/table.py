"""What `audit` prints."""

from collections import Counter
from collections.abc import Sequence

from grader.grading.audit.findings import Finding, unsteady_marks
from grader.report.terminal import inert
from grader.text import listing, plural

MOST_CHECK_COLUMNS = 8
SIZE_LEGEND = "The number is the size of the case that a student would be shown."


def audit_text(
    findings: Sequence[Finding], secrets: int, strict: bool = False, slips: Sequence[str] = ()
) -> str:
    """The findings. `slips`, which tell of built-in mistakes, are gaps only if `strict`."""
    own = [each for each in findings if not each.other_secret and each.applies]
    parts = [_table([each for each in own if each.role == "mistake"])]
    if skipped := [each.name for each in findings if not each.applies]:
        parts.append(f"Ruled out by this assignment's tasks or conventions: {listing(skipped)}.")
    gaps, roles = _gaps(findings, secrets), Counter(each.role for each in own)
    unsteady = [f"{_who(finding)} {told}" for finding, told in unsteady_marks(findings)]
    doubts = [*unsteady, *slips]
    if strict:
        gaps += [f"Gap: {line}" for line in doubts]
    else:
        parts.append("\n".join(f"Warning: {line}" for line in doubts))
    tried = (
        f"the reference, {plural(roles['variant'], 'variant')}, {plural(roles['mistake'], 'mistake')} "
        f"and an untouched submission, under {plural(secrets, 'secret')}"
    )
    parts += ["\n".join(gaps), f"{plural(len(gaps), 'gap') if gaps else 'No gaps'} in {tried}."]
    if slips and not strict:
        parts.append(
            f'{plural(len(slips), "warning")} of a built-in mistake. `suite = "standard"` covers them all.'
        )
    return inert("\n\n".join(filter(None, parts)))


def _table(mistakes: Sequence[Finding]) -> str:
    """Mistakes against the checks that catch them."""
    checks = list(dict.fromkeys(check for each in mistakes for check in each.checks))
    is_grid = len(checks) <= MOST_CHECK_COLUMNS
    rows = [["Mistake", *(checks if is_grid else ["Caught by"]), "Named", "Counterexample"]]
    for each in mistakes:
        caught = ["x" if check in each.checks else "." for check in checks]
        named = "no" if each.gap else "yes" if each.costs_marks else "a note"
        size = "-" if each.size is None else str(each.size)
        rows.append([each.name, *(caught if is_grid else [", ".join(each.checks)]), named, size])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    legend = f"{'An x is a check that the mistake fails. ' if is_grid else ''}{SIZE_LEGEND}"
    return "\n".join([*lines, legend]) if mistakes else ""


def _who(sample: Finding) -> str:
    if sample.role == "text":
        return sample.name
    return (
        f"the {sample.role}" if sample.role in ("reference", "starter") else f"{sample.role} `{sample.name}`"
    )


def _idle_gaps(findings: Sequence[Finding]) -> list[str]:
    """A line for each task, about the idle code that earns most in it."""
    earning = [each for each in findings if each.role == "idle" and each.gap]
    most = {tuple(dict(each.scores)): each for each in sorted(earning, key=lambda each: each.scores)}
    return [f"Gap: {each.name} {each.gap}" for each in most.values()]


def _gaps(findings: Sequence[Finding], secrets: int) -> list[str]:
    by_sample: dict[tuple[str, str], list[Finding]] = {}
    for each in findings:
        if each.gap and each.role != "idle":
            by_sample.setdefault((each.role, each.name), []).append(each)
    lines = _idle_gaps(findings)
    for first, *others in by_sample.values():
        example = f", such as --secret {first.other_secret}" if first.other_secret else ""
        under = f" (Under {1 + len(others)} of {secrets} secrets{example}.)" if secrets > 1 else ""
        lines.append(f"Gap: {_who(first)} {first.gap}{under}")
    return lines
