"""policy.toml: when work is due, and what lateness costs."""

import re
import unicodedata
from datetime import UTC, date, datetime, timedelta, timezone, tzinfo
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import BeforeValidator, Field, field_validator, model_validator

from grader.assignment.places import Place
from grader.assignment.tables import read_toml, validated
from grader.course.dates import END_OF_DAY, EXAMPLE, moment
from grader.course.tables import as_number
from grader.record import Settings
from grader.results import Lateness
from grader.text import number, plural

MOST_DAYS = 366


def _as_moment(value: Any) -> datetime:
    if isinstance(value, str):
        value = moment(value)
    elif isinstance(value, date) and not isinstance(value, datetime):
        value = datetime.combine(value, END_OF_DAY)
    if not isinstance(value, datetime) or not 1970 < value.year < 9000:
        raise ValueError(f"it should be a date and a time; {EXAMPLE}:00")
    return value


def _as_extension(value: Any) -> datetime | int:
    if days := re.fullmatch(r"(\d+)(?:\.0)?(?: days?)?", str(value)):
        if int(days[1]) > MOST_DAYS:
            raise ValueError(f"it should be a new due time, or at most {MOST_DAYS} days")
        return int(days[1])
    if isinstance(value, dict):
        raise ValueError('an id with a dot in it needs quotes, as in "a.b" = 2')
    if isinstance(value, int | float):
        raise ValueError("it should be a new due time, or a whole number of days")
    return _as_moment(value)


def _as_percent(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("it should be a number from 0 to 100")
    if isinstance(value, str) and (percent := as_number(value.strip().removesuffix("%"))) is not None:
        return percent
    return value


Percent = Annotated[float, BeforeValidator(_as_percent), Field(ge=0, le=100)]


class Timing(NamedTuple):
    """When one student's work came, and when they were allowed to bring it."""

    submitted_at: datetime | None = None
    marked_late: bool = False
    extension: datetime | int | None = None
    """From the policy."""
    granted: datetime | None = None
    """From the course system. The later of the two due times counts."""


class LateRules(Settings):
    format: Literal[1, "1"] = 1
    due: Annotated[datetime, BeforeValidator(_as_moment)]
    time_zone: str = ""
    percent_per_day: Percent = 0
    percent_of: Literal["maximum", "earned"] = "maximum"
    cap_percent: Percent = 100
    grace_minutes: float = Field(0, ge=0, le=MOST_DAYS * 24 * 60)
    marked_late_days: int = Field(0, ge=0)
    """What to charge where a download says that work is late but not how late."""
    extensions: dict[str, Annotated[datetime | int, BeforeValidator(_as_extension)]] = Field(
        default_factory=dict
    )

    @field_validator("time_zone")
    @classmethod
    def _known_zone(cls, name: str) -> str:
        zones = {zone.lower(): zone for zone in available_timezones()}
        key = name.strip().lower().replace(" ", "_")
        if key in ("est", "mst"):
            raise ValueError("that zone has no daylight saving; name a place, such as America/New_York")
        if key not in zones:
            near = get_close_matches(key, zones, n=1)
            hint = f"did you mean `{zones[near[0]]}`" if near else "name a place"
            raise ValueError(f"unknown time zone; {hint} (zones read like Europe/Paris)")
        return zones[key]

    @field_validator("percent_of", mode="before")
    @classmethod
    def _any_case(cls, word: Any) -> Any:
        return word.strip().lower() if isinstance(word, str) else word

    @field_validator("extensions")
    @classmethod
    def _composed_ids(cls, extensions: dict[str, datetime | int]) -> dict[str, datetime | int]:
        return {composed(student.strip()): extension for student, extension in extensions.items()}

    @model_validator(mode="after")
    def _has_zone(self) -> Self:
        if not self.time_zone and self.due.tzinfo is None:
            raise ValueError('`due` has no time zone; add a line like time_zone = "America/New_York"')
        return self

    @property
    def zone(self) -> tzinfo:
        return ZoneInfo(self.time_zone) if self.time_zone else self.due.tzinfo or UTC

    def local(self, when: datetime) -> datetime:
        """A time with no zone is on the course's clock."""
        return when.astimezone(self.zone) if when.tzinfo else when.replace(tzinfo=self.zone)

    def due_with(self, extension: datetime | int) -> datetime:
        """The due time after an extension, which is a number of days or a new time."""
        if isinstance(extension, datetime):
            return self.local(extension)
        return self.local(self.due) + timedelta(days=extension) if extension else self.local(self.due)

    def percent(self, days: int) -> float:
        return min(days * self.percent_per_day, self.cap_percent)

    def penalty(self, days: int, earned: float, maximum: float) -> float:
        """The points that so many late days cost."""
        base = maximum if self.percent_of == "maximum" else earned
        return round(min(earned, base * self.percent(days) / 100), 6)

    def lateness(self, timing: Timing, earned: float, maximum: float) -> Lateness | None:
        """How late work is, and what that costs. None where nothing says when it came."""
        due = self.due_with(timing.extension or 0)
        extended = timing.extension is not None
        if timing.granted and _fixed(self.local(timing.granted)) > _fixed(due) + timedelta(minutes=1):
            due, extended = self.local(timing.granted), True
        if timing.submitted_at is not None:
            submitted_at = self.local(timing.submitted_at)
            days = days_late(submitted_at, due, timedelta(minutes=self.grace_minutes))
            in_grace = not days and _fixed(submitted_at) > _fixed(due)
            remarks = ["Handed in within the grace period."] if in_grace else []
        elif timing.marked_late:
            submitted_at, days = None, 0 if extended else self.marked_late_days
            counted = f"It counts as {plural(days, 'day')} late." if days else "No penalty was taken."
            remarks = ["The course system marks this late, but gives no time.", counted]
        else:
            return None
        if percent := self.percent(days):
            base = "the maximum" if self.percent_of == "maximum" else "the mark"
            capped = ", which is the cap" if percent < days * self.percent_per_day else ""
            remarks.append(f"The penalty is {number(percent)}% of {base}{capped}.")
        if extended:
            remarks.append("The due time includes an extension.")
        return Lateness(
            submitted_at=submitted_at and _fixed(submitted_at),
            due=_fixed(due),
            days=days,
            penalty=self.penalty(days, earned, maximum),
            note=" ".join(remarks),
        )


def read_late_rules(path: Path) -> LateRules:
    return validated(LateRules, read_toml(path), Place(path))


def composed(student: str) -> str:
    """macOS spells an accent in a folder's name as two characters, and a keyboard as one."""
    return unicodedata.normalize("NFC", student)


def days_late(submitted_at: datetime, due: datetime, grace: timedelta) -> int:
    """Each day ends at the due time on the course's clock, so it may have 23 or 25 hours."""
    if _fixed(submitted_at) <= _fixed(due) + grace:
        return 0
    days = max(1, (_fixed(submitted_at) - _fixed(due)).days - 1)
    while _fixed(due + timedelta(days=days)) < _fixed(submitted_at):
        days += 1
    return days


def _fixed(when: datetime) -> datetime:
    """With a plain offset. Python compares two times of one zone by their clock faces alone."""
    return when.replace(tzinfo=timezone(when.utcoffset() or timedelta()), fold=0)
