"""Keeps any pool of workers busy, with a bounded number of orders in flight."""

import ipaddress
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from typing import Protocol
from urllib.parse import urlsplit

from grader.course.workers.work import Graded
from grader.submission import Submission

ORDERS_PER_WORKER = 2
"""One being graded and one waiting, so that no worker idles while a result is written."""
SOLO_TRIES = 2


class Pool(Protocol):
    def submit(self, order: Submission) -> Future[Graded]: ...

    def size(self) -> int:
        """How many orders can be graded at one time. Raises where no worker is left to wait for."""

    def outcome(self, future: Future[Graded]) -> Graded | None:
        """What a finished order gave, or None where its worker died."""


def is_loopback(address: str) -> bool:
    try:
        host = urlsplit(address if "://" in address else f"tcp://{address}").hostname or ""
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def dispatch(pool: Pool, orders: Iterable[Submission]) -> Iterator[tuple[Submission, Graded | None]]:
    """Each order with its outcome, as it finishes. None means that it ended every worker that tried it."""
    waiting = iter(orders)
    flying: dict[Future[Graded], Submission] = {}
    orphans: list[Submission] = []
    while True:
        room = 0 if orphans else max(0, ORDERS_PER_WORKER * pool.size() - len(flying))
        flying |= {pool.submit(order): order for order in islice(waiting, room)}
        if flying:
            for future in _finished(pool, flying):
                order = flying.pop(future)
                if graded := pool.outcome(future):
                    yield order, graded
                else:
                    orphans.append(order)
        elif orphans:
            order = orphans.pop()
            yield order, _alone(pool, order)
        else:
            return


def _alone(pool: Pool, order: Submission) -> Graded | None:
    """With nothing else in flight, an order that kills its worker takes no bystander with it."""
    for _ in range(SOLO_TRIES):
        (future,) = _finished(pool, [pool.submit(order)])
        if graded := pool.outcome(future):
            return graded
    return None


def _finished(pool: Pool, futures: Iterable[Future[Graded]]) -> set[Future[Graded]]:
    while not (done := wait(futures, timeout=1, return_when=FIRST_COMPLETED).done):
        pool.size()
    return done
