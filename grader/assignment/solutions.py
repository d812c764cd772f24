"""Reads an assignment's reference, variants, planted mistakes and starter as submissions' files."""

import ast
import re
from dataclasses import dataclass
from pathlib import Path

from grader.assignment.places import Place
from grader.assignment.settings import Assignment, Task
from grader.assignment.shipped import locate
from grader.errors import AssignmentError
from grader.sandbox.inside.wire import PROGRAM
from grader.text import read_text

Files = dict[str, bytes]


@dataclass(frozen=True)
class Planted:
    """A known mistake, written out as `<id>.py`, or as `<id>.<form>.py` where it has several forms."""

    path: Path
    source: str

    @property
    def id(self) -> str:
        return self.path.name.partition(".")[0]

    @property
    def docstring(self) -> str:
        try:
            return ast.get_docstring(ast.parse(self.source)) or ""
        except SyntaxError as error:
            raise AssignmentError(f"{self.path}, line {error.lineno}: {error.msg}.") from error


def folder_files(folder: Path) -> Files:
    paths = {path.relative_to(folder): path for path in sorted(folder.rglob("*")) if path.is_file()}
    return {
        name.as_posix(): _content(path)
        for name, path in paths.items()
        if not any(part.startswith(".") or part == "__pycache__" for part in name.parts)
    }


def _content(path: Path) -> bytes:
    return read_text(path).encode() if path.suffix == ".py" else path.read_bytes()


def _existing(assignment: Assignment, key: str, name: str) -> Path:
    if not (path := locate(assignment.folder, name)).exists():
        raise AssignmentError(
            f"{Place(assignment.source, (key,))}: `{key}` names {path}, which does not exist."
        )
    return path


def references(assignment: Assignment) -> list[str]:
    return [assignment.reference] if isinstance(assignment.reference, str) else assignment.reference


def mistake_folders(assignment: Assignment) -> list[str]:
    return [assignment.mistakes] if isinstance(assignment.mistakes, str) else assignment.mistakes


def reference_files(assignment: Assignment, name: str) -> Files:
    """A folder or a file. After the first reference, a file is appended to the first."""
    path, first = _existing(assignment, "reference", name), references(assignment)[0]
    if path.is_file() and name != first:
        return appended(assignment, reference_files(assignment, first), read_text(path))
    return _submitted(assignment, path)


def starter_files(assignment: Assignment) -> Files:
    return _submitted(assignment, _existing(assignment, "starter", assignment.starter))


def variant_files(assignment: Assignment) -> dict[str, Files]:
    paths = _entries(locate(assignment.folder, assignment.variants))
    return {
        path.stem: _submitted(assignment, path) for path in paths if path.is_dir() or path.suffix == ".py"
    }


def planted_mistakes(assignment: Assignment) -> list[Planted]:
    paths = [
        path for name in mistake_folders(assignment) for path in _entries(locate(assignment.folder, name))
    ]
    return [Planted(path, read_text(path)) for path in paths if path.suffix == ".py"]


def laid_beside(assignment: Assignment, key: str, names: list[str]) -> Files:
    files: Files = {}
    for name in names:
        path = _existing(assignment, key, name)
        if path.is_dir():
            files |= {f"{path.name}/{inner}": content for inner, content in folder_files(path).items()}
        else:
            files[path.name] = _content(path)
    return files


def appended(assignment: Assignment, files: Files, source: str) -> Files:
    """The files with `source` added at the end, so that its definitions win. A program is replaced whole."""
    file = file_for(assignment, source)
    if any(task.file == file and task.function == PROGRAM for task in assignment.tasks):
        return files | {file: source.encode()}
    return files | {file: files.get(file, b"") + b"\n\n" + source.encode()}


def attempted_tasks(assignment: Assignment, files: Files) -> tuple[str, ...]:
    """Those whose file is there and, if the task is called after a function or class, names it."""
    model = reference_files(assignment, references(assignment)[0])

    def named(task: Task, among: Files) -> bool:
        return _names(among.get(task.file, b"").decode(), task.function)

    return tuple(
        task.id
        for task in assignment.code_tasks
        if task.file in files and (named(task, files) or (task.kind == "pytest" and not named(task, model)))
    )


def _entries(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.glob("*")) if path.name[0] not in "._"]


def _submitted(assignment: Assignment, path: Path) -> Files:
    if path.is_dir():
        return folder_files(path)
    source = read_text(path)
    return {file_for(assignment, source): source.encode()}


def file_for(assignment: Assignment, source: str) -> str:
    """Where an assignment has several files, a loose one stands for the file of the task that it defines."""
    tasks = assignment.code_tasks
    defined = (
        task for task in tasks if re.search(rf"^(def |class )?{re.escape(task.function)}\b", source, re.M)
    )
    return next(defined, tasks[0]).file


def _names(source: str, function: str) -> bool:
    """Whether the name is used outside comments and docstrings."""
    code = re.sub(r'(?s:""".*?""")|#.*', "", source)
    return bool(re.search(rf"\b{re.escape(function)}\b", code))
