"""What a worker does, in this process, in another or on another machine."""

import pickle
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

from grader.classroom.edition import check_edition, edition
from grader.classroom.finishing import absent_result, bare, faulted, finished, reusable
from grader.classroom.orders import Graded, Order, Setup
from grader.classroom.sandbox import Sandbox, this_sandbox
from grader.errors import GraderError, TracemarkError
from grader.grading.marker import Marker, describe_fault


class Desk:
    """Serves all the threads of one worker, with a warm marker for each that has code to run."""

    def __init__(self, setup: Setup, worker: str = "This machine") -> None:
        self._setup = setup
        self._worker = worker
        self._idle: list[Marker] = []
        self._open = True
        self._lock = threading.Lock()

    def grade(self, order: Order) -> Graded:
        """Raises only where this worker must not be used. Any other fault is that student's result."""
        if self._setup.require_sandbox and not self._setup.plan.assignment.is_written:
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
        runs_code = not (self._setup.plan.assignment.is_written or order.submission.refusal)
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
_desks: dict[str, Desk | TracemarkError] = {}


def open_desk(run: str, setup: bytes, worker: str = "This machine", wanted_edition: str = "") -> None:
    """Never raises: a worker that joins late has nobody to tell until it is given an order."""
    try:
        if wanted_edition:
            check_edition(edition(), wanted_edition, worker)
        _desks[run] = Desk(pickle.loads(setup), worker)
    except TracemarkError as refusal:
        _desks[run] = refusal
    except Exception as error:
        _desks[run] = GraderError(f"{worker} could not load the assignment: {describe_fault(error)}")


def grade_at_desk(run: str, order: bytes) -> Graded:
    """The order is pickled so that a worker of another edition is refused before it tries to read it."""
    desk = _desks.get(run, GraderError("A worker was never sent the assignment. Run again to carry on."))
    if isinstance(desk, TracemarkError):
        raise desk
    return desk.grade(pickle.loads(order))


def close_desk(run: str) -> None:
    if isinstance(desk := _desks.pop(run, None), Desk):
        desk.close()
