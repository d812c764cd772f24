"""Keeps pytest's output readable on a stream that cannot carry every character.

pytest escapes a whole message, line ends and all, if one character of it cannot be encoded.
"""

import codecs
import io
import unicodedata

HANDLER = "tracemark-spell-out"
SPELT = {
    "→": "->",
    "←": "<-",
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
    "−": "-",
    "∞": "inf",
    "α": "alpha",
    "β": "beta",
}
DRAWN = {"─": "-", "│": "|", "█": "#", "·": ".", "⬤": "O", "↔": "<->", "√": "sqrt", "Δ": "delta "}


def spell_out_signs(stream: object) -> None:
    """Has the stream write plain letters for any character that its encoding lacks."""
    if isinstance(stream, io.TextIOWrapper):
        codecs.register_error(HANDLER, _spelt_out)
        stream.reconfigure(errors=HANDLER)


def _spelt_out(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    return "".join(map(_plain, error.object[error.start : error.end])), error.end


def _plain(sign: str) -> str:
    if unicodedata.name(sign, "").startswith("BOX DRAWINGS"):
        return DRAWN.get(sign, "+")
    return SPELT.get(sign) or DRAWN.get(sign) or sign.encode("ascii", "backslashreplace").decode()
