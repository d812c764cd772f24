"""You count the edges, but a graph can have as many edges as a tree and still be in pieces.

Hint: Draw a triangle, and a fourth node on its own. What else must you check?
"""


def is_tree(nodes: list[str], edges: list[tuple[str, str]], directed: bool) -> bool:
    return len(edges) == len(nodes) - 1
