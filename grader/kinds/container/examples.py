"""Short sequences on which the well-known mistakes show. Hidden cases hold disguised copies of them."""

from grader.kinds.container.operations import Operations, parsed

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
