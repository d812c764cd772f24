"""Finds the line of a setting, for an error message."""

import tomllib
from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

from grader.errors import InputError
from grader.text import read_text

Keys = tuple[str | int, ...]
CLOSERS = ("", "\n]", '\n"""', "\n'''", "\n]]", "\n]}]")
"""What may end a value that is still open where the text is cut."""
MOST_LINES_BACK = 10


@dataclass(frozen=True)
class Place:
    """A table or a key of a TOML file. As text, it opens a message: the file, the line and `words`."""

    path: Path
    keys: Keys = ()
    """In a list of tables, a text stands for the one with that `id`."""
    words: str = ""

    def at(self, *keys: str | int, words: str = "") -> Self:
        return replace(self, keys=(*self.keys, *keys), words=words or self.words)

    def __str__(self) -> str:
        line = self._line()
        return ", ".join(filter(None, (str(self.path), f"line {line}" if line else "", self.words)))

    def _line(self) -> int:
        """That of the deepest key which the file has: the first at which the text so far has it too."""
        try:
            lines = read_text(self.path).split("\n")
        except (OSError, InputError):  # a release does not carry its settings' file
            return 0
        depth = _depth(_parsed(lines, len(lines)), self.keys)
        return bisect_left(
            range(len(lines)), depth, key=lambda count: _depth(_parsed(lines, count), self.keys)
        )


def _parsed(lines: list[str], count: int) -> Any:
    for end in range(count, max(0, count - MOST_LINES_BACK), -1):
        for closer in CLOSERS:
            with suppress(ValueError, RecursionError):
                return tomllib.loads("\n".join(lines[:end]) + closer)
    return {}


def _depth(table: Any, keys: Keys) -> int:
    """How many of the keys lead somewhere."""
    for depth, key in enumerate(keys):
        if isinstance(table, list):
            table = dict(enumerate(table)) | {
                str(each.get("id")): each for each in table if isinstance(each, dict)
            }
        if not isinstance(table, dict) or key not in table:
            return depth
        table = table[key]
    return len(keys)
