"""Reading text as people save it, and showing it so that it stays text."""

import difflib
import math
import re
from collections.abc import Iterable, Sequence
from itertools import islice
from pathlib import Path

from grader.errors import InputError

ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
"""Latin-1 is Windows-1252 with its five unused bytes allowed, so that any bytes are some text."""
HEAD_STARTS = {"utf_8": 1.0}
"""The library scores signs such as ∞ and × as noise, though bytes are seldom valid UTF-8 by chance."""
CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def decode(data: bytes) -> str:
    """UTF-8, UTF-16, UTF-32 or Windows-1252, with any line end. Never fails."""
    from charset_normalizer import from_bytes  # late, since it is slow to import

    # With no threshold, code and tables are not turned away for looking unlike prose.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    best = min(matches, key=lambda match: match.chaos - HEAD_STARTS.get(match.encoding, 0))
    return str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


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
    """The text with control characters spelt out, so that they cannot steer a terminal."""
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
    """Joins words as `A, B and C`."""
    *first, last = list(words) or [""]
    return f"{', '.join(first)} {joiner} {last}" if first else last


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else all of them."""
    choices = sorted(known)
    if close := difflib.get_close_matches(word.lower(), choices, n=1):
        return f"did you mean `{close[0]}`?"
    return f"choose from {listing((f'`{choice}`' for choice in choices), 'or')}." if choices else "remove it."


def abridged(words: Iterable[str], most: int = 30) -> str:
    """Joins words as `A, B, C`, with `...` in place of all after the first few."""
    listed = list(islice(words, most + 1))
    return ", ".join(listed if len(listed) <= most else [*listed[:most], "..."])


def first_few(words: Sequence[str], most: int) -> str:
    """Joins words as `A, B and 3 more`."""
    return listing([*words[:most], f"{len(words) - most:,} more"] if len(words) > most else words)
