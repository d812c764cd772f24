"""What harnesses share: the budget's alarm, and objects that notice prying."""

from typing import Any

pried: set[str] = set()
"""The private names that student code asked a watched object for."""


class OverBudget(BaseException):
    """Raised into student code that has used up its count. `except Exception` does not catch it."""


class Watched:
    """The base of objects handed to student code. Their secrets live in closures, not in fields."""

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") and not name.startswith("__"):
            pried.add(name[:40])
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
