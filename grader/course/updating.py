"""Brings each student's files up to date, doing only what has changed since the last run."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import chain

from grader.course.by_hand.merging import remarks_in
from grader.course.folder import Folder, content_of, write_if_changed
from grader.course.lateness import composed
from grader.course.ledger import Entry, Ledger, checksum
from grader.course.student_files import faulted, parsed_result
from grader.course.workers.pool import Pool, dispatch
from grader.course.workers.work import ClassSetup, Graded, Order

WORKERS_DIED = "each worker that was given this submission died."


class Update:
    def __init__(self, folder: Folder, setup: ClassSetup, last: Ledger, advance: Callable[[], None]) -> None:
        self.entries: dict[str, Entry] = {}
        self.old_scores: dict[str, float | None] = {}
        """Of the students who had a result before, where it was made again."""
        self.marked = 0
        self._folder = folder
        self._setup = setup
        self._last = last.entries
        self._advance = advance

    def revise(self, orders: Iterable[Order], start: Callable[[], AbstractContextManager[Pool]]) -> None:
        """Grades the work that is out of date. `start` is called only if there is something to do."""
        stale = self._stale(orders)
        if (first := next(stale, None)) is None:
            return
        with start() as pool:
            for order, graded in dispatch(pool, chain([first], stale)):
                self._store(order, graded or faulted(self._setup, order, WORKERS_DIED))

    def _stale(self, orders: Iterable[Order]) -> Iterator[Order]:
        for order in orders:
            student = order.submission.student
            entry = self._last.get(student)
            stored = content_of(self._folder.result(student))
            intact = entry is not None and entry.result_checksum == checksum(stored)
            if entry and intact and self._still_holds(entry, order):
                self._enter(entry)
                continue
            if earlier := entry or parsed_result(stored):
                self.old_scores[student] = earlier.score
            policy = self._setup.policy
            by_hand = composed(student) in policy.overrides or composed(student) in policy.marks
            if by_hand and (result := parsed_result(stored)):
                order = replace(
                    order, earlier_overrides=tuple(result.overrides), earlier_remarks=remarks_in(result)
                )
            # A result that the ledger has not seen may be one that a run wrote before it was cut short.
            seen = entry is not None and entry.fingerprint == order.fingerprint and not entry.fault
            usable = stored and order.fingerprint.encode() in stored and (intact or not seen)
            yield replace(order, stored=stored) if usable else order

    def _still_holds(self, entry: Entry, order: Order) -> bool:
        return (
            entry.stamp == order.stamp
            and not entry.fault
            and self._folder.has_source(order.submission)
            and not (entry.missing_layers and self._setup.require_sandbox)
            and entry.report_checksum == checksum(content_of(self._folder.report(entry.student)))
        )

    def _store(self, order: Order, graded: Graded) -> None:
        student = order.submission.student
        write_if_changed(self._folder.result(student), graded.result)
        write_if_changed(self._folder.report(student), graded.report)
        self._folder.keep_source(order.submission)
        if order.handed_in and not graded.reused:
            self.marked += 1
        self._enter(graded.entry)

    def _enter(self, entry: Entry) -> None:
        self.entries[entry.student] = entry
        self._advance()
