"""You judge a directed graph as if its edges had no direction.

Hint: How many edges may enter a node of a directed tree?
"""


def is_tree(nodes: list[str], edges: list[tuple[str, str]], directed: bool) -> bool:
    reached = {nodes[0]}
    for _ in nodes:
        reached |= {end for edge in edges if reached.intersection(edge) for end in edge}
    return len(reached) == len(nodes) == len(edges) + 1
