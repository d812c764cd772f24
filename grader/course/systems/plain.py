"""No course system: a folder, an archive or one loose file for each student."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path

from grader.course.intake.inventory import inventory
from grader.course.intake.limits import Refused
from grader.course.intake.names import RESULTS_MARK, is_archive, likeness
from grader.course.intake.nodes import Node
from grader.course.intake.required_files import Wanted
from grader.course.intake.single import as_only_file, stem_of
from grader.course.systems.layout import HandIn, Layout
from grader.submission import Origin

KEYS = "_keys"
"""Where `tracemark worksheet --roster` puts the worked solutions, beside the students' folders."""
PARTS_OF_A_PROJECT = frozenset(
    {
        "src",
        "code",
        "tests",
        "test",
        "docs",
        "data",
        "layouts",
        "test_cases",
        "multiagent",
        "searchlab",
        "venv",
    }
)


def is_container(node: Node) -> bool:
    return node.kind == "folder" or (node.kind == "file" and is_archive(node.name))


def recognise(nodes: Sequence[Node], wanted: tuple[Wanted, ...]) -> Layout:
    """A folder and an archive of one name are one student: the archive was unpacked where it lay."""
    by_student = defaultdict(list)
    containers = [node for node in nodes if is_container(node) and not _is_ours(node, wanted)]
    for node in containers:
        by_student[stem_of(node)].append(node)
    loose = _loose_submissions(nodes, wanted, alone=not containers)
    for node in loose:
        by_student[stem_of(node)].append(as_only_file(node, wanted))
    placed = set(map(id, [*containers, *loose]))
    attempts = [HandIn(name, own, Origin("folder", "", (name,))) for name, own in by_student.items()]
    system = "git" if containers and all(_has(node, ".git") for node in containers[:5]) else "folder"
    return Layout(system, attempts, [node for node in nodes if id(node) not in placed])


def _is_ours(node: Node, wanted: tuple[Wanted, ...]) -> bool:
    """Worked solutions or earlier results, left among the submissions."""
    if node.name == KEYS:
        return True
    return _has(node, RESULTS_MARK) and (_has(node, "class.json") or not any(holders([node], wanted)))


def _has(node: Node, name: str) -> bool:
    with suppress(Refused):
        return any(child.name == name for child in node.children())
    return False


def _loose_submissions(nodes: Sequence[Node], wanted: tuple[Wanted, ...], alone: bool) -> list[Node]:
    """Beside folders, a loose file must show by its content that it is a submission."""
    files = [node for node in nodes if node.kind == "file" and not _is_wanted(node.name, wanted)]
    files = [node for node in files if any(each.is_same_type(node.name) for each in wanted)]
    if not alone:
        return [node for node in files if _defines_tasks(node, wanted)]
    # One file that defines the tasks, among others that do not, is one student's work and its helpers.
    defining = islice((node for node in files if _defines_tasks(node, wanted)), 2)
    return files if not wanted[0].is_code or len(list(defining)) >= min(2, len(files)) else []


def _defines_tasks(node: Node, wanted: tuple[Wanted, ...]) -> bool:
    with suppress(Refused):
        return any(each.is_code and each.defined_in(each.content_of(node)) for each in wanted)
    return False


def _is_wanted(name: str, wanted: tuple[Wanted, ...]) -> bool:
    return any(likeness(name, each.name) is not None for each in wanted)


def holders(nodes: Sequence[Node], wanted: tuple[Wanted, ...]) -> Iterator[Node]:
    """The folders and archives that have one of the assignment's files somewhere in them."""
    for node in filter(is_container, nodes):
        if any(_is_wanted(item.node.name, wanted) for item in inventory([node]).files):
            yield node


def strays(nodes: Sequence[Node], wanted: tuple[Wanted, ...]) -> list[Node]:
    """The folders and archives, of those that are no student's, that hold work."""
    return list(holders([node for node in nodes if not _is_ours(node, wanted)], wanted))


def is_one_student(nodes: Sequence[Node], wanted: tuple[Wanted, ...]) -> bool:
    if any(node.kind == "file" and _is_wanted(node.name, wanted) for node in nodes):
        # A class's folder may also hold the instructor's own copy.
        return len(list(islice(holders(nodes, wanted), 2))) < 2
    parts = PARTS_OF_A_PROJECT | {Path(each.name).stem for each in wanted}
    containers = [node for node in nodes if is_container(node)]
    if containers:
        return all(node.name.lower() in parts for node in containers) and any(holders(containers, wanted))
    return not _loose_submissions(nodes, wanted, alone=True) and any(
        _defines_tasks(node, wanted) for node in nodes if node.name.endswith(".py")
    )
