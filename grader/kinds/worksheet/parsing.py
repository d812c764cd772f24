"""Names, numbers and words, read as people type them."""

import math
import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import TypeVar

from grader.text import listing, printable

T = TypeVar("T")

PLAIN = str.maketrans(
    dict.fromkeys("‐‑‒–—―−", "-")
    | dict.fromkeys("→⟶⇒⟹➔➜➝➞↦\uf0e0\uf0e8", "->")  # the last two are Word's own arrows
    | dict.fromkeys("\"'`‘’‚‛“”„‟«»‹›\t\x00", " ")
    | dict.fromkeys("\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad", "")
    | {"≥": ">=", "⩾": ">=", "≧": ">=", "≤": "<=", "⩽": "<=", "≦": "<=", "≠": "!=", "∞": "inf", "、": ","}
)
NUMBER = r"[-+]? ?(?:(?<!\d)\d+(?:\.\d+)?|(?:infinity|infty|inf|oo)\b)"
NOTHING = frozenset({"none", "nothing", "empty", "∅", "no arcs", "no arc"})
CONNECTIVES = frozenset({"and", "then", "to"})
RESERVED = NOTHING | CONNECTIVES | {"inf", "infty", "infinity", "oo", "or", "yes", "no", "true", "false"}
"""No node may be called one of these."""
PUNCTUATION = re.compile(r"[-\s,;>=|/&.:()\[\]{}<]+")


class Unreadable(Exception):
    """An answer that cannot be marked. The message says why, and gives nothing away."""


def plain(text: str) -> str:
    """The text without a word processor's dashes, quotes, arrows and invisible characters."""
    return unicodedata.normalize("NFKC", text.translate(PLAIN))


def quoted(text: str) -> str:
    shown = printable(text.strip())
    return f"`{shown[:40]}…`" if len(shown) > 40 else f"`{shown}`"


def bare(text: str) -> str:
    """In lower case, without the brackets and full stop around it."""
    return " ".join(text.lower().split()).strip(" ()[]{}.,;!")


def is_nothing(text: str) -> bool:
    return bare(text) in NOTHING or text.replace(" ", "") in ("[]", "{}", "()")


def words(text: str) -> list[str]:
    return [word for word in PUNCTUATION.split(text.lower()) if word and word not in CONNECTIVES]


def name(word: str, known: Sequence[str]) -> str:
    for candidate in known:
        if candidate.lower() == word.lower():
            return candidate
    raise Unreadable(f"nothing in this question is called {quoted(word)}")


def names(text: str, known: Sequence[str]) -> tuple[str, ...]:
    """Names in the order given. Where every name is one character, `SABG` is four of them."""
    found = words(text)
    if is_nothing(text):
        return ()
    if not found:
        raise Unreadable(f"{quoted(text)} names nothing")
    letters = {each.lower() for each in known}
    if all(len(each) == 1 for each in known) and all(
        set(word) <= letters and word not in RESERVED for word in found
    ):
        found = list("".join(found))
    return tuple(name(word, known) for word in found)


def value(text: str) -> float:
    spelt = bare(text)
    if not re.fullmatch(NUMBER, spelt):
        raise Unreadable(f"{quoted(text)} is not a number")
    if not spelt[-1].isdigit():
        return -math.inf if spelt.startswith("-") else math.inf
    return float(spelt.replace(" ", ""))


def values(text: str, labels: Mapping[str, str]) -> dict[str, float]:
    """Reads `A=3, B=-2`, or every value in order with no labels. `labels` maps each spelling to its name."""
    wanted = list(dict.fromkeys(labels.values()))
    spelt = re.sub(r"-+>|=>", " ", text.lower()).rstrip(". ")
    if re.search(r"\w ?- \w|\w-\w", spelt):
        raise Unreadable("a dash there could be a minus sign; write each value like `A=3` or `A=-3`")
    pieces = re.findall(rf"{NUMBER}|\w+|[^\s,;=:()\[\]{{}}]", spelt)
    pieces = [piece for piece in pieces if piece not in ("and", "is")]
    if not any(piece in labels for piece in pieces):
        if len(numbers := [value(piece) for piece in pieces]) != len(wanted):
            raise Unreadable(f"give a value for each of {listing(wanted)}, like `{wanted[0]}=1`")
        return dict(zip(wanted, numbers, strict=True))
    if len(pieces) % 2:
        raise Unreadable(f"each name needs one value, like `{wanted[0]}=1`")
    found: dict[str, float] = {}
    for label, number in zip(pieces[::2], map(value, pieces[1::2]), strict=True):
        if label not in labels:
            raise Unreadable(f"{quoted(label)} is not one of {listing(wanted)}")
        if found.setdefault(labels[label], number) != number:
            raise Unreadable(f"{labels[label]} is given two values")
    return found


def option(text: str, spellings: Mapping[str, T], expected: str) -> T:
    """One of a few phrases, whatever its spaces and hyphens."""
    squeezed = "".join(PUNCTUATION.split(bare(text)))
    if squeezed not in spellings:
        raise Unreadable(f"{quoted(text)} is not {expected}")
    return spellings[squeezed]
