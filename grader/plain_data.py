"""Makes what an instructor's code returns fit to send to a student's process."""

from typing import Any

ATOMS = (str, int, float, bool, bytes, complex, type(None))


def plain(value: Any) -> Any:
    """A named tuple becomes a tuple, and numpy's numbers and arrays Python's own. Raises ValueError."""
    if type(value) in ATOMS:
        return value
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        return plain(value.tolist())
    if isinstance(value, dict):
        return {plain(key): plain(item) for key, item in value.items()}
    for container in (tuple, list, set, frozenset):
        if isinstance(value, container):
            return container(map(plain, value))
    raise ValueError(
        f"a case cannot hold a `{type(value).__name__}`; "
        "use numbers, text, and tuples, lists, sets or dicts of them"
    )


def plain_if_foreign(owner: Any, parts: Any) -> Any:
    """Our own problems and games are plain already, and some are large."""
    return parts if type(owner).__module__.startswith(("searchlab.", "grader.")) else plain(parts)
