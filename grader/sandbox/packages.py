"""Finds the files of the packages that student code may import."""

import os
import sys
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from typing import TYPE_CHECKING

from grader.errors import AssignmentError, GraderError
from grader.sandbox.inside.libraries import FORBIDDEN

if TYPE_CHECKING:
    from importlib.metadata import Distribution


def locate(packages: Iterable[str]) -> tuple[dict[str, str], list[str]]:
    """The folder that holds each importable name, and all that must be readable. `searchlab` is included."""
    paths = _places("searchlab")
    if not paths:
        raise GraderError("Tracemark's own `searchlab` package is missing. Install Tracemark again.")
    for distribution in _with_requirements(packages) if packages else ():
        paths += _top_level(distribution)
    homes = {}
    readable = []
    for path in dict.fromkeys(paths):
        home, entry = os.path.split(path)
        name = entry.partition(".")[0]
        if name not in FORBIDDEN:
            readable.append(path)
            if name.isidentifier() and name not in sys.stdlib_module_names:
                homes[name] = home
    return homes, readable


def _with_requirements(packages: Iterable[str]) -> Iterator["Distribution"]:
    from importlib.metadata import PackageNotFoundError, distribution

    from packaging.requirements import Requirement

    waiting = [(name, {""}) for name in packages]
    seen = set()
    while waiting:
        name, extras = waiting.pop()
        try:
            found = distribution(name)
        except (PackageNotFoundError, ValueError):
            raise AssignmentError(
                f"The assignment's `packages` need `{name}`, which is not installed beside Tracemark. "
                f"Run `pip install {name}`."
            ) from None
        if (key := (found.name, *sorted(extras))) not in seen:
            seen.add(key)
            yield found
            for needed in map(Requirement, found.requires or ()):
                if not needed.marker or any(needed.marker.evaluate({"extra": extra}) for extra in extras):
                    waiting.append((needed.name, {"", *needed.extras}))


def _top_level(distribution: "Distribution") -> list[str]:
    record = distribution.read_text("RECORD") or ""
    entries = {line.lstrip('"').partition(",")[0].partition("/")[0] for line in record.splitlines()}
    entries -= {"", "..", "__pycache__"}
    paths = [os.path.abspath(str(distribution.locate_file(entry))) for entry in sorted(entries)]
    # An editable install, or a system's package, does not list its files.
    if not entries or any(entry.endswith(".pth") for entry in entries):
        names = distribution.read_text("top_level.txt") or distribution.name.lower().replace("-", "_")
        paths += [path for name in names.split() if name.isidentifier() for path in _places(name)]
    return [path for path in paths if os.path.exists(path) and not path.endswith(".pth")]


def _places(name: str) -> list[str]:
    spec = find_spec(name)
    found = (spec.submodule_search_locations or [spec.origin or ""]) if spec else []
    return [os.path.abspath(path) for path in found if path]
