"""Stops a slip in assignment.toml from publishing a solution or a hidden case."""

from grader.assignment import solutions
from grader.assignment.settings import Assignment
from grader.assignment.shipped import locate
from grader.assignment.solutions import Files
from grader.errors import AssignmentError
from grader.text import decode


def refuse_leaks(assignment: Assignment, reference: str, given: Files) -> None:
    """Raises if a release would hold something private.

    `given` are the instructor's files that students are about to receive.
    """
    private = {_plain(content): what for content, what in _private(assignment, reference) if content.strip()}
    for name, content in given.items():
        if what := private.get(_plain(content)):
            raise AssignmentError(
                f"{assignment.source}: students would receive {name}, which is {what}; "
                "take it out of `starter`, `support` and `fallback`."
            )


def _private(assignment: Assignment, reference: str) -> list[tuple[bytes, str]]:
    right = [solutions.reference_files(assignment, reference), *solutions.variant_files(assignment).values()]
    found = [(files[name], "a solution") for files in right for name in assignment.files if name in files]
    found += [(each.source.encode(), "a planted mistake") for each in solutions.planted_mistakes(assignment)]
    found.append((assignment.source.read_bytes(), "the list of cases"))
    named = [(cases.hidden, (cases.model_extra or {}).get("file")) for cases in assignment.cases]
    for hidden, name in named:
        if hidden and isinstance(name, str) and (False, name) not in named:
            path = locate(assignment.folder, name)
            found += [(path.read_bytes(), "a hidden case")] if path.is_file() else []
    return found


def _plain(content: bytes) -> str:
    return decode(content).strip()
