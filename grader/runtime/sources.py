"""The student's source files: each is compiled once, and looked over before any of it runs."""

import ast
import marshal
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from types import CodeType

from . import bytecode
from .prying import SUSPECT, prying
from .stray_imports import drop_stray_imports


class Sources:
    def __init__(self, folder: str, files: Iterable[str]) -> None:
        self.folder = folder
        self.notes: list[str] = []
        self.flags: list[str] = []
        self.imported: set[str] = set()
        """Every part of every name that the compiled files import."""
        self.names: set[str] = set()
        """Every global and attribute name in them."""
        self._parts = {file: file[:-3].split("/") for file in files if file.endswith(".py")}
        self._own = {part for parts in self._parts.values() for part in parts}
        self._compiled: dict[str, CodeType] = {}

    def path(self, file: str) -> str:
        return os.path.join(self.folder, *file.split("/"))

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
                self.code(self.path(waiting.pop()))
            for file in [file for file, parts in others.items() if parts and parts <= self.imported]:
                waiting.append(file)
                del others[file]
        return marshal.dumps((self._compiled, self.notes, self.flags, self.imported, self.names))

    def restore(self, dumped: bytes) -> None:
        self._compiled, self.notes, self.flags, self.imported, self.names = marshal.loads(dumped)

    def code(self, path: str) -> CodeType:
        if path not in self._compiled:
            with open(path, "rb", buffering=0) as file:
                self._compiled[path] = self._compile(file.read(), path)
        return self._compiled[path]

    def _compile(self, source: bytes, path: str) -> CodeType:
        if b"\0" in source:
            line = source.count(b"\n", 0, source.index(0)) + 1
            raise SyntaxError("the file holds a null byte", (path, line, 1, ""))
        code = compile(source, path, "exec", dont_inherit=True)
        blocks = bytecode.blocks(code)
        names = {name for block in blocks for name in block.co_names}
        imports = [pair for block in blocks for pair in bytecode.imports(block)]
        parts = {part for module, name in imports for part in (*module.split("."), name)}
        self.names |= names
        self.imported |= parts
        file = path.removeprefix(self.folder + os.sep).replace(os.sep, "/")
        texts = {text.partition(".")[0] for block in blocks for text in block.co_consts if type(text) is str}
        if not SUSPECT.isdisjoint(names | parts | texts):
            for line, means in prying(ast.parse(source)):
                self.flags.append(f"{file}, line {line}: uses `{means}`, which could reach the recorder.")
        if all(self._surely_works(module, name) for module, name in imports):
            return code
        tree = ast.parse(source)
        dropped = drop_stray_imports(tree, source, self._own)
        self.notes += [
            f"{file}, line {line}: the import of `{module}` fails where your code is graded, so it was left "
            "out. Your editor may have added it; you can delete it."
            for line, module in dropped
        ]
        return compile(tree, path, "exec", dont_inherit=True) if dropped else code

    def _surely_works(self, module: str, name: str) -> bool:
        if module.partition(".")[0] in self._own:
            return True
        return module in sys.modules and (not name or hasattr(sys.modules[module], name))
