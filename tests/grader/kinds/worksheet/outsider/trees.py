"""Textbook minimax and alpha-beta on the trees of worksheet.json, and brute force for the rest."""

from itertools import permutations, product
from math import inf


def nodes(tree):
    return [tree, *(node for child in tree.get("children", []) for node in nodes(child))]


def leaves(tree):
    return [node["name"] for node in nodes(tree) if "value" in node]


def minimax(node):
    if "value" in node:
        return node["value"]
    return (max if node["player"] == "max" else min)(map(minimax, node["children"]))


def visits(question, tree=None, filled=None, *, deep=True, **changes):
    """The α and β with which each visited node is entered, in order."""
    question, seen = question | changes, {}
    slack = 0.5 if question.get("cut") == "strict" else 0

    def search(node, alpha, beta):
        seen[node["name"]] = alpha, beta
        if "value" in node:
            return (filled or {}).get(node["name"], node["value"])
        children = node["children"][:: -1 if question["direction"] == "right-to-left" else 1]
        if node["player"] == "max":
            value = -inf
            for child in children:
                value = max(value, search(child, max(alpha, value) if deep else value, beta if deep else inf))
                if value >= beta + slack:
                    break
            return value
        value = inf
        for child in children:
            value = min(value, search(child, alpha if deep else -inf, min(beta, value) if deep else value))
            if value <= alpha - slack:
                break
        return value

    search(tree or question["tree"], -inf, inf)
    return seen


def reads(question, tree=None, filled=None, **changes):
    names = set(leaves(question["tree"]))
    return [name for name in visits(question, tree, filled, **changes) if name in names]


def pruned(question, **changes):
    seen = visits(question, **changes)
    entered = [node for node in nodes(question["tree"]) if node["name"] in seen]
    return [
        child["name"] for node in entered for child in node.get("children", []) if child["name"] not in seen
    ]


def fillings(question):
    blanks = [node["name"] for node in nodes(question["tree"]) if node.get("value", 0) is None]
    return [dict(zip(blanks, digits, strict=True)) for digits in product((0, 1), repeat=len(blanks))]


def reorderings(node):
    if "value" in node:
        return [node]
    picks = product(*map(reorderings, node["children"]))
    return [node | {"children": order} for children in picks for order in permutations(children)]


def in_range(question, value):
    visited = question["node"] in visits(question, filled={question["unknown"]: value})
    return visited == (question["when"] == "visited")


def pairs(values):
    return ", ".join(f"{name}={value}" for name, value in values.items())


def _range(question):
    inside = [value for value in range(-25, 26) if in_range(question, value)]
    return f"[{'-inf' if inside[0] == -25 else inside[0]}, {'inf' if inside[-1] == 25 else inside[-1]}]"


def _fill(question):
    best = max if question["skip"] == "fewest" else min
    return pairs(best(fillings(question)[::-1], key=lambda filled: len(reads(question, filled=filled))))


def _reorder(question):
    best = min(reorderings(question["tree"])[::-1], key=lambda tree: len(reads(question, tree)))
    return ", ".join(leaves(best))


SOLVERS = {
    "root-value": lambda q: str(minimax(q["tree"])),
    "node-values": lambda q: pairs({n["name"]: minimax(n) for n in nodes(q["tree"]) if "player" in n}),
    "best-move": lambda q: next(n["name"] for n in q["tree"]["children"] if minimax(n) == minimax(q["tree"])),
    "pruned-arcs": lambda q: ", ".join(pruned(q)) or "none",
    "read-order": lambda q: ", ".join(reads(q)),
    "bounds": lambda q: "alpha={}, beta={}".format(*visits(q)[q["node"]]),
    "leaf-range": _range,
    "fill-leaves": _fill,
    "reorder": _reorder,
}
