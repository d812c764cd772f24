"""Dates whose month is a word of any language, as in `Dienstag, 3. November 2026, 10:00`."""

import re
import unicodedata
from contextlib import suppress
from datetime import datetime
from functools import cache
from typing import NamedTuple

CLOCK = re.compile(r"(?<![\d.])(\d{1,2})[:.h時时] ?(\d\d)(?::(\d\d))?(?![\d:])")


class Language(NamedTuple):
    months: dict[str, int]
    weekdays: dict[str, int]
    mornings: set[str]
    afternoons: set[str]


class DateReader:
    """Reads the dates of one table. The language that fitted one is tried first on the next."""

    def __init__(self) -> None:
        self._last: list[str] = []

    def moment(self, text: str) -> datetime | None:
        """The time that a date in another language stands for.

        None unless a weekday confirms the date, or every language that knows the month agrees on it.
        """
        text = _folded(text)
        clock = CLOCK.search(text)
        if clock is None or not re.search(r"[^\W\d]{3}|[^\x00-\x7f]", text):
            return None
        rest = re.sub(r"(?<!\d)0+(?=\d)", "", text.replace(clock[0], " ", 1))
        unconfirmed = set()
        for code in (*self._last, *_codes()):
            language = _language(code)
            if when := _read(language, rest, clock):
                # `listopada` is November in Polish and October in Croatian.
                weekdays = {day for name, day in language.weekdays.items() if name in rest}
                if when.weekday() in weekdays:
                    self._last = [code]
                    return when
                unconfirmed.add(when)
        return unconfirmed.pop() if len(unconfirmed) == 1 else None


def _read(language: Language, text: str, clock: re.Match[str]) -> datetime | None:
    for name, month in language.months.items():
        if name not in text or not (found := _word(name, text)):
            continue
        rest = text[: found.start()] + " " + text[found.end() :]
        numbers = sorted(re.findall(r"\d+", rest), key=len)
        if len(numbers) != 2 or len(numbers[1]) != 4 or not 1970 < int(numbers[1]) < 2400:
            continue
        hour = int(clock[1])
        if any(_word(each, rest) for each in language.afternoons):
            hour = hour % 12 + 12
        elif hour == 12 and any(_word(each, rest) for each in language.mornings):
            hour = 0
        with suppress(ValueError):
            return datetime(int(numbers[1]), month, int(numbers[0]), hour, int(clock[2]), int(clock[3] or 0))
    return None


def _word(word: str, text: str) -> re.Match[str] | None:
    """Finds it where it is not part of a longer word or number. Chinese and Japanese have no spaces."""
    letter = r"[^\W\d\u3040-\u9fff]"
    before, after = (r"\d" if end.isdigit() else letter for end in (word[0], word[-1]))
    if re.search(r"[\u3040-\u9fff]$", word):
        after = "(?!)"
    return re.search(f"(?<!{before}){re.escape(word)}(?!{after})", text)


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


@cache
def _codes() -> list[str]:
    from babel.localedata import locale_identifiers

    return sorted(code for code in locale_identifiers() if re.fullmatch(r"[a-z]{2}(_Latn|_Hant)?|fil", code))


@cache
def _language(code: str) -> Language:
    from babel import Locale

    locale = Locale.parse(code)
    forms = ("format", "stand-alone")
    periods = [locale.day_periods["format"][width] for width in ("abbreviated", "wide")]

    def spellings(period: str) -> set[str]:
        names = {_folded(each.get(period, period)) for each in periods}
        return {period, *names, *(name.replace(".", "") for name in names)}

    months = [(width, form) for width in ("wide", "abbreviated") for form in forms]
    return Language(
        {
            _folded(name): month
            for width, form in months
            for month, name in locale.months[form][width].items()
            # Of short names only those like `11月` are safe: `mar` is also a Tuesday.
            if width == "wide" or (name[0].isdigit() and not name.isascii())
        },
        {_folded(name): day for form in forms for day, name in locale.days[form]["wide"].items()},
        spellings("am"),
        spellings("pm"),
    )
