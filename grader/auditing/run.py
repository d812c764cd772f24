"""Grades every sample under every secret."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from dataclasses import dataclass, replace

from grader.assignment.samples import samples
from grader.assignment.secret import derived
from grader.assignment.settings import Assignment
from grader.auditing.borrowed import is_ruled_out
from grader.auditing.findings import Finding, finding_of
from grader.classroom.console import progress
from grader.classroom.local import cores
from grader.grading.examiner import CodeExaminer
from grader.grading.keying import build_key
from grader.grading.marker import Marker, Marking
from grader.grading.planning import make_plan
from grader.results import Result
from grader.submission import Sample


@dataclass(frozen=True)
class Round:
    """One worker's share. Names do not depend on the secret, so other secrets check the marks alone."""

    assignment: Assignment
    secret: str
    is_own: bool
    share: slice


def audit(assignment: Assignment, secret: str, secrets: int = 1, jobs: int | None = None) -> list[Finding]:
    jobs = 1 if assignment.is_written and secrets == 1 else jobs or cores()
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
    for sample, marked in _marked(round):
        finding = finding_of(sample, marked.tasks, marked.flags, named=round.is_own)
        if not round.is_own:
            finding = replace(finding, other_secret=round.secret)
        elif finding.gap and is_ruled_out(sample, round.assignment, round.secret):
            finding = replace(finding, gap="", applies=False)
        findings.append(finding)
    return findings


def _marked(round: Round) -> Iterator[tuple[Sample, Result | Marking]]:
    assignment, secret = round.assignment, round.secret
    if assignment.is_written:
        with Marker(make_plan(assignment, secret)) as marker:
            for sample in samples(assignment, secret)[round.share]:
                yield sample, marker.mark(sample.submission)
        return
    key = make_plan(assignment, secret).key if round.is_own else build_key(assignment, secret, explains=False)
    assert key is not None
    with closing(CodeExaminer(assignment, key, explains=round.is_own)) as examiner:
        for sample in samples(assignment, secret, key.reference)[round.share]:
            yield sample, examiner.examine(sample.submission, sample.affects)
