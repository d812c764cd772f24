"""What a worker does, in this process, in another or on another machine."""

import pickle
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from grader.course.confinement import Sandbox, this_sandbox
from grader.course.student_files import absent_result, bare, faulted, finished, reusable
from grader.course.workers.code_version import check_code_version, code_version
from grader.course.workers.work import ClassSetup, Graded, Order
from grader.errors import GraderError, TracemarkError
from grader.grading.marker import Marker, describe_fault


class Worker:
    """Serves all the threads of one worker, with a warm marker for each that has code to run."""

    def __init__(self, setup: ClassSetup, worker: str = "This machine") -> None:
        self._setup = setup
        self._worker = worker
        self._idle: list[Marker] = []
        self._open = True
        self._lock = threading.Lock()

    def grade(self, order: Order) -> Graded:
        """Grades one student.

        Raises only where this worker must not be used. Any other fault is that student's result.
        """
        if self._setup.require_sandbox and self._setup.plan.assignment.code_tasks:
            self._sandbox.require(self._worker)
        try:
            return self._graded(order)
        except Exception as error:
            return faulted(self._setup, order, describe_fault(error))

    def close(self) -> None:
        with self._lock:
            self._open = False
            while self._idle:
                self._idle.pop().close()

    def _graded(self, order: Order) -> Graded:
        setup = self._setup
        if not order.handed_in:
            return finished(setup, order, absent_result(setup.plan, order))
        if stored := reusable(order):
            gaps = self._gaps(order, stored.confinement)
            if not (gaps and setup.require_sandbox):
                return replace(finished(setup, order, stored, gaps), reused=True)
        with self._marker() as marker:
            result = marker.mark(bare(order.submission))
        return finished(setup, order, result, self._gaps(order, result.confinement))

    def _gaps(self, order: Order, active: list[str]) -> tuple[str, ...]:
        runs_code = self._setup.plan.assignment.code_tasks and not order.submission.refusal
        return self._sandbox.gaps(active) if runs_code else ()

    @cached_property
    def _sandbox(self) -> Sandbox:
        return this_sandbox()

    @contextmanager
    def _marker(self) -> Iterator[Marker]:
        with self._lock:
            marker = self._idle.pop() if self._idle else Marker(self._setup.plan)
        try:
            yield marker
        finally:
            with self._lock:
                if self._open:
                    self._idle.append(marker)
                else:
                    marker.close()


# A pool calls the functions below in its workers, with a name for the run: a cluster may serve several.
_workers: dict[str, Worker | TracemarkError] = {}


def open_worker(run: str, setup: bytes, worker: str = "This machine", wanted_version: str = "") -> None:
    """Readies this process for a run.

    Never raises: a worker that joins late has nobody to tell until it is given an order.
    """
    try:
        if wanted_version:
            check_code_version(code_version(), wanted_version, worker)
        _workers[run] = Worker(pickle.loads(setup), worker)
    except TracemarkError as refusal:
        _workers[run] = refusal
    except Exception as error:
        _workers[run] = GraderError(f"{worker} could not load the assignment: {describe_fault(error)}")


def grade_on_worker(run: str, order: bytes) -> Graded:
    """The order is pickled so that a worker of another version is refused before it tries to read it."""
    grader = _workers.get(run, GraderError("A worker was never sent the assignment. Run again to carry on."))
    if isinstance(grader, TracemarkError):
        raise grader
    return grader.grade(pickle.loads(order))


def close_worker(run: str) -> None:
    if isinstance(grader := _workers.pop(run, None), Worker):
        grader.close()
