"""Cuts source into overlapping fragments that names, layout and the order of functions do not change."""

import ast
import builtins
from collections.abc import Iterator
from typing import NamedTuple

from grader.course.similar.tidying import FUNCTIONS, tidied

LENGTH = 14
"""In tokens: about two short statements."""
LARGEST_SOURCE = 300_000
BUILT_IN = frozenset(vars(builtins))
UNREAD_FIELDS = {"ctx", "annotation", "returns", "type_params", "decorator_list"}
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


class Token(NamedTuple):
    word: str
    is_chosen: bool
    """Whether it is a name of the writer's own choosing."""
    line: int


class Fragment(NamedTuple):
    digest: int
    """It holds within one process."""
    lines: list[int]


def fragments(source: str) -> list[Fragment]:
    """Those of each function, and of what is left outside them. A file that is too large or deep has none."""
    if len(source) > LARGEST_SOURCE:
        return []
    try:
        tree = tidied(source)
        nodes = list(ast.walk(tree))
        reader = _Reader(nodes)
        parts = [tree, *(node for node in nodes if isinstance(node, DEFINITIONS))]
        return [fragment for part in parts for fragment in _cut(reader.tokens(part))]
    except RecursionError:
        return []


class _Reader:
    def __init__(self, nodes: list[ast.AST]) -> None:
        stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
        methods = [each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body]
        self._variables = {node.id for node in stored if isinstance(node, ast.Name)}
        self._variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        self._members = {node.attr for node in stored if isinstance(node, ast.Attribute)}
        self._members |= {method.name for method in methods if isinstance(method, FUNCTIONS)}

    def tokens(self, part: ast.AST) -> list[Token]:
        """The nodes of a module, class or function in reading order, without the definitions inside it."""
        tokens: list[Token] = []

        def read(node: ast.AST, line: int) -> None:
            line = getattr(node, "lineno", line)
            tokens.append(Token(*self._word(node), line))
            for field, value in ast.iter_fields(node):
                for child in value if isinstance(value, list) else [value]:
                    if (
                        isinstance(child, ast.AST)
                        and field not in UNREAD_FIELDS
                        and not isinstance(child, DEFINITIONS)
                    ):
                        read(child, line)

        read(part, 1)
        return tokens

    def _word(self, node: ast.AST) -> tuple[str, bool]:
        match node:
            case ast.Name(id=name) | ast.arg(arg=name):
                return name, name in self._variables or name not in BUILT_IN
            case ast.Attribute(attr=name):
                return f".{name}", name in self._members
            case ast.Constant(value=value):
                return "text" if isinstance(value, str | bytes) else repr(value)[:20], False
            case ast.AnnAssign():
                return "Assign", False
        return type(node).__name__, False


def _cut(tokens: list[Token]) -> Iterator[Fragment]:
    """A chosen name counts only by how far back it last stood in the fragment."""
    last: dict[str, int] = {}
    words: list[str | int] = []
    for place, (word, is_chosen, _) in enumerate(tokens):
        words.append(place - last.get(word, -LENGTH) if is_chosen else word)
        if is_chosen:
            last[word] = place
    lines = [token.line for token in tokens]
    for first in range(len(tokens) - LENGTH + 1):
        window = enumerate(words[first : first + LENGTH])
        digest = hash(
            tuple([0 if isinstance(word, int) and word > place else word for place, word in window])
        )
        yield Fragment(digest, lines[first : first + LENGTH])
