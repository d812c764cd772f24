"""What Tracemark must know of a course system to send grades back to it."""

from collections.abc import Callable
from dataclasses import dataclass

from grader.course.tables import Row, Spreadsheet
from grader.submission import Origin


@dataclass(frozen=True)
class Column:
    """One that can take grades."""

    place: int
    title: str
    """The assignment's, without the ids and points that the system adds."""
    maximum: str
    """As the export writes it, if it does."""
    comments: int | None = None
    """The place of the column for remarks on these grades."""
    refusal: str = ""
    """Why it cannot take points, and what to do."""


def _never_locked(table: Spreadsheet, row: Row, column: Column) -> bool:
    return False


@dataclass(frozen=True)
class System:
    name: str
    how_to_export: str
    """Finishes the sentence "Give ..."."""
    columns: Callable[[Spreadsheet], list[Column]]
    """Raises InputError if the system would not import the table."""
    is_locked: Callable[[Spreadsheet, Row, Column], bool] = _never_locked
    """Whether a cell must stay as it is, such as a grade that the system has locked."""
    feedback_name: Callable[[Origin], str] | None = None
    """The name of a report in a feedback zip. Empty where the system could not place it."""
    all_locked: str = "Unlock the grades, and export them again."
    """What to do where every cell is locked."""
    has_one_assignment: bool = False
    """Whether an export is of one assignment, so that its column need not be named."""
    group_setting: str = ""
    """What to do before teammates get different grades, where the system would make them the same."""
    with_feedback: str = ""
    with_zeros: str = ""
    """What to know before uploading reports too, or a grade of 0."""
