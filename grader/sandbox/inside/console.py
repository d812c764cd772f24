"""The student's standard streams: the start of the output is kept, and there is no input."""

import builtins
import io
import sys
from typing import Any, NoReturn

from .stops import InputWanted

KEPT_BYTES = 2000

_print = print


class Screen(io.RawIOBase):
    """Keeps the first of what is written to it."""

    def __init__(self, kept: bytearray) -> None:
        self._kept = kept

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1

    def write(self, data: Any) -> int:
        self._kept += data[: KEPT_BYTES - len(self._kept)]
        return len(data)

    def close(self) -> None:
        """It outlives each wrapper that student code puts round it."""


class Keyboard(io.TextIOBase):
    def fileno(self) -> int:
        return 0

    def reconfigure(self, **_: object) -> None:
        pass

    def read(self, size: int | None = -1, /) -> NoReturn:
        raise InputWanted("there is no input to read")

    readline = read

    @property
    def buffer(self) -> "Keyboard":
        return self


class Console:
    def __init__(self) -> None:
        self.kept = kept = bytearray()

        def print(*values: object, **options: Any) -> None:
            # Spelling out a frontier at every step can cost far more than the search.
            if len(kept) < KEPT_BYTES or (options.get("file") or sys.stdout) is not self._stream:
                _print(*values, **options)

        self._print = print

    def reset(self) -> None:
        screen: Any = Screen(self.kept)
        self._stream = io.TextIOWrapper(screen, "utf-8", "backslashreplace", "\n", write_through=True)
        sys.stdout = sys.stderr = self._stream
        sys.stdin = Keyboard()
        builtins.print = self._print

    def take(self) -> str:
        """What was printed since the last time."""
        text = self.kept.decode(errors="replace")
        self.kept.clear()
        return text
