"""Cuts source into overlapping fragments that names, layout and the order of functions do not change."""

import ast
import builtins
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from grader.course.similar.tidying import FUNCTIONS, TooTangled, tidied

LENGTH = 14
"""In tokens: about two short statements."""
MOST_WORDS = 100_000
"""Of code that is parsed at once, which bounds the memory. A docstring is one word, and a comment none."""
STEPS_A_WORD = 30
WORD = re.compile(r"""#.*|(?s:("{3}|'{3}).*?\1)|\w+|\S""")
BREAKS = (
    re.compile(r"(?m)^(?P<cut>)(@.*\n){0,20}(def|class) "),
    re.compile(r"(?m)^[ \t].*\n+(?P<cut>)(?=\w)"),
)
"""Where source that cannot be read whole is cut: before each definition, and then after its body."""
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
    lines: list[int]


class Skipped(NamedTuple):
    """A stretch of source that has no fragments, because it could not be read."""

    first: int
    last: int
    cause: str


class Reading(NamedTuple):
    fragments: list[Fragment]
    skipped: list[Skipped]


def read(source: str, line: int = 1, breaks: Sequence[re.Pattern[str]] = BREAKS) -> Reading:
    """The fragments of all that can be read, in time that is in proportion to the source's length."""
    try:
        return Reading(_fragments(source, line), [])
    except SyntaxError:
        cause = "could not be read as Python"
    except (TooTangled, RecursionError, MemoryError, ValueError):
        cause = "too large or too tangled"
    for place, pattern in enumerate(breaks):
        if cuts := [cut for found in pattern.finditer(source) if (cut := found.start("cut"))]:
            whole = Reading([], [])
            for start, end in pairwise([0, *cuts, len(source)]):
                part = read(source[start:end], line, breaks[place + 1 :])
                whole.fragments.extend(part.fragments)
                whole.skipped.extend(part.skipped)
                line += source.count("\n", start, end)
            return whole
    return Reading([], [Skipped(line, line + source.rstrip().count("\n"), cause)])


def _fragments(source: str, line: int) -> list[Fragment]:
    """Those of each function, and of what is left outside them."""
    words = sum(not found[0].startswith("#") for found in WORD.finditer(source))
    if words > MOST_WORDS:
        raise TooTangled
    tree = tidied(source, STEPS_A_WORD * (words + 100))
    nodes = list(ast.walk(tree))
    reader = _Reader(nodes, line - 1)
    parts = [tree, *(node for node in nodes if isinstance(node, DEFINITIONS))]
    return [fragment for part in parts for fragment in _cut(reader.tokens(part))]


class _Reader:
    def __init__(self, nodes: list[ast.AST], lines_above: int) -> None:
        self._lines_above = lines_above
        stored = [node for node in nodes if isinstance(getattr(node, "ctx", None), ast.Store)]
        methods = [each for node in nodes if isinstance(node, ast.ClassDef) for each in node.body]
        self._variables = {node.id for node in stored if isinstance(node, ast.Name)}
        self._variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}
        self._members = {node.attr for node in stored if isinstance(node, ast.Attribute)}
        self._members |= {method.name for method in methods if isinstance(method, FUNCTIONS)}

    def tokens(self, part: ast.AST) -> list[Token]:
        """The nodes of a module, class or function in reading order, without the definitions inside it."""
        tokens: list[Token] = []

        def visit(node: ast.AST, line: int) -> None:
            line = getattr(node, "lineno", line)
            tokens.append(Token(*self._word(node), self._lines_above + line))
            for field, value in ast.iter_fields(node):
                for child in value if isinstance(value, list) else [value]:
                    if (
                        isinstance(child, ast.AST)
                        and field not in UNREAD_FIELDS
                        and not isinstance(child, DEFINITIONS)
                    ):
                        visit(child, line)

        visit(part, 1)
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
    """A chosen name counts only by how far back it last stood in the fragment.

    Words become numbers, whose hash is the same in every run. A distance is kept as -2, -4 and so on,
    because -1 has the hash of -2.
    """
    last: dict[str, int] = {}
    words: list[int] = []
    for place, (word, is_chosen, _) in enumerate(tokens):
        words.append(2 * (last.get(word, -LENGTH) - place) if is_chosen else zlib.crc32(word.encode()))
        if is_chosen:
            last[word] = place
    lines = [token.line for token in tokens]
    for first in range(len(tokens) - LENGTH + 1):
        window = enumerate(words[first : first + LENGTH])
        digest = hash(tuple([0 if word < -2 * place else word for place, word in window]))
        yield Fragment(digest, lines[first : first + LENGTH])
