"""The template environment that every page shares. A page is one file, and loads nothing."""

import base64
import hashlib
import re
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path
from types import ModuleType
from typing import cast

from jinja2 import Environment, FileSystemBytecodeCache, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket
from markupsafe import Markup, escape

from grader.assignment.secret import cache_folder
from grader.storage import sealed, unsealed, write_atomically
from grader.text import number, plural, printable

HERE = Path(__file__).parent
CODE = re.compile(r"`([^`\n]+)`")


@cache
def environment(*folders: Path) -> Environment:
    """Finds the report's templates, then those in `folders`, which may extend `page.html.j2`."""
    made = Environment(
        loader=FileSystemLoader([HERE / "templates", *folders]),
        bytecode_cache=_CompiledTemplates(str(cache_folder() / "templates")),
        autoescape=True,
        auto_reload=False,
        finalize=_shown,
        lstrip_blocks=True,
        trim_blocks=True,
        undefined=StrictUndefined,
    )
    made.filters.update(prose=prose, points=points, number=number, plural=plural, csp_hash=_csp_hash)
    made.globals.update(asset=asset)
    return made


def macros(template: str) -> ModuleType:
    """A template's macros, as functions that return markup."""
    return cast(ModuleType, environment().get_template(template).module)


@cache
def asset(name: str | Path) -> Markup:
    """One of the report's style sheets or scripts, or another by its full path, ready to inline."""
    return Markup((HERE / "assets" / name).read_text(encoding="utf-8"))


def prose(text: str) -> Markup:
    """Plain text in which `backticks` mark code."""
    return Markup(CODE.sub(r"<code>\1</code>", str(escape(printable(text)))))


def points(score: float | None) -> str:
    return "–" if score is None else number(round(score, 2))


def _shown(value: object) -> object:
    return printable(value) if type(value) is str else value


@lru_cache(maxsize=16)
def _csp_hash(source: str) -> Markup:
    return Markup(f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'")


class _CompiledTemplates(FileSystemBytecodeCache):
    """Compiling costs many times more than rendering, but a cache that cannot be used is no fault."""

    def get_source_checksum(self, source: str) -> str:
        # Compiled code also depends on the environment's options, which this file sets.
        return super().get_source_checksum(source + Path(__file__).read_text(encoding="utf-8"))

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):
            bucket.bytecode_from_string(unsealed(self._file(bucket).read_bytes()) or b"")

    def dump_bytecode(self, bucket: Bucket) -> None:
        folder = Path(self.directory)
        with suppress(OSError):
            folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            folder.mkdir(exist_ok=True, mode=0o700)
            write_atomically(self._file(bucket), sealed(bucket.bytecode_to_string()), mode=0o600)

    def _file(self, bucket: Bucket) -> Path:
        return Path(self.directory, self.pattern % bucket.key)
