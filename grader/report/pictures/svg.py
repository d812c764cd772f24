"""SVG elements whose text is always escaped, and the room that text needs."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from html import escape

from markupsafe import Markup

from grader.report.pictures.geometry import unit
from grader.text import printable

FILL = 0.94
"""The share of its room that a label takes, which is about its width in Arial."""


def element(tag: str, kind: str = "", inner: str = "", **attributes: str | float) -> str:
    """One element. `kind` is the class, and `inner` is markup. `data_node` is written `data-node`."""
    written = f'<{tag} class="{kind}"' if kind else f"<{tag}"
    for name, value in attributes.items():
        written += (
            f' {name.replace("_", "-")}="{escaped(value) if isinstance(value, str) else _length(value)}"'
        )
    return f"{written}>{inner}</{tag}>" if inner else f"{written}/>"


@lru_cache(maxsize=4096)
def _length(value: float) -> str:
    """Adding zero turns -0.0 into 0.0, which the cache takes for the same number."""
    return f"{value + 0.0:.1f}".removesuffix(".0")


def escaped(words: str) -> str:
    return escape(printable(words))


def group(kind: str, parts: Iterable[str], **attributes: str | float) -> str:
    return element("g", kind, "".join(parts), **attributes)


def text(kind: str, x: float, y: float, words: str) -> str:
    """A label with the same length in every font. It is centred on the point, unless its class says not."""
    if not words:
        return ""
    width = f"{text_width(words.strip(), FILL):.2f}em"
    return element("text", kind, escaped(words), x=x, y=y, textLength=width, lengthAdjust="spacingAndGlyphs")


def rectangle(kind: str, x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    """Centred on the point."""
    return element("rect", kind, x=x - width / 2, y=y - height / 2, width=width, height=height, rx=radius)


def line_through(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{_length(x)},{_length(y)}" for x, y in points)


def arrowheads(steps: Iterable[tuple[complex, complex]], size: float) -> str:
    """A triangle at each first point, which points towards the second."""
    shapes = []
    for at, towards in steps:
        forward = size * unit(towards - at)
        corners = (at + forward, at - forward * (0.7 + 0.8j), at - forward * (0.7 - 0.8j))
        shapes.append(line_through((corner.real, corner.imag) for corner in corners) + "z")
    return element("path", "heads", d="".join(shapes))


def badge(kind: str, x: float, y: float, words: str) -> str:
    """A step number or a sign. The reference's are square and all others round, so colour is not needed."""
    shape = rectangle("", x, y, badge_width(len(words)), 17, 2 if kind == "reference" else 8.5)
    return group(f"badge {kind}", [shape, text("", x, y, words)])


def badge_width(characters: int) -> float:
    return max(17, 6.2 * characters + 6)


def canvas(kind: str, label: str, frame: tuple[float, float, float, float], parts: Iterable[str]) -> Markup:
    """A whole picture. `frame` is left, top, width and height."""
    left, top, width, height = map(round, frame)
    return Markup(
        element(
            "svg",
            f"picture {kind}",
            "".join(parts) or " ",
            viewBox=f"{left} {top} {width} {height}",
            width=width,
            height=height,
            role="img",
            aria_label=label,
            style=f"--width:{width}px",
        )
    )


@lru_cache(maxsize=4096)
def text_width(words: str, size: float) -> float:
    """The room that a label gets: a little more than its width in bold Arial, which pictures ask for."""
    return size * sum(map(_character_width, printable(words)))


def _character_width(character: str) -> float:
    if character in " .,:;'!|()[]-fijlrtI":
        return 0.38
    if character in "mwMW@%…" or unicodedata.east_asian_width(character) in "WF":
        return 1.02
    if character == "J":  # which is narrow in many fonts, and looks wrong when it is stretched
        return 0.48
    if character in "FLTZαβ≥≤×−":
        return 0.62
    if character in "EPSVXY":
        return 0.71
    if character.isupper():
        return 0.8
    return 0.62 if character.isascii() else 0.75
