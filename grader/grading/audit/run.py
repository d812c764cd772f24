"""Grades every sample under every secret."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, replace

from grader.assignment.secret import derived
from grader.assignment.settings import Assignment
from grader.grading.audit.findings import Finding, finding_of
from grader.grading.audit.idle import idle_samples
from grader.grading.audit.shipped_samples import is_ruled_out
from grader.grading.marker import Marker, Plan
from grader.grading.planning import make_plan
from grader.grading.reference_runs import build_key
from grader.grading.samples import samples
from grader.progress import Progress, silent
from grader.results import Result
from grader.submission import Sample


@dataclass(frozen=True)
class Round:
    """One worker's share. Names do not depend on the secret, so other secrets check the marks alone."""

    assignment: Assignment
    secret: str
    is_own: bool
    share: slice


def audit(
    assignment: Assignment, secret: str, secrets: int = 1, jobs: int = 1, progress: Progress = silent
) -> list[Finding]:
    if not assignment.code_tasks and secrets == 1:
        jobs = 1  # starting a worker would take longer
    make_plan(assignment, secret)  # once, so that the workers find it in the cache
    rounds = [Round(assignment, secret, True, slice(place, None, jobs)) for place in range(jobs)]
    for place in range(1, secrets):
        rounds.append(Round(assignment, derived(secret, "audit", place).hex()[:16], False, slice(None)))
    findings = []
    with progress(len(rounds)) as advance:
        for found in _played(rounds, jobs):
            findings += found
            advance()
    ruled_out = {(each.role, each.name) for each in findings if not each.applies}
    kept = [each for each in findings if not each.other_secret or (each.role, each.name) not in ruled_out]
    return sorted(kept, key=lambda each: (each.role, each.name))


def _played(rounds: list[Round], jobs: int) -> Iterator[list[Finding]]:
    if jobs == 1:
        yield from map(_findings, rounds)
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(_findings, rounds)
    finally:
        pool.shutdown(cancel_futures=True)


def _findings(round: Round) -> list[Finding]:
    findings = []
    written = {task.id for task in round.assignment.questions}  # what a mistake costs depends on the sheet
    for sample, marked in _marked(round):
        finding = finding_of(sample, marked.tasks, marked.flags, named=round.is_own)
        finding = replace(finding, scores=tuple(each for each in finding.scores if each[0] not in written))
        if not round.is_own:
            finding = replace(finding, other_secret=round.secret)
        elif finding.gap and is_ruled_out(sample, round.assignment, round.secret):
            finding = replace(finding, gap="", applies=False)
        findings.append(finding)
    return findings


def _marked(round: Round) -> Iterator[tuple[Sample, Result]]:
    assignment, secret = round.assignment, round.secret
    if round.is_own or not assignment.code_tasks:
        plan = make_plan(assignment, secret)
    else:
        plan = Plan(assignment, secret, "", build_key(assignment, secret, explains=False))
    with Marker(plan, explains=round.is_own) as marker:
        for sample in samples(assignment, secret, plan.key.reference)[round.share]:
            yield sample, marker.mark(sample.submission, sample.affects)
    if round.is_own and assignment.code_tasks:
        with Marker(plan, explains=False) as marker:
            for sample in idle_samples(assignment, plan.key.reference)[round.share]:
                yield sample, marker.mark(sample.submission, sample.tasks)
