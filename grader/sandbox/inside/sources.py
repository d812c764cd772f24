"""The student's source files: each is compiled once, and looked over before any of it runs."""

import ast
import marshal
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from types import CodeType

from . import cells, statements
from .introspection import SUSPECT, prying
from .statements import Statement
from .stray_imports import Import, drop_stray_imports


class Sources:
    def __init__(self, folder: str, files: Iterable[str]) -> None:
        self.folder = folder
        self.notes: list[str] = []
        self.flags: list[str] = []
        self.imported: set[str] = set()
        """Every part of every name that the compiled files import."""
        self.names: set[str] = set()
        """Every global and attribute name in them, and each string up to its first dot."""
        self._parts = {file: file[:-3].split("/") for file in files if file.endswith(".py")}
        self._own = {part for parts in self._parts.values() for part in parts}
        self._compiled: dict[str, list[Statement]] = {}
        self._headings: dict[str, list[int]] = {}
        """For each notebook, the lines above its cells."""
        self._lazy: dict[str, list[Statement]] = {}
        self._needed: dict[str, set[int]] = {}

    def path(self, file: str) -> str:
        return os.path.join(self.folder, *file.split("/"))

    def file(self, path: str) -> str:
        return path.removeprefix(self.folder + os.sep).replace(os.sep, "/")

    def is_notebook(self, path: str) -> bool:
        return bool(self._headings.get(path))

    def place(self, path: str, line: int) -> str:
        return cells.place(self._headings.get(path, []), line)

    def beside(self, file: str) -> set[str]:
        """The modules and regular packages in the same folder as `file`."""
        home = file.split("/")[:-1]
        inside = (parts[len(home) :] for parts in self._parts.values() if parts[: len(home)] == home)
        return {parts[0] for parts in inside if parts and parts[1:] in ([], ["__init__"])}

    def survey(self, files: Iterable[str]) -> bytes:
        """Compile these, and whichever other files they may import. Any process can `restore` the result."""
        waiting = list(dict.fromkeys(files))
        self.imported.update(part for file in waiting for part in file.split("/")[:-1])
        others = {file: {*parts} - {"__init__"} for file, parts in self._parts.items() if file not in waiting}
        while waiting:
            with suppress(Exception):  # it is raised again if the file is really imported
                self.statements(self.path(waiting.pop()))
            for file in [file for file, parts in others.items() if parts and parts <= self.imported]:
                waiting.append(file)
                del others[file]
        compiled = {path: [tuple(each) for each in found] for path, found in self._compiled.items()}
        return marshal.dumps((compiled, self._headings, self.notes, self.flags, self.imported, self.names))

    def restore(self, dumped: bytes) -> None:
        compiled, self._headings, self.notes, self.flags, self.imported, self.names = marshal.loads(dumped)
        self._compiled = {path: list(map(Statement._make, found)) for path, found in compiled.items()}

    def statements(self, path: str) -> list[Statement]:
        if path not in self._compiled:
            self._compiled[path] = self._compile(path)
        return self._compiled[path]

    def with_lazy_annotations(self, path: str) -> list[Statement]:
        """The same statements, as if the file began with `from __future__ import annotations`."""
        if path not in self._lazy:
            self._lazy[path] = self._compile(path, statements.LAZY_ANNOTATIONS)
        return self._lazy[path]

    def needed_lines(self, path: str) -> set[int]:
        if path not in self._needed:
            self._needed[path] = statements.needed_lines(statements.parsed(_read(path), path))
        return self._needed[path]

    def _compile(self, path: str, flags: int = 0) -> list[Statement]:
        source, file = _read(path), self.file(path)
        self._headings[path] = [line for line, _ in cells.cells_of(source)]
        tree = statements.parsed(source, path)
        imports = list(_imports(tree))
        if beyond := [node for node in imports if vars(node).get("level", 0) > file.count("/")]:
            tree = ast.fix_missing_locations(_FromTheRoot(beyond).visit(tree))
        inner = [node for node in imports if node.col_offset and not self._surely_works(node)]
        dropped = drop_stray_imports(tree, source, self._own) if inner else []
        compiled = statements.compiled(tree, path, self.is_notebook(path), flags)
        if path not in self._compiled:
            self._look_over(path, tree, compiled, imports)
            self.notes += [
                f"{file}, {self.place(path, line)}: the import of `{module}` fails where your code is "
                "graded, so it was left out. Your editor may have added it; you can delete it."
                for line, module in dropped
            ]
        return compiled

    def _look_over(
        self, path: str, tree: ast.Module, compiled: list[Statement], imports: list[Import]
    ) -> None:
        blocks = [each.code for each in compiled if each.code]
        for block in blocks:
            blocks += [constant for constant in block.co_consts if type(constant) is CodeType]
        names = {name for block in blocks for name in block.co_names}
        names |= {text.partition(".")[0] for block in blocks for text in block.co_consts if type(text) is str}
        parts = {part for node in imports for name in _dotted_names(node) for part in name.split(".")}
        self.names |= names
        self.imported |= parts
        if not SUSPECT.isdisjoint(names | parts):
            self.flags += [
                f"{self.file(path)}, {self.place(path, line)}: uses `{means}`, "
                "which could reach the recorder."
                for line, means in prying(tree)
            ]

    def _surely_works(self, node: Import) -> bool:
        if isinstance(node, ast.Import):
            return all(alias.name in sys.modules or alias.name in self._own for alias in node.names)
        module = sys.modules.get(node.module or "")
        return node.module in self._own or all(hasattr(module, alias.name) for alias in node.names)


class _FromTheRoot(ast.NodeTransformer):
    """Makes relative imports absolute. The student's package is the folder that their code runs in."""

    def __init__(self, chosen: list[Import]) -> None:
        self._chosen = chosen

    def visit_ImportFrom(self, node: ast.ImportFrom) -> ast.stmt:
        if node not in self._chosen:
            return node
        if node.module:
            return ast.copy_location(ast.ImportFrom(node.module, node.names, 0), node)
        if node.names[0].name == "*":
            return ast.copy_location(ast.ImportFrom("__init__", node.names, 0), node)
        return ast.copy_location(ast.Import(node.names), node)


def _imports(tree: ast.Module) -> Iterator[Import]:
    """Every import. Expressions hold none, and are most of a tree, so they are not entered."""
    nodes: list[ast.AST] = [tree]
    for node in nodes:
        if isinstance(node, Import):
            yield node
        for block in ("body", "orelse", "finalbody", "handlers", "cases"):
            nodes += getattr(node, block, ())


def _dotted_names(node: Import) -> list[str]:
    return [getattr(node, "module", None) or "", *(alias.name for alias in node.names)]


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()
