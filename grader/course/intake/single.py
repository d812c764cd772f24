"""One student's work, from a folder, an archive or a single file."""

from pathlib import Path

from grader.assignment.settings import Assignment
from grader.course.intake.limits import Refused
from grader.course.intake.names import ARCHIVE, is_archive, is_notebook
from grader.course.intake.nodes import Node, on_disk
from grader.course.intake.placing import placed
from grader.course.intake.required_files import Wanted, wanted_by
from grader.errors import InputError
from grader.submission import Submission


def read_submission(path: Path, assignment: Assignment, student: str = "") -> Submission:
    """Reads one student's work. `student` defaults to the name of the folder or file."""
    try:
        node = on_disk(path)
        nodes = node.children() if node.kind == "folder" else [node]
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}. Give the folder, zip or file to grade.") from error
    except Refused as refusal:
        raise InputError(f"{path} {refusal}.") from refusal
    wanted = wanted_by(assignment)
    if node.kind == "file" and not is_archive(node.name):
        nodes = [as_only_file(node, wanted)]
    return placed(student or stem_of(node), nodes, wanted)


def stem_of(node: Node) -> str:
    if node.kind != "file":
        return node.name
    if is_archive(node.name):
        return ARCHIVE.sub("", node.name)
    return Path(node.name.removesuffix(".txt") if ".py." in node.name else node.name).stem


def as_only_file(node: Node, wanted: tuple[Wanted, ...]) -> Node:
    """A file that stands for a whole submission is the wanted file, whatever it is called."""
    if len(wanted) > 1 or not wanted[0].is_same_type(node.name):
        return node
    name = wanted[0].name
    return node.named(f"{Path(name).stem}.ipynb" if is_notebook(node.name) else name)
