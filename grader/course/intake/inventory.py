"""Lists what one student handed in, through folders and archives, within the limits."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import TYPE_CHECKING, NamedTuple

from grader.course.intake import limits
from grader.course.intake.limits import Refused, too_many
from grader.course.intake.names import ENVIRONMENT_MARKS, NOT_THE_STUDENTS, is_archive, is_clutter
from grader.course.intake.nodes import Node
from grader.text import printable

if TYPE_CHECKING:
    from grader.course.intake.archives import Quota

Place = tuple[str, ...]


class Item(NamedTuple):
    folder: Place
    """An archive counts as a folder."""
    node: Node

    @property
    def shown(self) -> str:
        return shown((*self.folder, self.node.name))


def shown(place: Place) -> str:
    path = printable("/".join(place)).replace("\n", " ")
    return path if len(path) <= 160 else f"{path[:60]}…{path[-99:]}"


@dataclass
class Inventory:
    files: list[Item] = field(default_factory=list)
    unsafe: list[Item] = field(default_factory=list)
    """Links, and entries that point out of their archive."""
    refusals: list[str] = field(default_factory=list)
    """A sentence for each archive or folder that was not read."""


def inventory(nodes: Sequence[Node]) -> Inventory:
    walk = _Walk()
    walk.visit((), nodes, nesting=0)
    return walk.found


class _Walk:
    def __init__(self) -> None:
        self.found = Inventory()
        self.seen = 0
        self.unpacked = 0
        self.allowance: Quota | None = None

    def visit(self, place: Place, nodes: Sequence[Node], nesting: int) -> None:
        """Files come first, so that a folder past the limits cannot crowd out the files beside it."""
        inner = []
        for node in sorted(nodes, key=attrgetter("name")):
            if node.kind != "outside" and (is_clutter(node.name) or node.name in NOT_THE_STUDENTS):
                continue
            if node.kind == "folder" or (node.kind == "file" and is_archive(node.name)):
                inner.append(node)
            else:
                (self.found.files if node.kind == "file" else self.found.unsafe).append(Item(place, node))
            if place:
                self._count(node.size if nesting else 0)
        for node in inner:
            if nesting:
                self._enter((*place, node.name), node, nesting)
            else:
                self._enter_or_refuse((*place, node.name), node)

    def _count(self, size: int) -> None:
        self.seen += 1
        self.unpacked += size
        if self.seen > limits.FILES:
            raise too_many(limits.FILES, "files")
        if self.unpacked > limits.UNPACKED_BYTES:
            raise Refused(f"unpacks to more than the limit of {limits.UNPACKED_BYTES // limits.MB} MB")

    def _enter_or_refuse(self, place: Place, node: Node) -> None:
        """An archive is read whole or not at all. A folder keeps what was listed before the limit."""
        files, unsafe = len(self.found.files), len(self.found.unsafe)
        seen, unpacked = self.seen, self.unpacked
        try:
            self._enter(place, node, nesting=0)
        except Refused as refusal:
            self.found.refusals.append(f"{shown(place)} {refusal}.")
            if node.kind == "file":
                del self.found.files[files:], self.found.unsafe[unsafe:]
                self.seen, self.unpacked = seen, unpacked

    def _enter(self, place: Place, node: Node, nesting: int) -> None:
        if len(place) > limits.FOLDER_DEPTH:
            raise too_many(limits.FOLDER_DEPTH, "folders inside one another")
        if node.kind == "file":
            self._enter_archive(place, node, nesting + 1)
            return
        children = node.children()
        if is_environment(children):
            # A student may have made the environment in the project's own folder.
            children = [child for child in children if child.name.endswith((".py", ".ipynb", ".txt"))]
        self.visit(place, children, nesting)

    def _enter_archive(self, place: Place, node: Node, nesting: int) -> None:
        from grader.course.intake.archives import Quota, opened

        if nesting > limits.ARCHIVE_NESTING:
            raise too_many(limits.ARCHIVE_NESTING, "archives inside one another")
        self.allowance = self.allowance or Quota()
        try:
            children = opened(node, self.allowance)
        except Refused as refusal:
            self.found.refusals.append(f"{shown(place)} {refusal}.")
        else:
            self.visit(place, children, nesting)


def is_environment(children: Sequence[Node]) -> bool:
    return any(child.name in ENVIRONMENT_MARKS for child in children)
