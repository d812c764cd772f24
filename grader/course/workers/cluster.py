"""Workers on a dask.distributed cluster."""

import hashlib
import logging
import pickle
import platform
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, WorkerPlugin

from grader.course.workers.code_version import check_code_version, code_version
from grader.course.workers.pool import Pool
from grader.course.workers.work import ClassSetup, Graded, Order
from grader.course.workers.worker import close_worker, grade_on_worker, open_worker
from grader.errors import GraderError, InputError

PATIENCE = 30
"""Seconds to wait for a scheduler that has no worker."""
CONNECTION_SECONDS = 10


class PlanPlugin(WorkerPlugin):
    """Carries the plan to each worker once, those that join later included."""

    def __init__(self, name: str, setup: ClassSetup) -> None:
        self.name = name
        self.code_version = code_version()
        self.setup_bytes = pickle.dumps(setup.portable())

    def setup(self, worker: Any) -> None:
        open_worker(self.name, self.setup_bytes, f"Worker {worker.address}", self.code_version)

    def teardown(self, worker: Any) -> None:
        close_worker(self.name)


@contextmanager
def cluster_pool(setup: ClassSetup, address: str, out: Path) -> Iterator[Pool]:
    # Named for the folder, so that the next run there replaces the workers that a killed one left behind.
    name = "tracemark-" + hashlib.sha256(ascii((platform.node(), out.resolve())).encode()).hexdigest()[:16]
    with _connected(address) as client:
        _check_scheduler(client, address)
        _check_workers(client)
        try:
            client.register_plugin(PlanPlugin(name, setup))
            yield Cluster(client, address, name)
        finally:
            if client.status == "running":
                with suppress(Exception):  # must not hide what ended the run
                    client.unregister_worker_plugin(name)


class Cluster:
    def __init__(self, client: Any, address: str, grader: str) -> None:
        self._client = client
        self._executor = client.get_executor(pure=False)
        self._address = address
        self._grader = grader
        self._threads = 0
        self._counted_at = -float("inf")

    def submit(self, order: Order) -> Future[Graded]:
        self._check_connection()
        future: Future[Graded] = self._executor.submit(grade_on_worker, self._grader, pickle.dumps(order))
        return future

    def size(self) -> int:
        if time.monotonic() > self._counted_at + 1:
            self._threads = self._count_threads()
            self._counted_at = time.monotonic()
        return self._threads

    def outcome(self, future: Future[Graded]) -> Graded | None:
        if future.cancelled() or isinstance(future.exception(), KilledWorker):
            return None
        return future.result()

    def _count_threads(self) -> int:
        deadline = time.monotonic() + PATIENCE
        while True:
            self._check_connection()
            if threads := sum(self._client.nthreads().values()):
                return int(threads)
            if time.monotonic() > deadline:
                raise GraderError(f"{self._address}: the scheduler has had no worker for {PATIENCE} seconds.")
            time.sleep(0.2)

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise GraderError(f"{self._address}: lost the scheduler. Run again to carry on.")


def _connected(address: str) -> Any:
    # It logs a stack trace for a lost connection, which `Cluster` reports in a line.
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
    try:
        return Client(address, timeout=CONNECTION_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"{address}: could not reach a dask scheduler there: {error}") from error


def _check_scheduler(client: Any, address: str) -> None:
    """It unpickles each task, though it runs none."""
    try:
        client.run_on_scheduler(code_version)
    except ImportError as error:
        raise InputError(f"{address}: the scheduler cannot load Tracemark; install it there.") from error


def _check_workers(client: Any) -> None:
    """Before any of them is sent the secret."""
    for address, found in client.run(code_version, on_error="return").items():
        if isinstance(found, OSError):  # it has just died
            continue
        if isinstance(found, Exception):
            raise InputError(f"Worker {address} cannot load Tracemark {code_version()}; install it there.")
        check_code_version(found, code_version(), f"Worker {address}")
