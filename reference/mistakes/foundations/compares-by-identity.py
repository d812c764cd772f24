"""You compare names with `is`. Two equal names need not be one object, though typed ones often are.

Hint: What does your code do with names that were read from a file? Which operator asks about equality?
"""


def is_tree(nodes: list[str], edges: list[tuple[str, str]], directed: bool) -> bool:
    if len(edges) != len(nodes) - 1 or (directed and len({head for _, head in edges}) < len(edges)):
        return False
    steps, reached = [*edges, *((head, tail) for tail, head in edges)], nodes[:1]
    for node in reached:
        reached += {head for tail, head in steps if tail is node and head not in reached}
    return len(reached) == len(nodes)
