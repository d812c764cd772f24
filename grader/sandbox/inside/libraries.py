"""Makes the allowed packages importable, without the rest of the folders that they lie in."""

import os
from collections.abc import Iterator, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

from .wire import Setup

FORBIDDEN = ("grader", "reference")


class LibraryFinder:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> ModuleSpec | None:
        home = self._setup.homes.get(name)
        return PathFinder.find_spec(name, [home]) if home else None

    def find_distributions(self, context: Any) -> Iterator[Any]:
        """Lets a package look up its own version and plug-ins."""
        from importlib.metadata import Distribution

        wanted = (context.name or "").lower().replace("-", "_").replace(".", "_")
        for path in self._setup.readable:
            name = os.path.basename(path).lower().partition("-")[0]
            if path.endswith(".dist-info") and wanted in ("", name):
                yield Distribution.at(path)
