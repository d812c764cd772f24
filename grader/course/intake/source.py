"""Python source, however it was saved, as UTF-8 with LF."""

import codecs
import re
from contextlib import suppress

from grader.text import decode

CODING_LINE = re.compile(
    rb"\A(?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n|\r|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*([-\w.]+)"
)
HEAD = 1000


def normalised(data: bytes) -> bytes:
    text = _as_declared(data)
    if text is None:
        text = decode(data)
    source = text.rstrip("\0\x1a").encode(errors="replace")
    if (declared := CODING_LINE.match(source[:HEAD])) and declared[1].lower() not in (b"utf-8", b"utf8"):
        return source[: declared.start(1)] + b"utf-8" + source[declared.end(1) :]
    return source


def _as_declared(data: bytes) -> str | None:
    """None where there is no coding line, or where the file belies it."""
    if declared := CODING_LINE.match(data[:HEAD]):
        name = declared[1].decode()
        with suppress(LookupError, ValueError):
            # A real source encoding leaves ASCII alone, and this one is also slow on a long file.
            if b"# coding".decode(name) == "# coding" and codecs.lookup(name).name != "idna":
                return data.decode(name).replace("\r\n", "\n").replace("\r", "\n")
    return None
