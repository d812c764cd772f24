"""Dates and times as people and course systems write them."""

import re
from collections.abc import Iterable
from datetime import datetime, time, timedelta, timezone, tzinfo

END_OF_DAY = time(23, 59, 59)
ALL_FIGURES = re.compile(r"(?<![\d:./-])(\d{1,2})[./-](\d{1,2})[./-]\d{2,4}(?!\d)")
EXAMPLE = "write it like 2026-10-31 23:59"


def moment(text: str, day_first: bool | None = None) -> datetime:
    """A day alone means its end. Raises ValueError, with the cause, rather than guess."""
    from dateutil import parser

    text = " ".join(text.split())
    figures = {int(each) for each in found.groups()} if (found := ALL_FIGURES.search(text)) else set()
    if day_first is None and len(figures) == 2 and max(figures) <= 12:
        raise ValueError(f"the day and the month could be either way round; {EXAMPLE}")
    # dateutil reads UTC+2 as POSIX does, two hours west.
    text = re.sub(r"(?:UTC|GMT) ?(?=[+-]\d)", "", text)
    try:
        one, other = (
            parser.parse(text, default=default, dayfirst=bool(found and day_first), tzinfos=_zone)
            for default in (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 1))
        )
    except (parser.ParserError, ArithmeticError) as error:
        raise ValueError(f"that cannot be read as a date; {EXAMPLE}") from error
    if one.date() != other.date():
        raise ValueError(f"it needs a year, a month and a day; {EXAMPLE}")
    return one if one.hour == other.hour else datetime.combine(one, END_OF_DAY, one.tzinfo)


def has_day_first(column: Iterable[str]) -> bool | None:
    """One 31/10/2026 settles how the whole column is written. None where no date does, or two disagree."""
    pairs = [(int(found[1]), int(found[2])) for text in column if (found := ALL_FIGURES.search(text))]
    orders = {first > 12 for first, second in pairs if max(first, second) > 12}
    return orders.pop() if len(orders) == 1 else None


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is not None:
        return timezone(timedelta(seconds=offset))
    if name:
        raise ValueError(f"`{name}` can mean several time zones; leave it out, or give an offset like -05:00")
    return None
