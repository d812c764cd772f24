"""term.toml: which graded folders make up a term, and how they count."""

from pathlib import Path
from typing import Any, Literal

from pydantic import Field, field_validator, model_validator

from grader.assignment.places import Place
from grader.assignment.tables import read_toml, validated
from grader.errors import InputError
from grader.record import Settings


class Part(Settings):
    """One graded folder. A bare text is its path."""

    folder: str
    weight: float = Field(default=1, gt=0, allow_inf_nan=False)
    """Within its category."""
    column: str | None = None
    """Its column in the course system's export. Defaults to the one with the assignment's name or title."""
    slip_days: bool = True
    """Whether they may be spent on it."""

    @model_validator(mode="before")
    @classmethod
    def _from_path(cls, given: Any) -> Any:
        return {"folder": given} if isinstance(given, str) else given

    @field_validator("slip_days", mode="before")
    @classmethod
    def _no_count(cls, given: Any) -> Any:
        if type(given) is int and given:
            raise ValueError("write true or false; the number of days is given once, for the whole term")
        return given


class Category(Settings):
    name: str = Field(min_length=1)
    weight: float = Field(default=1, gt=0, allow_inf_nan=False)
    drop_lowest: int = Field(default=0, ge=0)
    assignments: list[Part] = Field(min_length=1)


class Term(Settings):
    format: Literal[1] = 1
    title: str = "The term"
    roster: str | None = None
    """Joins students who have other ids in different folders, and lists those who handed in nothing."""
    slip_days: int = Field(default=0, ge=0)
    total_column: str | None = None
    """Where the total goes in the course system's export, if anywhere."""
    categories: list[Category] = Field(min_length=1)

    @field_validator("slip_days", mode="before")
    @classmethod
    def _a_count(cls, given: Any) -> Any:
        if given is True:
            raise ValueError("write the number of days that each student has")
        return given


def read_term(path: Path) -> Term:
    term = validated(Term, read_toml(path), Place(path))
    folders = [
        (path.parent / part.folder).resolve() for category in term.categories for part in category.assignments
    ]
    if twice := [folder for folder in folders if folders.count(folder) > 1]:
        raise InputError(f"{path}: the folder {twice[0].name} is listed twice; keep one.")
    if len({category.name for category in term.categories}) < len(term.categories):
        raise InputError(f"{path}: two categories have one name; rename one.")
    for category in term.categories:
        if category.drop_lowest >= len(category.assignments):
            raise InputError(f"{path}: `{category.name}` drops all its assignments; lower `drop_lowest`.")
    return term
