"""SVG elements whose text is always escaped, and the room that text needs."""

import unicodedata
from collections.abc import Iterable
from html import escape

from markupsafe import Markup

from grader.text import printable


def element(tag: str, kind: str = "", inner: str = "", **attributes: str | float) -> str:
    """`kind` is the class, and `inner` is markup. `data_node` is written `data-node`."""
    written = "".join(f' {name.replace("_", "-")}="{_value(value)}"' for name, value in attributes.items())
    opening = f'<{tag} class="{kind}"{written}' if kind else f"<{tag}{written}"
    return f"{opening}>{inner}</{tag}>" if inner else f"{opening}/>"


def _value(value: str | float) -> str:
    return escaped(value) if isinstance(value, str) else f"{round(value, 1):g}"


def escaped(words: str) -> str:
    return escape(printable(words))


def group(kind: str, parts: Iterable[str], **attributes: str | float) -> str:
    return element("g", kind, "".join(parts), **attributes)


def text(kind: str, x: float, y: float, words: str) -> str:
    """Centred on the point, unless its class says otherwise."""
    return element("text", kind, escaped(words), x=x, y=y) if words else ""


def rectangle(kind: str, x: float, y: float, width: float, height: float, radius: float = 0) -> str:
    """Centred on the point."""
    return element("rect", kind, x=x - width / 2, y=y - height / 2, width=width, height=height, rx=radius)


def line_through(points: Iterable[tuple[float, float]]) -> str:
    return "M" + " ".join(f"{round(x, 1):g},{round(y, 1):g}" for x, y in points)


def badge(kind: str, x: float, y: float, words: str) -> str:
    """A step number or a sign. The reference's are square and all others round, so colour is not needed."""
    shape = rectangle("", x, y, badge_width(len(words)), 17, 2 if kind == "reference" else 8.5)
    return group(f"badge {kind}", [shape, text("", x, y, words)])


def badge_width(characters: int) -> float:
    return max(17, 6.2 * characters + 6)


def canvas(kind: str, label: str, frame: tuple[float, float, float, float], parts: Iterable[str]) -> Markup:
    """`frame` is left, top, width and height."""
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


def text_width(words: str, size: float) -> float:
    """A little more than the width in bold Arial or Helvetica, which pictures ask for."""
    return size * sum(map(_character_width, printable(words)))


def _character_width(character: str) -> float:
    if character in " .,:;'!|()[]-fijlrtI":
        return 0.38
    if character in "mwMW@%∞…" or unicodedata.east_asian_width(character) in "WF":
        return 1.02
    if character.isupper():
        return 0.8
    return 0.62 if character.isascii() else 0.75
