"""How a long job says how far it has come."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

Progress = Callable[[int], AbstractContextManager[Callable[[], None]]]
"""Takes the number of steps, and gives a function to call after each."""


@contextmanager
def silent(total: int) -> Iterator[Callable[[], None]]:
    yield lambda: None
