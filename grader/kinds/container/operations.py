"""Sequences of operations: read from text, written as Python, and made simpler."""

import ast
import math
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple

ARGUMENTS = {"push": (1, 2), "pop": (0,), "peek": (0,), "len": (0,), "contains": (1,)}
"""How many each operation may take."""


class Operation(NamedTuple):
    name: str
    arguments: tuple[Any, ...] = ()
    on_other: bool = False
    """On a second container, which must share nothing with the first."""

    def source(self, first: str) -> str:
        """As Python, where `first` is the name of the first container."""
        owner, arguments = "other" if self.on_other else first, ", ".join(map(repr, self.arguments))
        forms = {"len": f"len({owner})", "contains": f"{arguments} in {owner}"}
        return forms.get(self.name, f"{owner}.{self.name}({arguments})")


Operations = tuple[Operation, ...]


def parsed(text: str) -> Operations:
    """Operations, from calls such as `push('A', 2); other.len()`, on any lines. Raises ValueError."""
    try:
        statements = ast.parse("\n".join(map(str.strip, text.splitlines()))).body
    except SyntaxError as error:
        raise ValueError(f"cannot read the operations {(error.text or text).strip()!r}") from error
    return tuple(map(_operation, statements))


def _operation(statement: ast.stmt) -> Operation:
    match statement:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(ast.Name("other"), name) as called, given, [])):
            try:
                return Operation(name, tuple(map(ast.literal_eval, given)), not isinstance(called, ast.Name))
            except (ValueError, TypeError):
                pass
    raise ValueError(f"`{ast.unparse(statement)}` is not an operation on literals, such as `push('A')`")


def checked(operations: Any) -> Operations:
    """What a generator returned, as operations. Raises ValueError."""
    if not isinstance(operations, list | tuple) or not operations:
        raise ValueError("a case needs a sequence of at least one operation")
    found = tuple(Operation(*each) for each in operations)
    for each in found:
        if len(each.arguments) not in ARGUMENTS.get(each.name, ()):
            raise ValueError(
                f"cannot perform `{each.name}` on {each.arguments}; "
                "use push(item), push(item, priority), pop(), peek(), len() or contains(item)"
            )
        if not all(map(_is_item, each.arguments)):
            raise ValueError(f"an item must be a number, text, None or a tuple of them: {each.arguments}")
        if not all(isinstance(priority, int | float) for priority in each.arguments[1:]):
            raise ValueError(f"a priority must be a number, not {each.arguments[1]!r}")
    if len({len(each.arguments) for each in found if each.name == "push"}) > 1:
        raise ValueError("give a priority with every push, or with none")
    return found


def _is_item(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_item, value))
    return (
        value is None or isinstance(value, str | int) or (isinstance(value, float) and math.isfinite(value))
    )


def simpler_operations(operations: Operations) -> Iterator[Operations]:
    """Fewer operations, and then plainer items and priorities."""
    chunk = len(operations) // 2
    while chunk:
        for first in range(0, len(operations), chunk):
            yield operations[:first] + operations[first + chunk :]
        chunk //= 2
    if (plain := _plain(operations)) != operations:
        yield plain


def _plain(operations: Operations) -> Operations:
    """Items become letters and priorities 1, 2, 3, ..., each in the order that they had."""
    items = dict.fromkeys(item for each in operations for item in each.arguments[:1])
    priorities = sorted({priority for each in operations for priority in each.arguments[1:]})
    letters = {item: chr(ord("A") + place % 26) * (1 + place // 26) for place, item in enumerate(items)}
    tables: tuple[dict[Any, Any], ...] = (letters, dict(zip(priorities, count(1))))
    return tuple(
        each._replace(arguments=tuple(table[old] for table, old in zip(tables, each.arguments, strict=False)))
        for each in operations
    )


_TEXTS = {
    "": (
        "push('A'); len(); peek(); len()",
        "push('A'); push('B'); pop(); len()",
        "push('B'); push('A'); peek(); peek()",
        "push('B'); push('C'); pop(); push('A'); pop(); pop(); len()",
        "push('A'); push('C'); push('B'); pop(); push('D'); peek(); pop(); pop(); pop()",
        "push('A', 1); len(); peek(); len()",
        "push('A', 2); push('B', 1); peek(); pop(); len()",
        "push('A', 1); push('B', 2); pop(); contains('A'); contains('B'); len()",
        # A heap's second entry is not its least.
        "push('A', 1); push('B', 3); push('C', 2); pop(); pop(); len()",
    ),
    "changing": (
        "push('A', 2); push('A', 1); len(); pop(); contains('A'); len()",
        "push('A', 3); push('B', 2); push('A', 1); peek(); pop(); pop(); len()",
        "push('A', 1); push('B', 2); push('A', 3); peek(); pop(); pop(); len()",
        # Without a peek, which may have a fault of its own.
        "push('A', 1); push('B', 2); push('A', 3); pop(); pop()",
        "push('A', 1); push('A', 1); push('B', 2); pop(); pop(); len()",
        # An old entry outlives its item, which then comes back.
        "push('A', 2); push('A', 1); pop(); push('A', 4); push('B', 3); pop(); pop()",
    ),
    "edge-cases": (
        "len(); pop(); len()",
        "peek(); push('A'); pop(); pop(); push('B'); len(); pop()",
        "push('A'); push('B'); push('A'); len(); pop(); pop(); pop()",
        "push(0); push(''); push(None); len(); peek(); pop(); pop(); pop()",
        "push((0, 1)); len(); peek(); pop()",
        "push('A'); other.len(); other.push('B'); len(); pop(); other.pop()",
        "peek(); push('A', 1); pop(); pop(); contains('A')",
        "push('A', 1); push((0, 1), 1); push(7, 1); pop(); pop(); pop()",
        "push(0, 0); push('', -1.5); contains(0); push('A', -1.25); pop(); pop(); pop()",
        "push('A', 0.0002); push('B', 0.0001); push('C', 0.0003); pop(); pop(); pop()",
        # A priority is no item, and items that are equal need not be one object.
        "push('A', 0); contains(0)",
        "push(7, 2); contains(7.0); push(7.0, 1); len()",
        "push('A', 1); other.len(); other.push('B', 0); len(); pop(); other.pop()",
    ),
}

EXAMPLES: dict[str, list[Operations]] = {check: [*map(parsed, texts)] for check, texts in _TEXTS.items()}
"""By the check that they belong to."""
