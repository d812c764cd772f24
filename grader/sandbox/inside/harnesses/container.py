"""Performs a sequence of operations on instances of a class, and records what each returns."""

from typing import Any, NamedTuple

from ..plain import TooLarge, encoded, glimpse, unshared


class Payload(NamedTuple):
    operations: list[tuple[str, tuple[Any, ...], bool]]
    """Each one's name and arguments, and whether it is on the second container."""


def play(target: Any, sent: Any, record: dict[str, Any]) -> None:
    containers: dict[bool, Any] = {}
    results = record["results"] = []
    for name, arguments, on_other in Payload(*sent).operations:
        if on_other not in containers:
            containers[on_other] = target()
        results.append(_result(containers[on_other], name, unshared(arguments)))


def _result(container: Any, name: str, arguments: tuple[Any, ...]) -> dict[str, Any]:
    if name == "push":
        container.push(*arguments)
        return {}
    if name == "len":
        return {"value": len(container)}
    if name == "contains":
        return {"value": arguments[0] in container}
    try:
        item = getattr(container, name)()
    except IndexError:
        return {"raised": True}
    try:
        return {"value": encoded(item)}
    except TooLarge:
        return {"value": {"object": glimpse(item)}}
