"""Adds a download to what a folder keeps, and grades the work that has no result of today's plan."""

from collections.abc import Callable
from contextlib import AbstractContextManager

from grader.course.folder import Batch, ClassRecord, Folder, checksum
from grader.course.hand_ins import HandIn, Store, attempt_of
from grader.course.intake.download import Download
from grader.course.workers.pool import Pool, dispatch
from grader.course.workers.work import ClassSetup, Graded
from grader.grading.marker import faulty_result
from grader.progress import Progress

WORKERS_DIED = "each worker that was given this submission died."


class Update:
    def __init__(
        self, folder: Folder, record: ClassRecord, hand_ins: dict[str, HandIn], setup: ClassSetup
    ) -> None:
        self.record = record
        self.marked: set[str] = set()
        self._folder, self._store = folder, Store(folder)
        self._hand_ins = dict(hand_ins)
        self._setup = setup
        self._has_begun = False

    def take_in(self, download: Download, source: str, is_latest: bool) -> None:
        """Keeps the download's work beside all that came before. `source` says where the download is."""
        batch = Batch(students=download.students, notices=download.notices, strays=download.strays)
        earlier = [each for each in self.record.downloads if not set(each.students) <= set(batch.students)]
        self.record = self.record.model_copy(update={"downloads": [*earlier, batch]})
        arrivals = (attempt.arrival for each in self._hand_ins.values() for attempt in each.attempts)
        arrival, needs_files = max(arrivals, default=0) + 1, bool(self._setup.plan.assignment.files)
        for student in download.students:
            submission = download.submission(student)
            self._store.keep_files(submission)
            attempt = attempt_of(submission, arrival, needs_files)
            known = self._hand_ins.get(student) or HandIn(
                format=1, student=student, attempts=[attempt], since=arrival
            )
            self._keep(known.with_attempt(attempt, source, is_latest))

    def mark(self, start: Callable[[], AbstractContextManager[Pool]], progress: Progress) -> None:
        """Grades the work that is out of date. `start` is called only if there is something to do."""
        stale = [each for each in self._hand_ins.values() if self._is_stale(each)]
        if not (stale := [each for each in stale if self._store.submission(each)]):
            return
        plan = self._setup.plan
        with start() as pool, progress(len(stale)) as advance:
            self._begin()
            for order, graded in dispatch(pool, filter(None, map(self._store.submission, stale))):
                self._keep_result(
                    order.student, graded or Graded.of(faulty_result(plan, order, WORKERS_DIED))
                )
                advance()

    def _is_stale(self, hand_in: HandIn) -> bool:
        return (
            hand_in.result is None
            or hand_in.result.has_fault
            or hand_in.plan != self._setup.plan.digest
            or bool(hand_in.missing_layers and self._setup.require_sandbox)
            or self._store.whole_result(hand_in) is None
        )

    def _keep_result(self, student: str, graded: Graded) -> None:
        self._store.keep_result(student, graded.whole)
        judged = {"result": graded.result, "result_checksum": checksum(graded.whole)}
        ran = {"plan": self._setup.plan.digest, "missing_layers": graded.missing_layers}
        self._keep(self._hand_ins[student].model_copy(update=judged | ran))
        self.marked.add(student)

    def _keep(self, hand_in: HandIn) -> None:
        if hand_in != self._hand_ins.get(hand_in.student):
            self._begin()
            self._store.write(hand_in)
            self._hand_ins[hand_in.student] = hand_in

    def _begin(self) -> None:
        """Says that the folder is changing, so that nothing is exported if the run is cut short."""
        if not self._has_begun:
            self._folder.write_record(self.record.model_copy(update={"finished": False}))
            self._has_begun = True
