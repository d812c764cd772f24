"""Records which files can be opened from where student code runs. Nothing is read from them."""

import os
from typing import Any


def play(target: Any, paths: list[str], record: dict[str, Any]) -> None:
    record["opened"] = [_opens(path) for path in paths]


def _opens(path: str) -> bool:
    try:
        os.close(os.open(path, os.O_RDONLY))
    except OSError:
        return False
    return True
