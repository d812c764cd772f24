"""Reading text as people save it, and showing it so that it stays text."""

import codecs
import difflib
import math
import re
from collections.abc import Iterable
from pathlib import Path

from grader.errors import InputError

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line end. Never fails."""
    return _decoded(data).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace").lstrip("\ufeff")
    head = data[:400]
    if head.count(0) > len(head) // 4:  # UTF-16 with no mark
        little = head[1::2].count(0) >= head[::2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_text(path: Path, limit_mb: int = 20) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(limit_mb * 2**20 + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror or error}.") from error
    if len(data) > limit_mb * 2**20:
        raise InputError(f"{path}: larger than the limit of {limit_mb} MB.")
    return decode(data)


def printable(text: str) -> str:
    """With control characters spelt out, so that they cannot steer a terminal."""
    return CONTROLS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def number(value: float) -> str:
    """As a textbook would print it: 3, 2.5, ∞."""
    if isinstance(value, float) and math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if isinstance(value, int) or (value.is_integer() and abs(value) < 1e15):
        return str(int(value))
    return f"{value:.10g}"


def plural(count: int, noun: str, nouns: str = "") -> str:
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def listing(words: Iterable[str], joiner: str = "and") -> str:
    """`A, B and C`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    choices = sorted(known)
    if close := difflib.get_close_matches(word.lower(), choices, n=1):
        return f"did you mean `{close[0]}`?"
    return f"choose from {listing((f'`{choice}`' for choice in choices), 'or')}." if choices else "remove it."
